"""Two agents, paired by task."""

from collections.abc import Mapping, Sequence

import msgspec

from nixbench import stats
from nixbench.errors import InputError, did_you_mean
from nixbench.report.boards import marks_of
from nixbench.report.figures import Pair, passes
from nixbench.report.grouping import BoardRuns
from nixbench.report.runs import Run
from nixbench.results.records import PlannedTask


class Side(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    runs: int
    pass_at_1: float
    marks: list[str]


class TaskDifference(msgspec.Struct, frozen=True, kw_only=True):
    task_id: str
    a: float
    b: float


class Comparison(msgspec.Struct, frozen=True, kw_only=True):
    corpus_digest: str
    task_count: int
    a: Side
    b: Side
    difference: float
    """A minus B."""
    ci95: Pair
    p_value: float
    verdict: str
    summary: str
    detectable: float | None
    """The smallest true difference that this study finds four times in five; None if there is none."""
    detectable_whole_tasks: float | None
    """The same, where the whole difference comes from tasks that one agent always solves and the other never."""
    differing: list[TaskDifference]


def compare_named(boards: Sequence[BoardRuns], a: str, b: str) -> Comparison:
    """On the first board that has both. Each is a row's, an agent's, a study's or a run's id."""
    found = [(board, _named(board, a), _named(board, b)) for board in boards]
    for board, runs_a, runs_b in found:
        if runs_a and runs_b:
            return compare_runs(board.digest, board.tasks, {a: runs_a}, {b: runs_b})
    known = {row.row_id for board in boards for row in board.rows}
    for side, name in ((1, a), (2, b)):
        if not any(entry[side] for entry in found):
            raise InputError(
                f'"{name}" has no complete run, or has been regraded since{did_you_mean(name, known - {name})}; '
                "see `nixbench report`"
            )
    raise InputError(
        f"{a} and {b} share no board, since their tasks differ; run both on the same tasks, "
        "or narrow to those that they share with --suite or --task"
    )


def _named(board: BoardRuns, name: str) -> list[Run]:
    rows = [row for row in board.rows if name == row.row_id] or [
        row for row in board.rows if name == row.agent_id and row.complete
    ]
    if len(rows) > 1:
        raise InputError(
            f'"{name}" has several configurations; use one of {", ".join(row.row_id for row in rows)}'
        )
    if rows:
        return rows[0].complete
    return [run for row in board.rows for run in row.complete if name in (run.id, run.study_id)]


def compare_runs(
    digest: str, tasks: Mapping[str, PlannedTask], a: Mapping[str, list[Run]], b: Mapping[str, list[Run]]
) -> Comparison:
    """Each side is one name, with its complete runs."""
    sides, counts = [], []
    for name, runs in (*a.items(), *b.items()):
        counts.append(passes(runs, tasks).sum(axis=0))
        rate = stats.pass_at_1(counts[-1], len(runs))
        sides.append(Side(id=name, runs=len(runs), pass_at_1=rate, marks=marks_of(runs, tasks)))
    found = stats.compare(counts[0], sides[0].runs, counts[1], sides[1].runs)
    names = list(tasks)
    return Comparison(
        corpus_digest=digest,
        task_count=len(tasks),
        a=sides[0],
        b=sides[1],
        difference=found.difference,
        ci95=(found.ci95.low, found.ci95.high),
        p_value=found.p_value,
        verdict=found.verdict,
        summary=_in_words(sides[0].id, sides[1].id, found),
        detectable=found.detectable,
        detectable_whole_tasks=found.detectable_whole_tasks,
        differing=[
            TaskDifference(
                task_id=names[i], a=int(counts[0][i]) / sides[0].runs, b=int(counts[1][i]) / sides[1].runs
            )
            for i in found.differing
        ],
    )


def _in_words(a: str, b: str, found: stats.PairedTest) -> str:
    low, high = (100 * bound for bound in found.ci95)
    figures = f"{100 * found.difference:+.1f} points (95% interval {low:+.1f} to {high:+.1f}, p = {found.p_value:.2g})"
    if found.verdict == "unclear":
        return f"These tasks can't tell {a} from {b}: the difference is {figures}, which noise could explain."
    return f"{a} is {found.verdict} than {b}, by {figures}."
