"""Agents compared on the same tasks."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv

from nixbench.stats.intervals import ALPHA, Interval, t_quantile
from nixbench.stats.permutation import TOLERANCE, sign_flip_test
from nixbench.stats.rates import Floats, task_rates

POWER = 0.8
# Six tasks that all point one way give p = 2/64; five give 2/32, which is not below ALPHA.
FEWEST_DIFFERING = 6

Conclusion = Literal["better", "worse", "unclear"]


@dataclass(frozen=True)
class PairedTest:
    """A minus B."""

    difference: float
    ci95: Interval  # leaves out zero exactly when the verdict is better or worse
    p_value: float
    exact: bool  # False where the p-value comes from seeded draws
    verdict: Conclusion
    # The smallest true difference found 80% of the time, or None with too few tasks to find any:
    detectable: float | None  # if it is spread over the tasks
    detectable_whole_tasks: float | None  # if it is all in a few tasks, the hardest kind to find
    differing: tuple[int, ...]  # the positions of the tasks on which the rates differ


def compare(passes_a: ArrayLike, trials_a: ArrayLike, passes_b: ArrayLike, trials_b: ArrayLike) -> PairedTest:
    """Both agents' counts are for the same tasks, in the same order."""
    a, b = task_rates(passes_a, trials_a), task_rates(passes_b, trials_b)
    if a.shape != b.shape:
        raise ValueError(f"A has {a.size} tasks and B has {b.size}; give both the same tasks")
    differences = a - b
    p_value, exact = sign_flip_test(differences)
    low, high = map(float, difference_bounds(differences))
    if p_value >= ALPHA:
        low, high = min(low, 0.0), max(high, 0.0)
    detectable, detectable_whole_tasks = _detectable(differences)
    return PairedTest(
        difference=round(float(differences.mean()), 15) + 0.0,
        ci95=Interval(low, high),
        p_value=p_value,
        exact=exact,
        verdict="better" if low > 0 else "worse" if high < 0 else "unclear",
        detectable=detectable,
        detectable_whole_tasks=detectable_whole_tasks,
        differing=tuple(np.flatnonzero(np.abs(differences) > TOLERANCE).tolist()),
    )


def rank_ranges(passes: ArrayLike, trials: ArrayLike) -> list[tuple[int, int]]:
    """Each agent's best and worst rank: below all that `compare` calls better, above all it calls worse."""
    if np.shape(passes)[:1] == (0,):
        return []
    rates = task_rates(passes, trials, dimensions=2)
    agents = len(rates)
    signs = np.zeros((agents, agents), dtype=np.int64)
    for row in range(agents - 1):
        signs[row, row + 1 :] = verdict_signs(rates[row] - rates[row + 1 :])
    return [(1 + int(np.sum(row < 0)), agents - int(np.sum(row > 0))) for row in signs - signs.T]


def verdict_signs(differences: Floats) -> NDArray[np.int64]:
    """The verdict of `compare` for each row, as 1, -1 or 0. The test is run only where it decides."""
    low, high = difference_bounds(differences)
    signs = (low > 0).astype(np.int64) - (high < 0)
    # Hoeffding's bound, p <= 2 exp(-sum^2 / 2 squares), settles the wide gaps.
    settled = differences.sum(axis=-1) ** 2 > 2 * np.log(2 / ALPHA) * (differences**2).sum(axis=-1)
    for row in np.flatnonzero((signs != 0) & ~settled):
        if sign_flip_test(differences[row])[0] >= ALPHA:
            signs[row] = 0
    return signs


def difference_bounds(differences: Floats) -> tuple[Floats, Floats]:
    """The paired t interval, along the last axis."""
    mean = differences.mean(axis=-1)
    half = t_quantile(differences.shape[-1]) * _standard_error(differences)
    return np.maximum(mean - half, -1.0), np.minimum(mean + half, 1.0)


def _standard_error(differences: Floats) -> Floats:
    """With one whole disagreement added to the squares: agreeing on these tasks is not agreeing on all."""
    tasks = differences.shape[-1]
    error: Floats = np.sqrt((tasks * differences.var(axis=-1) + 1) / (tasks * max(tasks - 1, 1)))
    return error


def _detectable(differences: Floats) -> tuple[float | None, float | None]:
    tasks = differences.size
    if tasks < FEWEST_DIFFERING:
        return None, None
    errors = t_quantile(tasks) + t_quantile(tasks, POWER)
    by_noise = errors * float(_standard_error(differences))
    # However small the noise, enough tasks must differ. This share of them yields that many 80% of the time.
    share = float(betaincinv(FEWEST_DIFFERING, tasks - FEWEST_DIFFERING + 1, POWER))
    total = float(np.abs(differences).sum())
    typical_gap = float((differences**2).sum()) / total if total > TOLERANCE else 1.0

    def with_own_noise(base: float, gap: float) -> float:
        """A difference d, made of gaps of this size, adds noise: solves d^2 = base^2 + own * d * (1 - d)."""
        own = gap * errors**2 / tasks
        return (own + math.sqrt(own**2 + 4 * (1 + own) * base**2)) / (2 * (1 + own))

    noiseless = errors * float(_standard_error(np.zeros(tasks)))
    spread = max(by_noise, with_own_noise(noiseless, typical_gap), share * typical_gap)
    return (spread, max(spread, share, with_own_noise(by_noise, 1.0))) if spread <= 1 else (None, None)
