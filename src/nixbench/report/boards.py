"""The leaderboard's numbers. `report` prints them and the site draws them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

import msgspec
import numpy as np
from numpy.typing import NDArray

from nixbench import stats
from nixbench.report.grouping import BoardRuns, RowRuns
from nixbench.report.runs import Run, Trial
from nixbench.results.identity import AgentConfig, differences, marks
from nixbench.results.records import PlannedTask
from nixbench.results.usage import Usage

Pair = tuple[float, float]
FACETS: dict[str, Callable[[PlannedTask], str]] = {
    "area": lambda task: task.category,
    "difficulty": lambda task: task.difficulty,
    "suite": lambda task: task.suite,
    "fresh": lambda task: "fresh" if task.fresh else "established",
}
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


class IncompleteRun(msgspec.Struct, frozen=True, kw_only=True):
    run_id: str
    graded: int
    errors: int
    missing: int


class Row(Figures, frozen=True, kw_only=True):
    agent_id: str
    row_id: str
    label: str | None
    config: AgentConfig
    marks: list[str]
    notes: list[str]
    """Why it is apart from rows with the same agent id, and where the wire differed from what was asked."""
    runs: int
    run_ids: list[str]
    incomplete: list[IncompleteRun]
    rank: tuple[int, int] | None = None
    run_ci95: Pair | None = None
    """For these very tasks: Student's t over runs."""
    by: dict[str, dict[str, Figures]] = {}
    passes: dict[str, int] = {}
    """By task id."""


class Board(msgspec.Struct, frozen=True, kw_only=True):
    corpus_digest: str
    corpus_id: str
    corpus_version: str
    task_count: int
    states: dict[str, int]
    reason: str | None
    """Why it is apart from the first board."""
    tasks: dict[str, PlannedTask]
    rows: list[Row]


def make_boards(groups: Sequence[BoardRuns]) -> list[Board]:
    return [_board(board, _reason(board, groups[0])) for board in groups]


def redact(board: Board) -> Board:
    """Totals alone: nothing that names or describes a task, and no command, which might."""
    replace = msgspec.structs.replace
    rows = [
        replace(
            row,
            by={},
            passes={},
            config=replace(row.config, command=None, settings={}, base_url=None, allow_hosts=()),
            notes=[],
        )
        for row in board.rows
    ]
    return replace(board, tasks={}, rows=rows, reason=board.reason and "other tasks")


def marks_of(runs: Sequence[Run], tasks: Mapping[str, PlannedTask]) -> list[str]:
    sources = (
        s
        for run in runs
        for name, trial in run.trials.items()
        if name in tasks
        for s in trial.sources.values()
    )
    return [
        *marks(runs[0].metadata.config),
        *(["unpinned"] if any(s.status == "unpinned" for s in sources) else []),
    ]


def passes(runs: Sequence[Run], tasks: Mapping[str, PlannedTask]) -> NDArray[np.bool_]:
    """Runs by tasks. Each run must be complete."""
    table = [[run.trials[name].outcome == "pass" for name in tasks] for run in runs]
    return np.array(table, dtype=bool).reshape(len(runs), len(tasks))


def _board(board: BoardRuns, reason: str | None) -> Board:
    rows = [_row(row, board) for row in board.rows]
    ranked = sorted(
        (row for row in rows if row.runs), key=lambda r: (-(r.pass_at_1 or 0), -(r.score or 0), r.row_id)
    )
    if ranked:
        counts = [list(row.passes.values()) for row in ranked]
        ranks = stats.rank_ranges(counts, [[row.runs] * len(board.tasks) for row in ranked])
        ranked = [msgspec.structs.replace(row, rank=rank) for row, rank in zip(ranked, ranks, strict=True)]
    return Board(
        corpus_digest=board.digest,
        corpus_id=board.newest.metadata.corpus_id,
        corpus_version=board.newest.metadata.corpus_version,
        task_count=len(board.tasks),
        states=dict(Counter(task.state for task in board.tasks.values())),
        reason=reason,
        tasks=dict(board.tasks),
        rows=[*ranked, *(row for row in rows if not row.runs)],
    )


def _reason(board: BoardRuns, first: BoardRuns) -> str | None:
    if board is first:
        return None
    if board.newest.foreign:
        return "written by the public NixBench harness, whose tasks and graders are not these"
    here, there = board.tasks, first.tasks
    kinds = {
        "with another digest": [
            name for name in here if name in there and here[name].digest != there[name].digest
        ],
        "only here": [name for name in here if name not in there],
        "not here": [name for name in there if name not in here],
    }
    said = (
        f"{len(names)} {kind} ({', '.join(names[:3])}{', ...' * (len(names) > 3)})"
        for kind, names in kinds.items()
        if names
    )
    return f"its tasks differ from board {first.digest[:12]}'s: {'; '.join(said)}"


def _row(row: RowRuns, board: BoardRuns) -> Row:
    runs, tasks = row.complete, board.tasks
    table = Table(runs, tasks)
    trials = [trial for run in row.runs for name, trial in run.trials.items() if name in tasks]
    notes = sorted({text for trial in trials if trial.wire for text in trial.wire.differences})
    if apart := differences([other.config for other in board.rows if other.agent_id == row.agent_id]):
        own = ", ".join(f"{name} {getattr(row.config, name)}" for name in apart)
        notes.insert(0, f"apart from other rows of {row.agent_id} by its {own}")
    by: dict[str, dict[str, Figures]] = {}
    for facet, value_of in FACETS.items() if runs else ():
        columns = defaultdict(list)
        for column, task in enumerate(tasks.values()):
            columns[value_of(task)].append(column)
        by[facet] = {value: table.figures(chosen) for value, chosen in sorted(columns.items())}
    run_interval = stats.run_interval(table.passed.mean(axis=1)) if runs else None
    return Row(
        **msgspec.structs.asdict(table.figures(range(len(tasks)))),
        agent_id=row.agent_id,
        row_id=row.row_id,
        label=row.runs[-1].metadata.label,
        config=row.config,
        marks=marks_of(row.runs, tasks),
        notes=notes,
        runs=len(runs),
        run_ids=[run.id for run in runs],
        incomplete=[_incomplete(run) for run in row.runs if not run.complete],
        run_ci95=(run_interval.low, run_interval.high) if run_interval else None,
        by=by,
        passes=dict(zip(tasks, table.passed.sum(axis=0).tolist(), strict=True)) if runs else {},
    )


def _incomplete(run: Run) -> IncompleteRun:
    errors = sum(trial.outcome == "error" for trial in run.trials.values())
    missing = len(run.planned) - len(run.trials)
    return IncompleteRun(run_id=run.id, graded=len(run.trials) - errors, errors=errors, missing=missing)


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
