"""The leaderboard's boards and rows. `report` prints them and the site draws them."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

import msgspec

from nixbench import stats
from nixbench.corpus.digest import corpus_digest
from nixbench.errors import InputError, did_you_mean
from nixbench.report.figures import Figures, Pair, Table
from nixbench.report.grouping import BoardTrials
from nixbench.report.losses import Losses, losses_of
from nixbench.report.rows import Rounds, RowTrials
from nixbench.report.runs import Run
from nixbench.results.identity import AgentConfig, differences, marks, redacted
from nixbench.results.records import UNASKED, PlannedTask
from nixbench.results.spending import total
from nixbench.text import count, first_few

REGRADE_ALL = "nixbench regrade --all"
REGRADE_HINT = f"`{REGRADE_ALL}` brings stale results up to date"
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
    """Its complete rounds: one trial of every task, from any of its runs."""
    run_ids: list[str]
    """The runs that those trials come from."""
    waiting: int
    """Trials that count once their round is complete."""
    lacking: int
    """The tasks that its first round, or the one that has begun, still needs."""
    stale: int
    """Its trials of those tasks on other digests, which `regrade --all` can bring here."""
    incomplete: list[IncompleteRun]
    set_aside: int
    """Attempts of the agent's that don't count: errors, whether or not they were tried again."""
    missing_runs: int
    """Runs that its studies have, and the results don't."""
    mounts: tuple[str, ...]
    variables: tuple[str, ...]
    """With `mounts`: what its latest run gave `--env NAME` and `--mount`."""
    spent_usd: float | None = None
    """All that its runs spent on the board's tasks, whether or not it led to a trial that counts."""
    spent_is_lower_bound: bool = False
    rank: tuple[int, int] | None = None
    run_ci95: Pair | None = None
    """For these very tasks: Student's t over rounds."""
    by: dict[str, dict[str, Figures]] = msgspec.field(default_factory=dict)
    passes: dict[str, int] = msgspec.field(default_factory=dict)
    """By task id."""
    losses: Losses = Losses()


class Board(msgspec.Struct, frozen=True, kw_only=True):
    corpus_digest: str
    corpus_id: str
    corpus_version: str
    nixbench_versions: list[str]
    """Of the program, which recorded its trials."""
    task_count: int
    unjudged: int
    """The criteria that a judge couldn't decide, over all rows."""
    related_tasks: int
    """Those that share their repository with another of its tasks."""
    states: dict[str, int]
    reason: str | None
    """Why it is apart from the first board."""
    tasks: dict[str, PlannedTask]
    rows: list[Row]


def make_boards(groups: Sequence[BoardTrials]) -> list[Board]:
    """The one that ranks most comes first."""
    ordered = sorted(groups, key=_prominence, reverse=True)
    return [make_board(board, _reason(board, ordered)) for board in ordered]


def _prominence(board: BoardTrials) -> tuple[bool, bool, bool, int]:
    """Agents weigh more than tasks. But any board of one task ranks every agent, so tasks must weigh too."""
    ranked = sum(row.rounds.count > 0 for row in board.rows)
    return ranked > 0, not board.newest.foreign, not board.superseded, ranked**2 * len(board.tasks)


def one_suite(board: BoardTrials, suite: str) -> BoardTrials:
    """The board's ranked rows and their complete rounds, on that suite's tasks alone."""
    tasks = {name: task for name, task in board.tasks.items() if task.suite == suite}
    rows = [
        dataclasses.replace(row, rounds=Rounds({name: row.rounds.runs_of(name) for name in tasks}))
        for row in board.rows
        if row.rounds.count
    ]
    digest = corpus_digest(task.digest for task in tasks.values())
    return dataclasses.replace(board, digest=digest, tasks=tasks, rows=rows)


def narrowed(boards: Sequence[Board], name: str) -> list[Board]:
    """To the rows of one agent, by its id or a row's. Their ranks stay those of the whole board."""
    found = [
        msgspec.structs.replace(board, rows=[row], unjudged=row.unjudged)
        for board in boards
        for row in board.rows
        if name in (row.agent_id, row.row_id)
    ]
    if not found:
        known = {row.row_id for board in boards for row in board.rows}
        raise InputError(f'no board has an agent "{name}"{did_you_mean(name, known)}; see `nixbench report`')
    return found


def redact(board: Board) -> Board:
    """Totals alone: nothing that names or describes a task, and no command, which might."""
    replace = msgspec.structs.replace
    rows = [
        replace(
            row,
            by={},
            passes={},
            losses=row.losses.without_tasks(),
            config=redacted(row.config),
            mounts=(),
            variables=(),
            notes=[],
        )
        for row in board.rows
    ]
    reason = board.reason and ("other tasks" + (f"; {REGRADE_HINT}" if REGRADE_HINT in board.reason else ""))
    return replace(board, tasks={}, rows=rows, reason=reason)


def marks_of(config: AgentConfig, rounds: Rounds) -> list[str]:
    trials = [run.trials[name] for name, runs in rounds.verdicts.items() for run in runs]
    seen = {
        "unpinned": any(trial.unpinned for trial in trials),
        UNASKED: config.gateway and any(trial.wire and not trial.wire.statuses for trial in trials),
    }
    return [*marks(config), *(mark for mark, applies in seen.items() if applies)]


def row_gap(row: Row) -> str | None:
    """What keeps some of its trials from counting, and the command that mends it."""
    if not row.lacking:
        return None
    fix = (
        "`nixbench grade` them"
        if row.config.harness == "manual"
        else "`nixbench run-all --missing` runs them"
    )
    if row.runs:
        fix = fix.replace("--missing", f"--missing --trials {row.runs + 1}")
    if row.stale:
        fix = f"`{REGRADE_ALL}` brings its {count(row.stale, 'stale trial')} up to date"
    which = "another" if row.runs else "a first"
    waiting = f"{count(row.waiting, 'trial')} not counted, as " if row.waiting else ""
    return f"{waiting}{which} round lacks {count(row.lacking, 'task')}; {fix}"


def other_digests(here: Mapping[str, PlannedTask], there: Mapping[str, PlannedTask]) -> list[str]:
    return [name for name, task in here.items() if there.get(name, task).digest != task.digest]


def related_tasks(tasks: Mapping[str, PlannedTask]) -> int:
    sizes = Counter(task.repository for task in tasks.values() if task.repository)
    return sum(size for size in sizes.values() if size > 1)


def related_in_words(related: int) -> str:
    if not related:
        return ""
    return (
        f"{related} tasks share a repository with another, so they aren't independent. "
        "Intervals and p-values assume that they are, and may look surer than the data is."
    )


def make_board(board: BoardTrials, reason: str | None = None) -> Board:
    rows = [_row(row, board) for row in board.rows]
    ranked = sorted(
        (row for row in rows if row.runs),
        key=lambda r: (-(r.pass_at_1 or 0), -(r.score or 0), -(r.progress or 0), r.row_id),
    )
    if ranked:
        counts = [list(row.passes.values()) for row in ranked]
        ranks = stats.rank_ranges(counts, [[row.runs] * len(board.tasks) for row in ranked])
        ranked = [msgspec.structs.replace(row, rank=rank) for row, rank in zip(ranked, ranks, strict=True)]
    return Board(
        corpus_digest=board.digest,
        corpus_id=board.newest.metadata.corpus_id,
        corpus_version=board.newest.metadata.corpus_version,
        nixbench_versions=sorted(
            {run.metadata.nixbench_version for row in board.rows for run in row.runs} - {""}
        ),
        unjudged=sum(row.unjudged for row in rows),
        task_count=len(board.tasks),
        related_tasks=related_tasks(board.tasks),
        states=dict(Counter(task.state for task in board.tasks.values())),
        reason=reason,
        tasks=dict(board.tasks),
        rows=[*ranked, *(row for row in rows if not row.runs)],
    )


def _reason(board: BoardTrials, boards: Sequence[BoardTrials]) -> str | None:
    if board is (first := boards[0]):
        return None
    if board.newest.foreign:
        return "written by the public NixBench harness, whose tasks and graders are not these"
    here, there = board.tasks, first.tasks
    kinds = {
        "with another digest": other_digests(here, there),
        "only here": [name for name in here if name not in there],
        "not here": [name for name in there if name not in here],
    }
    said = [f"{len(names)} {kind} ({first_few(names)})" for kind, names in kinds.items() if names]
    if board.superseded:
        said.append("its trials have been graded again since")
    elif any(
        other_digests(here, other.tasks) for other in boards if not (other.superseded or other.newest.foreign)
    ):
        said.append(REGRADE_HINT)
    return f"its tasks differ from board {first.digest[:12]}'s: {'; '.join(said)}"


def _row(row: RowTrials, board: BoardTrials) -> Row:
    rounds, tasks = row.rounds, board.tasks
    table = Table(rounds, tasks, foreign=board.newest.foreign)
    wires = (run.trials[name].wire for name, runs in rounds.verdicts.items() for run in runs)
    notes = sorted({text for wire in wires if wire for text in wire.differences})
    if apart := differences([other.config for other in board.rows if other.agent_id == row.agent_id]):
        own = ", ".join(f"{name} {getattr(row.config, name)}" for name in apart)
        notes.insert(0, f"apart from other rows of {row.agent_id} by its {own}")
    if any(run.never_worked for run in row.runs):
        notes.append("a study in which its command failed on every task, having done nothing, is not counted")
    worked = {run.origin.id: run.origin for run in row.runs}.values()
    set_aside = sum(times for run in worked for name, times in run.set_aside() if name in tasks)
    missing_runs = sum({run.study_id: run.missing_siblings for run in worked}.values())
    shown = {"attempt": (set_aside, "set aside"), "run": (missing_runs, "missing")}
    by: dict[str, dict[str, Figures]] = {}
    for facet, value_of in FACETS.items() if rounds.count else ():
        columns = defaultdict(list)
        for column, task in enumerate(tasks.values()):
            columns[value_of(task)].append(column)
        by[facet] = {value: table.figures(chosen) for value, chosen in sorted(columns.items())}
    run_interval = stats.run_interval(table.passed.mean(axis=1)) if rounds.count else None
    counted = set().union(*map(rounds.runs_of, tasks))
    bills = {
        (run.origin.id, name): bill
        for run in row.runs
        for name, bill in run.bills.items()
        if name in tasks and name in run.planned
    }
    spent = total(bills.values())
    return Row(
        **msgspec.structs.asdict(table.figures(range(len(tasks)))),
        agent_id=row.agent_id,
        row_id=row.row_id,
        label=row.runs[-1].metadata.label,
        config=row.config,
        marks=[
            *marks_of(row.config, rounds),
            *(f"{count(n, noun)} {what}" for noun, (n, what) in shown.items() if n),
        ],
        set_aside=set_aside,
        missing_runs=missing_runs,
        mounts=row.runs[-1].origin.metadata.mounts,
        variables=row.runs[-1].origin.metadata.variables,
        notes=notes,
        runs=rounds.count,
        run_ids=[run.id for run in row.runs if run in counted],
        waiting=rounds.waiting,
        lacking=len(rounds.lacking) if rounds.waiting or not rounds.count else 0,
        stale=row.stale if rounds.waiting or not rounds.count else 0,
        incomplete=[_incomplete(run) for run in row.runs if not (run.complete or run.never_worked)],
        spent_usd=spent.cost_usd,
        spent_is_lower_bound=spent.lower_bound,
        run_ci95=(run_interval.low, run_interval.high) if run_interval else None,
        by=by,
        passes=dict(zip(tasks, table.passed.sum(axis=0).tolist(), strict=True)) if rounds.count else {},
        losses=losses_of(rounds, tasks),
    )


def _incomplete(run: Run) -> IncompleteRun:
    errors = sum(trial.outcome == "error" for trial in run.trials.values())
    missing = len(run.planned) - len(run.trials)
    return IncompleteRun(run_id=run.id, graded=len(run.trials) - errors, errors=errors, missing=missing)
