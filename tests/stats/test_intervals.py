import numpy as np
import pytest
from scipy import stats

from nixbench.stats import run_interval, task_interval


@pytest.mark.parametrize("won", [0, 1, 13, 26])
def test_one_trial_a_task_gives_wilsons_interval_at_students_quantile(won):
    level = 2 * stats.norm.cdf(stats.t.ppf(0.975, 25)) - 1
    expected = stats.binomtest(won, 26).proportion_ci(level, method="wilson")
    assert task_interval(np.arange(26) < won, 1) == pytest.approx(tuple(expected))


def test_with_many_tasks_it_is_the_t_interval_over_tasks():
    passes = np.random.default_rng(0).binomial(10, 0.4, 5000)
    expected = stats.ttest_1samp(passes / 10, 0).confidence_interval()
    assert task_interval(passes, 10) == pytest.approx(tuple(expected), abs=3e-5)


@pytest.mark.parametrize("passes", [[0] * 26, [2] * 26, [1] * 26, [0, 1, 2] * 9, [2]])
def test_repeating_identical_runs_leaves_it_as_wide(passes):
    low, high = task_interval(passes, 2)
    assert task_interval(np.array(passes) * 50, 100) == (low, high)
    assert 0 <= low <= np.mean(passes) / 2 <= high <= 1
    assert high - low > 0.1


def test_exact_coverage_of_all_or_nothing_tasks_stays_above_90_percent():
    rates = np.linspace(0.1, 0.9, 161)[:, None]
    for tasks in range(18, 45):
        low, high = np.array([task_interval(np.arange(tasks) < won, 1) for won in range(tasks + 1)]).T
        covered = stats.binom.pmf(np.arange(tasks + 1), tasks, rates) * ((low <= rates) & (rates <= high))
        assert covered.sum(axis=1).min() >= 0.9


def test_the_run_interval_is_students_and_needs_two_runs():
    rates = np.array([19, 22, 20, 21, 19]) / 26
    assert run_interval(rates) == pytest.approx(tuple(stats.ttest_1samp(rates, 0).confidence_interval()))
    assert run_interval([0.5]) is None
    assert run_interval([0.1, 0.9]) == (0, 1)
