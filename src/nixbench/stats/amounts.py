"""Two agents' cost, time or progress, compared on the same tasks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nixbench.stats.intervals import Interval, t_quantile
from nixbench.stats.paired import FEWEST_DIFFERING, difference_bounds, verdict_signs
from nixbench.stats.permutation import TOLERANCE
from nixbench.stats.rates import Floats

# How far from the mean a task that the sample missed is taken to lie, beside the farthest one that it has.
UNSEEN_REACH = 1.5


@dataclass(frozen=True)
class PairedMeans:
    """A minus B, for one task on average."""

    difference: float
    ci95: Interval | None  # None for amounts on one task, which say nothing of any other


def compare_amounts(a: ArrayLike, b: ArrayLike) -> PairedMeans:
    """For amounts that have no upper limit, such as cost and time: each agent's mean on each task."""
    differences = _differences(a, b)
    bounds = Interval(*map(float, amount_bounds(differences))) if differences.size > 1 else None
    return PairedMeans(float(differences.mean()), bounds)


def compare_shares(a: ArrayLike, b: ArrayLike) -> PairedMeans:
    """For values from 0 to 1, such as progress. On pass rates it gives the interval of `compare`."""
    differences = _differences(a, b)
    (low,), (high,) = share_bounds(differences[np.newaxis])
    return PairedMeans(round(float(differences.mean()), 15) + 0.0, Interval(float(low), float(high)))


def amount_bounds(differences: Floats) -> tuple[Floats, Floats]:
    """Along the last axis: each end is that of the paired t interval, with one more task far out on its side.

    A few tasks take most of the money and the time, and a sample that lacks them looks both low and steady.
    """
    mean, tasks = differences.mean(axis=-1, keepdims=True), differences.shape[-1] + 1
    ends = []
    for side, farthest in ((-1, np.min), (1, np.max)):
        unseen = mean + UNSEEN_REACH * (farthest(differences, axis=-1, keepdims=True) - mean)
        sample = np.concatenate([differences, unseen], axis=-1)
        half = t_quantile(tasks) * sample.std(axis=-1, ddof=1) / np.sqrt(tasks)
        ends.append(sample.mean(axis=-1) + side * half)
    too_few = np.sum(np.abs(differences) > TOLERANCE, axis=-1) < FEWEST_DIFFERING
    return _reaching_zero(ends[0], ends[1], too_few)


def share_bounds(differences: Floats) -> tuple[Floats, Floats]:
    """For each row."""
    return _reaching_zero(*difference_bounds(differences), verdict_signs(differences) == 0)


def _reaching_zero(low: Floats, high: Floats, where: ArrayLike) -> tuple[Floats, Floats]:
    return np.where(where, np.minimum(low, 0), low), np.where(where, np.maximum(high, 0), high)


def _differences(a: ArrayLike, b: ArrayLike) -> Floats:
    first, second = np.asarray(a, dtype=np.float64), np.asarray(b, dtype=np.float64)
    if first.ndim != 1 or not first.size or first.shape != second.shape:
        raise ValueError("give both agents one value for each of the same tasks")
    differences = first - second
    # Sums of the same prices in another order differ in their last digits.
    return np.where(np.abs(differences) > TOLERANCE, differences, 0.0)
