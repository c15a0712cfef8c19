import numpy as np
import pytest
from scipy import stats

from nixbench.stats import compare, compare_amounts, compare_shares
from nixbench.stats.amounts import amount_bounds


def test_each_end_is_student_s_with_one_more_task_far_out_on_its_side():
    found = compare_amounts([3, 5, 4, 9, 6, 3], [1] * 6)
    low, high = (stats.ttest_1samp([2, 4, 3, 8, 5, 2, more], 0).confidence_interval() for more in (1, 10))
    assert (found.difference, found.ci95) == (4, pytest.approx((low.low, high.high)))
    assert compare_amounts([1] * 6, [3, 5, 4, 9, 6, 3]).ci95 == pytest.approx((-high.high, -low.low))


def test_a_handful_of_tasks_decides_nothing():
    assert compare_amounts([2], [1]).ci95 is None
    assert compare_amounts([2] * 5, [1] * 5).ci95.low == 0
    assert compare_amounts([2] * 6, [1] * 6).ci95.low > 0
    same = compare_amounts([0.1 + 0.2] * 9, [0.3] * 9)
    assert (same.difference, same.ci95) == (0, (0, 0))


def test_skewed_costs_are_covered_where_a_plain_t_interval_falls_short():
    differences = np.random.default_rng(0).lognormal(-0.5, 1, (4000, 18))
    low, high = amount_bounds(differences)
    plain = stats.ttest_1samp(differences, 0, axis=1).confidence_interval()
    assert np.mean((plain.low <= 1) & (plain.high >= 1)) < 0.88
    assert np.mean((low <= 1) & (high >= 1)) > 0.93


@pytest.mark.parametrize("won", [0, 5, 6, 20])
def test_progress_that_is_all_or_nothing_gets_the_interval_of_the_passes(won):
    a, b = np.arange(44) < won, np.zeros(44, dtype=int)
    assert compare_shares(a, b).ci95 == compare(a, 1, b, 1).ci95
