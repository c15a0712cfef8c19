"""Two agents, paired by task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Literal

import msgspec

from nixbench import stats
from nixbench.errors import InputError, did_you_mean
from nixbench.report.boards import REGRADE_ALL, marks_of, other_digests, related_tasks
from nixbench.report.differences import SettingDifference, redacted_differences, setting_differences
from nixbench.report.figures import Pair, Table
from nixbench.report.grouping import BoardTrials
from nixbench.report.rows import Rounds
from nixbench.results.identity import AgentConfig
from nixbench.text import first_few


class Side(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    runs: int
    pass_at_1: float
    marks: list[str]


class TaskDifference(msgspec.Struct, frozen=True, kw_only=True):
    task_id: str
    a: float
    b: float


class MeanDifference(msgspec.Struct, frozen=True, kw_only=True):
    """For one trial of a task, on average."""

    a: float
    b: float
    difference: float
    """A minus B."""
    ci95: Pair | None
    """For other tasks like these. None for the cost or the time of a single task."""
    verdict: Literal["more", "less", "unclear"]
    """Of A. It is unclear exactly when the interval has zero in it, or there is none."""
    incomplete: bool = False
    """A reply reported no usage, so either side's cost may be higher."""

    def reversed(self) -> "MeanDifference":
        """B minus A."""
        return MeanDifference(
            a=self.b,
            b=self.a,
            difference=0 - self.difference,
            ci95=self.ci95 and (0 - self.ci95[1], 0 - self.ci95[0]),
            verdict="more" if self.verdict == "less" else "less" if self.verdict == "more" else "unclear",
            incomplete=self.incomplete,
        )


class Comparison(msgspec.Struct, frozen=True, kw_only=True):
    corpus_digest: str
    task_count: int
    related_tasks: int
    """Those that share their repository with another."""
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
    settings: list[SettingDifference]
    """Those in which the two configurations differ."""
    cost: MeanDifference | None
    """In US dollars. None if that of any trial is unknown; as are the time, in the agent's seconds, and the progress."""
    time: MeanDifference | None
    progress: MeanDifference | None


@dataclass(frozen=True)
class Compared:
    """One side of a comparison, with at least one complete round."""

    name: str
    config: AgentConfig
    rounds: Rounds
    board: BoardTrials

    @cached_property
    def table(self) -> Table:
        return Table(self.rounds, self.board.tasks, foreign=self.board.newest.foreign)


def compare_named(boards: Sequence[BoardTrials], a: str, b: str, *, redact: bool = False) -> Comparison:
    """On the first board that has both. Each is a row's, an agent's, a study's or a run's id."""
    ranking: dict[str, list[BoardTrials]] = {a: [], b: []}
    for board in boards:
        sides = {name: side for name in ranking if (side := _named(board, name))}
        if len(sides) == len(ranking):
            return compare_rounds(sides[a], sides[b], redact=redact)
        for name in sides:
            ranking[name].append(board)
    known = {row.row_id for board in boards for row in board.rows}
    for name, own in ranking.items():
        if not own:
            raise InputError(
                f'"{name}" has no complete run, or has been regraded since{did_you_mean(name, known - {name})}; '
                "see `nixbench report`"
            )
    if stale := other_digests(ranking[a][0].tasks, ranking[b][0].tasks):
        raise InputError(
            f"{a} and {b} share no board, since they were graded on different versions of {first_few(stale)}; "
            f"`{REGRADE_ALL}` brings both up to date"
        )
    raise InputError(
        f"{a} and {b} share no board, since their tasks differ; run what each lacks with `run-all --missing`, "
        "or narrow to the tasks that they share with --suite or --task"
    )


def _named(board: BoardTrials, name: str) -> Compared | None:
    rows = [row for row in board.rows if name == row.row_id] or [
        row for row in board.rows if name == row.agent_id and row.rounds.count
    ]
    if len(rows) > 1:
        raise InputError(
            f'"{name}" has several configurations; use one of {", ".join(row.row_id for row in rows)}'
        )
    sides = [Compared(name, row.config, row.rounds, board) for row in rows] or [
        Compared(name, row.config, row.rounds.from_runs(runs), board)
        for row in board.rows
        if (runs := {run for run in row.runs if name in (run.id, run.study_id)})
    ]
    if len(sides) > 1:
        own = (row.row_id for row in board.rows if any(run.study_id == name for run in row.runs))
        raise InputError(f'"{name}" is a sweep of several configurations; use one of {", ".join(own)}')
    return next((side for side in sides if side.rounds.count), None)


def compare_rounds(a: Compared, b: Compared, *, redact: bool = False) -> Comparison:
    digest, tasks, sides, counts = a.board.digest, a.board.tasks, [], []
    first, second = a.table.task_means, b.table.task_means
    unmetered = first.cost_is_lower_bound or second.cost_is_lower_bound
    for side in (a, b):
        counts.append(side.table.passed.sum(axis=0))
        rate, marks = stats.pass_at_1(counts[-1], side.rounds.count), marks_of(side.config, side.rounds)
        sides.append(Side(id=side.name, runs=side.rounds.count, pass_at_1=rate, marks=marks))
    found = stats.compare(counts[0], sides[0].runs, counts[1], sides[1].runs)
    names = list(tasks)
    return Comparison(
        corpus_digest=digest,
        task_count=len(tasks),
        related_tasks=related_tasks(tasks),
        a=sides[0],
        b=sides[1],
        difference=found.difference,
        ci95=(found.ci95.low, found.ci95.high),
        p_value=found.p_value,
        verdict=found.verdict,
        summary=_in_words(sides[0].id, sides[1].id, found.difference, found.ci95, found.p_value),
        detectable=found.detectable,
        detectable_whole_tasks=found.detectable_whole_tasks,
        differing=[
            TaskDifference(
                task_id=names[i], a=int(counts[0][i]) / sides[0].runs, b=int(counts[1][i]) / sides[1].runs
            )
            for i in found.differing
        ],
        settings=(redacted_differences if redact else setting_differences)(a.config, b.config),
        cost=_paired(stats.compare_amounts, first.cost, second.cost, incomplete=unmetered),
        time=_paired(stats.compare_amounts, first.time, second.time),
        progress=_paired(stats.compare_shares, first.progress, second.progress),
    )


def _paired(
    compare: Callable[[list[float], list[float]], stats.PairedMeans],
    a: list[float] | None,
    b: list[float] | None,
    *,
    incomplete: bool = False,
) -> MeanDifference | None:
    if a is None or b is None:
        return None
    found = compare(a, b)
    low, high = found.ci95 or (0, 0)
    return MeanDifference(
        a=fmean(a),
        b=fmean(b),
        difference=found.difference,
        ci95=(low, high) if found.ci95 else None,
        verdict="more" if low > 0 else "less" if high < 0 else "unclear",
        incomplete=incomplete,
    )


def reversed_summary(found: Comparison) -> str:
    """The summary of B minus A."""
    low, high = found.ci95
    return _in_words(found.b.id, found.a.id, 0 - found.difference, (0 - high, 0 - low), found.p_value)


def power_in_words(found: Comparison) -> str:
    """What an unclear verdict may have missed. A clear one has missed nothing, so there this is empty."""
    if found.verdict != "unclear":
        return ""
    if found.detectable is None:
        return "With so few tasks, no difference of any size would be found reliably."
    whole = found.detectable_whole_tasks
    lumpy = f" ({100 * whole:.0f} if it came from a few tasks alone)" if whole else ""
    return (
        f"The smallest difference that this study would find four times in five is {100 * found.detectable:.0f} "
        f"points{lumpy}. A smaller one is more easily missed."
    )


def _in_words(a: str, b: str, difference: float, ci95: Pair, p_value: float) -> str:
    low, high = (100 * bound for bound in ci95)
    figures = f"{100 * difference:+.1f} points (95% interval {low:+.1f} to {high:+.1f}, p = {p_value:.2g})"
    if low <= 0 <= high:
        return f"These tasks can't tell {a} from {b}: the difference is {figures}, which noise could explain."
    return f"{a} is {'better' if low > 0 else 'worse'} than {b}, by {figures}."
