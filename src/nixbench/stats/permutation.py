"""The paired permutation test: between like agents, a task's difference is as likely to have either sign."""

import math
from fractions import Fraction

import numpy as np

from nixbench.stats.rates import Floats

MAX_EXACT_STEPS = 20_000_000
MAX_ENUMERATED_TASKS = 16
DRAWS = 19_999
SEED = 0
TOLERANCE = 1e-9


def sign_flip_test(differences: Floats) -> tuple[float, bool]:
    """The two-sided p-value, and whether it is exact."""
    # Sorted, so that neither the tasks' order nor the agents' changes a sampled p-value.
    sizes = np.sort(np.abs(differences[np.abs(differences) > TOLERANCE]))
    observed = abs(float(differences.sum())) - TOLERANCE
    if observed <= 0:
        return 1.0, True
    if scale := _whole_scale(sizes):
        return _counted(sizes, scale, observed), True
    if sizes.size <= MAX_ENUMERATED_TASKS:
        sums = np.zeros(1)
        for size in sizes:
            sums = np.concatenate([sums - size, sums + size])
        return float(np.mean(np.abs(sums) >= observed)), True
    generator = np.random.default_rng(SEED)
    sums = np.zeros(DRAWS)
    for size in sizes:
        sums += size * (2 * generator.integers(2, size=DRAWS) - 1)
    return (1 + int(np.sum(np.abs(sums) >= observed))) / (1 + DRAWS), False


def _whole_scale(sizes: Floats) -> int | None:
    """A factor that makes every size whole, if one is small enough to count with."""
    limit = int(MAX_EXACT_STEPS / (sizes.size * max(1.0, sizes.sum())))
    scale = 1
    for size in np.unique(sizes).tolist():
        if abs(size * scale - round(size * scale)) > TOLERANCE:
            scale = math.lcm(scale, Fraction(size).limit_denominator(10**6).denominator)
            if scale > limit:
                return None
    return scale if np.all(np.abs(sizes * scale - np.rint(sizes * scale)) < 1e-6) else None


def _counted(sizes: Floats, scale: int, observed: float) -> float:
    """Builds the distribution of the sum of the positive differences, a task at a time."""
    steps = np.rint(sizes * scale).astype(np.int64).tolist()
    total = sum(steps)
    chances = np.zeros(total + 1)
    chances[0], reach = 1.0, 1
    for step in steps:
        chances[:reach] /= 2
        chances[step : step + reach] += chances[:reach].copy()
        reach += step
    return min(1.0, float(chances[np.abs(2 * np.arange(total + 1) - total) >= observed * scale].sum()))
