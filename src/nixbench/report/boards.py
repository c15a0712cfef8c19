"""The leaderboard's boards and rows. `report` prints them and the site draws them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

import msgspec

from nixbench import stats
from nixbench.report.figures import Figures, Pair, Table
from nixbench.report.grouping import BoardRuns, RowRuns
from nixbench.report.runs import Run
from nixbench.results.identity import AgentConfig, differences, marks
from nixbench.results.records import PlannedTask

FACETS: dict[str, Callable[[PlannedTask], str]] = {
    "area": lambda task: task.category,
    "difficulty": lambda task: task.difficulty,
    "suite": lambda task: task.suite,
    "fresh": lambda task: "fresh" if task.fresh else "established",
}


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
    by: dict[str, dict[str, Figures]] = msgspec.field(default_factory=dict)
    passes: dict[str, int] = msgspec.field(default_factory=dict)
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
