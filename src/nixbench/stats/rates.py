"""Pass rates. Every task weighs the same, however often it was tried."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def counts(
    passes: ArrayLike, trials: ArrayLike, *, dimensions: int = 1, fewest: int = 1
) -> tuple[Floats, Floats]:
    """Both as checked arrays of one shape."""
    won, tried = np.asarray(passes, dtype=np.float64), np.asarray(trials, dtype=np.float64)
    if won.ndim != dimensions or won.shape[-1] == 0:
        raise ValueError(
            f"passes has shape {won.shape}; give {dimensions} dimension(s) and at least one task"
        )
    tried = np.broadcast_to(tried, won.shape)
    whole = np.isfinite(tried) & (won == np.floor(won)) & (tried == np.floor(tried))
    if not np.all(whole & (won >= 0) & (won <= tried) & (tried >= fewest)):
        raise ValueError(f"counts must be whole, with 0 <= passes <= trials and trials >= {fewest}")
    return won, tried


def task_rates(passes: ArrayLike, trials: ArrayLike, *, dimensions: int = 1) -> Floats:
    won, tried = counts(passes, trials, dimensions=dimensions)
    return won / tried


def pass_at_1(passes: ArrayLike, trials: ArrayLike) -> float:
    """Rounded once, so that equal rates are equal numbers and 7 of 10 is 0.7."""
    won, tried = counts(passes, trials)
    return float(sum(Fraction(int(won[tried == n].sum()), int(n)) for n in np.unique(tried)) / len(won))


def rates_at_k(passes: ArrayLike, trials: ArrayLike, ks: Sequence[int]) -> dict[int, tuple[float, float]]:
    """For each k, the chance that at least one of k trials passes, and that all do.

    A k above some task's number of trials is left out.
    """
    won, tried = counts(passes, trials)
    if min(ks) < 1:
        raise ValueError(f"k is {min(ks)}; use 1 or more")
    # The mean of C(some, k) / C(tried, k), as a product that can't overflow.
    drawn = np.arange(min(max(ks), int(tried.min())))[:, None]
    fail, win = (
        (np.maximum(some - drawn, 0) / (tried - drawn)).cumprod(axis=0).mean(axis=1)
        for some in (tried - won, won)
    )
    return {k: (1 - float(fail[k - 1]), float(win[k - 1])) for k in ks if k <= len(drawn)}
