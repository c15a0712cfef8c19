"""Whether a task tells strong agents from weak ones."""

import numpy as np
from numpy.typing import ArrayLike

from nixbench.stats.rates import counts

# Any two points lie on a line.
FEWEST_AGENTS = 3
NO_SPREAD = 1e-12


def discrimination(passes: ArrayLike, trials: ArrayLike) -> list[float | None]:
    """For each task, the correlation across agents of its rate with the mean rate on the other tasks.

    Agents are rows, and zero trials mean that the agent has not tried the task. None where fewer than three
    agents tried both it and another task, or where either side is the same for all of them.
    """
    won, tried = counts(passes, trials, dimensions=2, fewest=0)
    present = tried > 0
    rates = won / np.maximum(tried, 1)
    totals, others = rates.sum(axis=1), present.sum(axis=1) - 1
    found: list[float | None] = []
    for task in range(rates.shape[1]):
        agents = present[:, task] & (others > 0)
        own = rates[agents, task]
        rest = (totals[agents] - own) / others[agents]
        defined = own.size >= FEWEST_AGENTS and min(np.ptp(own), np.ptp(rest)) > NO_SPREAD
        found.append(float(np.corrcoef(own, rest)[0, 1]) if defined else None)
    return found
