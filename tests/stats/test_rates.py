import numpy as np
import pytest
from scipy import stats

from nixbench.stats import discrimination, pass_at_1, rates_at_k


def test_a_task_tried_more_often_weighs_no_more():
    assert pass_at_1([10, 0], [10, 1]) == 0.5


@pytest.mark.parametrize("k", [1, 2, 5])
def test_pass_at_k_and_pass_hat_k_are_hypergeometric(k):
    passes, trials = np.array([0, 1, 4, 7, 900]), np.array([5, 6, 9, 7, 2000])
    drawn = stats.hypergeom(trials, passes, k)
    assert rates_at_k(passes, trials, [k])[k] == pytest.approx((drawn.sf(0).mean(), drawn.pmf(k).mean()))


def test_both_estimates_are_unbiased():
    weights = stats.binom.pmf(range(7), 6, 0.3)
    assert weights @ [rates_at_k([won], 6, [3])[3] for won in range(7)] == pytest.approx([1 - 0.7**3, 0.3**3])


def test_more_draws_than_trials_give_no_estimate():
    assert list(rates_at_k([1, 1], [2, 3], [1, 2, 3])) == [1, 2]


@pytest.mark.parametrize(
    ("passes", "trials"), [([], []), ([2], [1]), ([-1], 1), ([0], 0), ([0.5], 1), ([np.nan], 1)]
)
def test_impossible_counts_are_refused(passes, trials):
    with pytest.raises(ValueError, match="passes"):
        pass_at_1(passes, trials)


def test_discrimination_is_the_correlation_with_the_other_tasks():
    passes = np.random.default_rng(0).integers(0, 4, (8, 5))
    expected = [stats.pearsonr(own, passes.sum(axis=1) - own).statistic for own in passes.T]
    assert discrimination(passes, 3) == pytest.approx(expected)


def test_an_agent_that_has_not_tried_a_task_is_left_out_of_it():
    passes, trials = [[0, 0], [1, 1], [2, 2], [0, 2]], [[2, 2], [2, 2], [2, 2], [0, 2]]
    assert discrimination(passes, trials) == pytest.approx([1, 1])


def test_discrimination_is_undefined_without_spread_or_with_two_agents():
    assert discrimination([[1, 0], [1, 1], [1, 3]], 3) == [None, None]
    assert discrimination([[0, 0], [1, 1]], 1) == [None, None]
    assert discrimination([[0], [1], [1]], 1) == [None]
