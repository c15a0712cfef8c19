"""Bradley-Terry strengths from pair counts. `ratings.js` in the arena repeats every step; change both together."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

# Each agent ties once with an average one, so that a clean sweep has a finite strength.
PRIOR_TIES = 1.0
# The variance of two coin flips. Without it, votes that all agree would give an interval of no width.
PRIOR_VARIANCE = 0.5
MAX_STEPS = 200


def groups(met: NDArray[np.bool_]) -> list[list[int]]:
    """Agents linked by a chain of battles, largest group first. Those who met nobody are in none."""
    found: list[list[int]] = []
    left = np.flatnonzero(met.any(axis=1)).tolist()
    while left:
        reached = met[left[0]].copy()
        while not np.array_equal(wider := reached | met[reached].any(axis=0), reached):
            reached = wider
        found.append(np.flatnonzero(reached).tolist())
        left = [agent for agent in left if not reached[agent]]
    return sorted(found, key=lambda group: -len(group))


def fit(wins: Matrix, ties: Matrix) -> tuple[Matrix, Matrix]:
    """One group's log-odds strengths, with mean 0, and their standard errors.

    `wins[i, j]` counts i's wins over j; `ties` is symmetric.
    """
    games, score = wins + wins.T + ties, wins + ties / 2
    strength = np.zeros(len(wins))
    for _ in range(MAX_STEPS):
        chance, prior = _logistic(strength[:, None] - strength), _logistic(strength)
        slope = (score - games * chance).sum(axis=1) + PRIOR_TIES * (0.5 - prior)
        curvature = _laplacian(games * chance * (1 - chance)) + np.diag(PRIOR_TIES * prior * (1 - prior))
        step = np.linalg.solve(curvature, slope)
        longest = np.abs(step).max()
        # A full Newton step can overshoot where the likelihood is flat.
        strength += step / max(1.0, longest)
        if longest < 1e-7:
            break
    residuals = wins * (1 - chance) ** 2 + wins.T * chance**2 + ties * (0.5 - chance) ** 2
    scatter = _laplacian(residuals) + PRIOR_VARIANCE * np.eye(len(wins))
    inverse = np.linalg.inv(curvature)
    centred = inverse - inverse.mean(axis=0)
    return strength - strength.mean(), np.sqrt(((centred @ scatter) * centred).sum(axis=1))


def _logistic(odds: Matrix) -> Matrix:
    return np.asarray(1 / (1 + np.exp(-odds)))


def _laplacian(weights: Matrix) -> Matrix:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)
