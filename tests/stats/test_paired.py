import numpy as np
import pytest
from scipy import stats

from nixbench.stats import compare, permutation, rank_ranges


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("most_trials", [1, 6, 200])
def test_the_p_value_is_scipys_exact_one(seed, most_trials):
    generator = np.random.default_rng(seed)
    trials = generator.integers(1, most_trials + 1, (2, 11))
    passes = generator.binomial(trials, [[0.7], [0.4]])
    rates = passes / trials
    # Counted from SciPy's null distribution, since rounding can split the ties that its p-value rests on.
    scipy = stats.permutation_test((rates[0] - rates[1],), np.sum, permutation_type="samples")
    expected = np.mean(np.abs(scipy.null_distribution) >= abs(scipy.statistic) - 1e-9)
    found = compare(passes[0], trials[0], passes[1], trials[1])
    assert (found.p_value, found.exact) == (pytest.approx(expected), True)


def test_one_trial_a_task_gives_mcnemars_exact_test():
    found = compare([1] * 30 + [0] * 14, 1, [0] * 30 + [1] * 14, 1)
    assert found.p_value == pytest.approx(stats.binomtest(30, 44).pvalue)


def test_a_sampled_p_value_is_repeatable_and_near_the_exact_one(monkeypatch):
    a, b = np.random.default_rng(1).binomial(7, [[0.55], [0.5]], (2, 40))
    exact = compare(a, 7, b, 7)
    monkeypatch.setattr(permutation, "MAX_EXACT_STEPS", 0)
    sampled = compare(a, 7, b, 7)
    assert (exact.exact, sampled.exact) == (True, False)
    assert (
        sampled.p_value == compare(b[::-1], 7, a[::-1], 7).p_value == pytest.approx(exact.p_value, abs=0.01)
    )


def test_the_interval_is_the_paired_t_with_one_disagreement_added():
    a, b = np.random.default_rng(0).binomial(5, 0.5, (2, 30)) / 5
    error = np.sqrt(stats.sem(a - b) ** 2 + 1 / (30 * 29))
    assert compare(a * 5, 5, b * 5, 5).ci95 == pytest.approx(
        stats.t.interval(0.95, 29, np.mean(a - b), error)
    )


def test_verdict_interval_and_p_value_never_contradict_one_another():
    generator = np.random.default_rng(0)
    verdicts = set()
    for _ in range(300):
        trials = int(generator.integers(1, 6))
        a, b = generator.binomial(trials, generator.random((2, 1)), (2, generator.integers(1, 30)))
        found, (low, high) = compare(a, trials, b, trials), compare(b, trials, a, trials).ci95
        assert found.ci95 == pytest.approx((-high, -low))
        assert found.ci95.low <= found.difference <= found.ci95.high
        assert (found.verdict == "unclear") == (low <= 0 <= high)
        if found.verdict != "unclear":
            assert found.p_value < 0.05
            assert (found.verdict == "better") == (found.difference > 0)
        verdicts.add(found.verdict)
    assert verdicts == {"better", "worse", "unclear"}


@pytest.mark.parametrize("runs", [1, 10])
def test_five_tasks_decide_nothing_and_six_do_however_often_they_are_run(runs):
    five, six = (compare((np.arange(26) < won) * runs, runs, [0] * 26, runs) for won in (5, 6))
    assert (five.verdict, five.differing, six.verdict) == ("unclear", (0, 1, 2, 3, 4), "better")


def test_agents_that_agree_everywhere_may_still_differ():
    found = compare([1, 0] * 13, 1, [1, 0] * 13, 1)
    assert (found.difference, found.p_value, found.verdict, found.differing) == (0, 1, "unclear", ())
    assert found.ci95.low < -0.05
    assert stats.binom.sf(5, 26, found.detectable) == pytest.approx(0.8)
    assert compare([1] * 5, 1, [0] * 5, 1).detectable is None


def test_where_noise_sets_the_detectable_difference_a_t_test_has_80_percent_power():
    a, b = np.random.default_rng(0).binomial(1, 0.5, (2, 400))
    shift = compare(a, 1, b, 1).detectable / stats.sem(a - b)
    assert stats.nct.sf(stats.t.ppf(0.975, 399), 399, shift) == pytest.approx(0.8, abs=0.01)


def test_a_difference_in_whole_tasks_is_harder_to_find_than_a_spread_one():
    a, b = np.random.default_rng(0).binomial(10, 0.5, (2, 26))
    found = compare(a, 10, b, 10)
    gap, errors = found.detectable_whole_tasks, stats.t.ppf([0.975, 0.8], 25).sum()
    assert gap > found.detectable
    assert gap**2 == pytest.approx(found.detectable**2 + errors**2 * gap * (1 - gap) / 26)


def test_different_numbers_of_tasks_are_refused():
    with pytest.raises(ValueError, match="same tasks"):
        compare([1], 1, [1, 0], 1)


@pytest.mark.parametrize("trials", [1, 4])
def test_rank_ranges_follow_from_the_verdicts(trials):
    passes = np.random.default_rng(0).binomial(trials, np.linspace(0.05, 0.95, 16)[:, None], (16, 20))
    verdicts = [[compare(a, trials, b, trials).verdict for b in passes] for a in passes]
    expected = [(1 + row.count("worse"), 16 - row.count("better")) for row in verdicts]
    assert rank_ranges(passes, trials) == expected
    assert len(set(expected)) > 3


def test_equal_agents_share_every_rank():
    assert rank_ranges([[1, 0]] * 3, 1) == [(1, 3)] * 3
    assert rank_ranges([[1, 0]], 1) == [(1, 1)]
    assert rank_ranges([], []) == []
