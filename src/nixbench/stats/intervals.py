"""95% intervals for one agent's pass rate."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from nixbench.stats.rates import Floats, task_rates

ALPHA = 0.05
# The spread between tasks is estimated as if this many more were all-or-nothing.
PRIOR_TASKS = 3


class Interval(NamedTuple):
    low: float
    high: float


def t_quantile(samples: int, level: float = 1 - ALPHA / 2) -> float:
    return float(stdtrit(max(samples - 1, 1), level))


def task_interval(passes: ArrayLike, trials: ArrayLike) -> Interval:
    """Where the pass rate on other tasks like these lies."""
    low, high = task_bounds(task_rates(passes, trials))
    return Interval(float(low), float(high))


def task_bounds(rates: Floats) -> tuple[Floats, Floats]:
    """Wilson's interval on an effective number of tasks, along the last axis.

    It reads only each task's rate, so repeating identical runs changes nothing.
    """
    tasks = rates.shape[-1]
    mean = rates.mean(axis=-1)
    widest = mean * (1 - mean)
    spread = np.divide(rates.var(axis=-1), widest, out=np.ones_like(mean), where=widest > 0)
    effective = tasks * (tasks + PRIOR_TASKS) / (tasks * spread + PRIOR_TASKS)
    pull = t_quantile(tasks) ** 2 / effective
    centre = (mean + pull / 2) / (1 + pull)
    half = np.sqrt(pull * widest + pull**2 / 4) / (1 + pull)
    return np.where(mean > 0, centre - half, 0.0), np.where(mean < 1, centre + half, 1.0)


def run_interval(run_rates: ArrayLike) -> Interval | None:
    """Student's t interval for the pass rate on these very tasks, from each run's rate; None for one run."""
    rates = np.asarray(run_rates, dtype=np.float64)
    if rates.ndim != 1 or not np.all((rates >= 0) & (rates <= 1)):
        raise ValueError("give one rate between 0 and 1 for each run")
    if rates.size < 2:
        return None
    mean, half = rates.mean(), t_quantile(rates.size) * rates.std(ddof=1) / np.sqrt(rates.size)
    return Interval(max(0.0, float(mean - half)), min(1.0, float(mean + half)))
