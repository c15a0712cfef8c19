"""Pass rates. Every task weighs the same, however often it was tried."""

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


def pass_at_k(passes: ArrayLike, trials: ArrayLike, k: int) -> float | None:
    """The chance that at least one of k trials passes; None if some task has fewer than k."""
    won, tried = counts(passes, trials)
    all_fail = _all_drawn_from(tried - won, tried, k)
    return None if all_fail is None else 1 - all_fail


def pass_hat_k(passes: ArrayLike, trials: ArrayLike, k: int) -> float | None:
    """pass^k, the chance that all of k trials pass; None if some task has fewer than k."""
    return _all_drawn_from(*counts(passes, trials), k)


def _all_drawn_from(some: Floats, tried: Floats, k: int) -> float | None:
    """The mean of C(some, k) / C(tried, k), as a product that can't overflow."""
    if k < 1:
        raise ValueError(f"k is {k}; use 1 or more")
    if k > tried.min():
        return None
    drawn = np.arange(k)[:, None]
    return float((np.maximum(some - drawn, 0) / (tried - drawn)).prod(axis=0).mean())
