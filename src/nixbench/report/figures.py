"""One agent's rates, score, time and usage, on any subset of a board's tasks."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from nixbench import stats
from nixbench.report.rows import Rounds
from nixbench.report.runs import Trial
from nixbench.results.records import PlannedTask
from nixbench.results.spending import Spending, total
from nixbench.results.usage import Usage

Pair = tuple[float, float]
USUAL_K = (1, 2, 3, 5, 10)
TOKENS = tuple(name for name in Usage.__struct_fields__ if name.endswith("_tokens"))


class Figures(msgspec.Struct, frozen=True, kw_only=True):
    """Over an agent's complete rounds. Where it has none, every rate is None."""

    tasks: int
    pass_at_1: float | None = None
    ci95: Pair | None = None
    """For other tasks like these: the task is the unit."""
    score: float | None = None
    """The points of the tasks that passed. For one round, on average; as are the time, the tokens and the cost."""
    max_score: float = 0
    progress: float | None = None
    """The mean partial credit of the trials, from 0 to 1; None if that of any is unknown."""
    agent_seconds: float | None = None
    usage: Usage = Usage()
    """Its cost includes the attempts that were set aside or interrupted on the way to those rounds."""
    cost_per_solved_usd: float | None = None
    """The cost of all those trials, over the number that passed. None if none did; a lower bound if the cost is."""
    completed: int = 0
    """Trials with a verdict, over all rounds; as are the four below."""
    passed: int = 0
    failed: int = 0
    timeouts: int = 0
    unjudged_trials: int = 0
    unjudged: int = 0
    """The criteria that a judge couldn't decide in those trials."""
    pass_at_k: dict[int, float] = {}
    pass_hat_k: dict[int, float] = {}
    """pass^k: all of k trials pass."""


def passes(rounds: Rounds) -> NDArray[np.bool_]:
    """Rounds by tasks."""
    table = [[trial.outcome == "pass" for trial in rounds.trials_of(name)] for name in rounds.verdicts]
    return np.array(table, dtype=bool).reshape(len(table), rounds.count).T


class _Sums(NamedTuple):
    """Over some trials. A sum with an unknown part is unknown."""

    timeouts: int
    unjudged_trials: int
    unjudged: int
    score: float
    progress: float | None
    seconds: float | None
    tokens: tuple[float | None, ...]


class TaskMeans(NamedTuple):
    """Of one trial, for each task; None where that of any trial is unknown."""

    cost: list[float] | None
    time: list[float] | None
    progress: list[float] | None
    cost_is_lower_bound: bool


class Table:
    """One agent's complete rounds, summed for each task once, so that any subset of tasks is cheap."""

    def __init__(self, rounds: Rounds, tasks: Mapping[str, PlannedTask], *, foreign: bool) -> None:
        """The public harness's score is shown as it gives it, with the points of failures."""
        self._rounds = rounds.count
        self._max_scores = [task.max_score for task in tasks.values()]
        self.passed = passes(rounds)
        self._sums = [_sums(rounds.trials_of(name), task, foreign) for name, task in tasks.items()]
        unknown = Spending()
        self._spending = [
            total([run.bills.get(name, unknown) for run in rounds.runs_of(name)]) for name in tasks
        ]

    @cached_property
    def task_means(self) -> TaskMeans:
        def means(sums: Sequence[float | None]) -> list[float] | None:
            return None if None in sums else [(each or 0) / self._rounds for each in sums]

        return TaskMeans(
            cost=means([spent.cost_usd for spent in self._spending]),
            time=means([each.seconds for each in self._sums]),
            progress=means([each.progress for each in self._sums]),
            cost_is_lower_bound=any(spent.lower_bound for spent in self._spending),
        )

    def figures(self, columns: Sequence[int]) -> Figures:
        rounds, max_score = self._rounds, sum(self._max_scores[column] for column in columns)
        if not rounds:
            return Figures(tasks=len(columns), max_score=max_score)
        counts = self.passed[:, list(columns)].sum(axis=0)
        sums, trials = [self._sums[column] for column in columns], rounds * len(columns)
        tokens = (_mean(part, rounds) for part in zip(*(each.tokens for each in sums), strict=True))
        spent = total(self._spending[column] for column in columns)
        whole = [None if mean is None else round(mean) for mean in tokens]
        at_k = stats.rates_at_k(counts, rounds, sorted({*USUAL_K, rounds}))
        low, high = stats.task_interval(counts, rounds)
        return Figures(
            tasks=len(columns),
            pass_at_1=stats.pass_at_1(counts, rounds),
            ci95=(low, high),
            score=_mean([each.score for each in sums], rounds),
            max_score=max_score,
            progress=_mean([each.progress for each in sums], trials),
            agent_seconds=_mean([each.seconds for each in sums], rounds),
            usage=Usage(
                **dict(zip(TOKENS, whole, strict=True)),
                cost_usd=_mean([spent.cost_usd], rounds),
                lower_bound=spent.lower_bound,
            ),
            cost_per_solved_usd=_mean([spent.cost_usd], int(counts.sum())) if counts.any() else None,
            completed=trials,
            passed=int(counts.sum()),
            failed=trials - int(counts.sum()),
            timeouts=sum(each.timeouts for each in sums),
            unjudged_trials=sum(each.unjudged_trials for each in sums),
            unjudged=sum(each.unjudged for each in sums),
            pass_at_k={k: once for k, (once, _) in at_k.items()},
            pass_hat_k={k: always for k, (_, always) in at_k.items()},
        )


def _sums(trials: Sequence[Trial], task: PlannedTask, foreign: bool) -> _Sums:
    unjudged = [len(trial.unjudged) for trial in trials if trial.unjudged]
    return _Sums(
        timeouts=sum(trial.outcome == "timeout" for trial in trials),
        unjudged_trials=len(unjudged),
        unjudged=sum(unjudged),
        score=sum(trial.score for trial in trials if foreign or trial.outcome == "pass"),
        # Both ends of the scale are known even where a result doesn't say.
        progress=_total(
            [{0: 0, task.max_score: 1}.get(t.score) if t.progress is None else t.progress for t in trials]
        ),
        seconds=_total([trial.agent.duration_seconds if trial.agent else None for trial in trials]),
        tokens=tuple(_total([getattr(trial.usage, name) for trial in trials]) for name in TOKENS),
    )


def _total(parts: Sequence[float | None]) -> float | None:
    return None if None in parts else sum(filter(None, parts))


def _mean(parts: Sequence[float | None], over: int) -> float | None:
    return None if (total := _total(parts)) is None else total / over
