"""One agent's rates, score, time and usage, on any subset of a board's tasks."""

from collections.abc import Mapping, Sequence

import msgspec
import numpy as np
from numpy.typing import NDArray

from nixbench import stats
from nixbench.report.runs import Run, Trial
from nixbench.results.records import PlannedTask
from nixbench.results.usage import Usage

Pair = tuple[float, float]
USUAL_K = (1, 2, 3, 5, 10)


class Figures(msgspec.Struct, frozen=True, kw_only=True):
    """Over an agent's complete runs. Where it has none, every rate is None."""

    tasks: int
    pass_at_1: float | None = None
    ci95: Pair | None = None
    """For other tasks like these: the task is the unit."""
    score: float | None = None
    """For one run, on average; as are the time, the tokens and the cost."""
    max_score: float = 0
    agent_seconds: float | None = None
    usage: Usage = Usage()
    completed: int = 0
    """Trials with a verdict, over all runs; as are the three below."""
    passed: int = 0
    failed: int = 0
    timeouts: int = 0
    pass_at_k: dict[int, float] = {}
    pass_hat_k: dict[int, float] = {}
    """pass^k: all of k trials pass."""


def passes(runs: Sequence[Run], tasks: Mapping[str, PlannedTask]) -> NDArray[np.bool_]:
    """Runs by tasks. Each run must be complete."""
    table = [[run.trials[name].outcome == "pass" for name in tasks] for run in runs]
    return np.array(table, dtype=bool).reshape(len(runs), len(tasks))


class Table:
    """One agent's complete runs, summed for each task once, so that any subset of tasks is cheap."""

    def __init__(self, runs: Sequence[Run], tasks: Mapping[str, PlannedTask]) -> None:
        self._runs = len(runs)
        self._max_scores = [task.max_score for task in tasks.values()]
        self.passed = passes(runs, tasks)
        self._sums = [_sums([run.trials[name] for run in runs]) for name in tasks]

    def figures(self, columns: Sequence[int]) -> Figures:
        runs, max_score = self._runs, sum(self._max_scores[column] for column in columns)
        if not runs:
            return Figures(tasks=len(columns), max_score=max_score)
        counts = self.passed[:, list(columns)].sum(axis=0)
        totals = zip(*(self._sums[column] for column in columns), strict=True)
        timeouts, score, seconds, *usage, cost = (
            None if None in t else sum(filter(None, t)) / runs for t in totals
        )
        tokens = [None if mean is None else round(mean) for mean in usage]
        ks = sorted({k for k in (*USUAL_K, runs) if k <= runs})
        low, high = stats.task_interval(counts, runs)
        return Figures(
            tasks=len(columns),
            pass_at_1=stats.pass_at_1(counts, runs),
            ci95=(low, high),
            score=score,
            max_score=max_score,
            agent_seconds=seconds,
            usage=Usage(**dict(zip(Usage.__struct_fields__, tokens, strict=False)), cost_usd=cost),
            completed=runs * len(columns),
            passed=int(counts.sum()),
            failed=runs * len(columns) - int(counts.sum()),
            timeouts=round((timeouts or 0) * runs),
            pass_at_k={k: stats.pass_at_k(counts, runs, k) or 0.0 for k in ks},
            pass_hat_k={k: stats.pass_hat_k(counts, runs, k) or 0.0 for k in ks},
        )


def _sums(trials: Sequence[Trial]) -> list[float | None]:
    """Timeouts, score, agent time, then each field of the usage. A sum with an unknown part is unknown."""
    columns: tuple[Sequence[float | None], ...] = (
        [trial.outcome == "timeout" for trial in trials],
        [trial.score for trial in trials],
        [trial.agent.duration_seconds if trial.agent else None for trial in trials],
        *zip(*(msgspec.structs.astuple(trial.usage) for trial in trials), strict=True),
    )
    return [None if None in column else sum(filter(None, column)) for column in columns]
