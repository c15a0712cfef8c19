"""Boards as text: for a terminal, as Markdown and as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from nixbench.report.boards import Board, Row, related_in_words, row_gap
from nixbench.report.comparison import Comparison, MeanDifference
from nixbench.report.figures import TOKENS, Figures, Pair
from nixbench.report.losses import CAUSES
from nixbench.text import count, dollar_digits, dollars, first_few, inert

NUMBERS = (
    *("runs", "pass@1", "95% CI", "run-to-run", "pass@k", "pass^k", "score", "progress"),
    *("time", "failed", "completed", "timeouts", "unjudged", "tokens", "cost", "spent", "cost/solved"),
)
LOSS_NUMBERS = ("trials", "unmet criteria")
MEAN_NUMBERS = ("A", "B", "A minus B", "95% CI")


def percent(rate: float | None) -> str:
    return "-" if rate is None else f"{100 * rate:.0f}%"


def span(interval: Pair | None) -> str:
    return "-" if interval is None else f"{100 * interval[0]:.0f}-{100 * interval[1]:.0f}%"


def corpus_name(board: Board) -> str:
    return f"{board.corpus_id} corpus {board.corpus_version}" if board.corpus_version else board.corpus_id


def heading(board: Board) -> str:
    states = ", ".join(f"{number} {state}" for state, number in sorted(board.states.items()))
    tasks = count(board.task_count, "task")
    program = f"; program {', '.join(board.nixbench_versions)}" if board.nixbench_versions else ""
    return f"{corpus_name(board)}, board {board.corpus_digest[:12]}: {tasks} ({states}){program}"


def grid(board: Board, by: str | None) -> list[list[str]]:
    """A header and rows. Columns that are empty for every agent are left out."""
    lines = [["rank", "agent", "effort", by or "", *NUMBERS]]
    parts: list[Mapping[str, Figures]] = [row.by.get(by, {}) if by else {"-": row} for row in board.rows]
    shown = [part for own in parts for part in own.values()]
    spent_digits = dollar_digits(row.spent_usd for row in board.rows)
    cost_digits = dollar_digits(part.usage.cost_usd for part in shown)
    solved_digits = dollar_digits(part.cost_per_solved_usd for part in shown)
    for row, own in zip(board.rows, parts, strict=True):
        who = [
            _rank(row),
            f"{row.row_id} ({', '.join(row.marks)})" if row.marks else row.row_id,
            row.config.effort or "-",
        ]
        for name, part in own.items():
            sums = (
                dollars(part.usage.cost_usd, part.usage.lower_bound, cost_digits),
                None if by else dollars(row.spent_usd, row.spent_is_lower_bound, spent_digits),
                dollars(part.cost_per_solved_usd, part.usage.lower_bound, solved_digits),
            )
            cells = _cells(part, None if by else row.run_ci95)
            lines.append([*who, name, str(row.runs), *cells, *(each or "-" for each in sums)])
    keep = [
        i
        for i, title in enumerate(lines[0])
        if title in ("agent", "effort", "pass@1") or any(line[i] != "-" for line in lines[1:])
    ]
    return [[line[i] for i in keep] for line in lines]


def _rank(row: Row) -> str:
    if row.rank is None:
        return "unranked"
    return str(row.rank[0]) if row.rank[0] == row.rank[1] else "{}-{}".format(*row.rank)


def _cells(part: Figures, run_interval: Pair | None) -> list[str]:
    k, usage = max(part.pass_at_k, default=1), part.usage
    tokens = None if usage.input_tokens is None else usage.input_tokens + (usage.output_tokens or 0)
    return [
        percent(part.pass_at_1),
        span(part.ci95),
        span(run_interval),
        *(f"{percent(rates[k])} k={k}" if k > 1 else "-" for rates in (part.pass_at_k, part.pass_hat_k)),
        "-" if part.score is None else f"{part.score:.0f}/{part.max_score:g}",
        percent(part.progress),
        "-" if part.agent_seconds is None else f"{part.agent_seconds:,.1f} s",
        *map(str, (part.failed, part.completed, part.timeouts, part.unjudged)),
        "-" if tokens is None else f"{tokens:,}",
    ]


def footnotes(board: Board) -> Iterator[str]:
    if board.reason:
        yield f"A board of its own: {board.reason}."
    if board.states.get("calibrating"):
        yield "Calibrating tasks have not yet been shown to separate real agents."
    if board.related_tasks:
        yield related_in_words(board.related_tasks)
    if board.unjudged:
        yield f"Unjudged criteria, which no judge could decide and which count as unmet: {board.unjudged:,}."
    for row in board.rows:
        yield from (f"{row.row_id}: {note}." for note in (*row.notes, row_gap(row)) if note)
        if runs := row.incomplete:
            names = first_few([run.run_id for run in runs])
            which = f"run {names} is" if len(runs) == 1 else f"{len(runs)} runs, {names}, are"
            graded, errors, missing = map(
                sum, zip(*((r.graded, r.errors, r.missing) for r in runs), strict=True)
            )
            yield f"{row.row_id}: {which} incomplete ({graded} graded, {errors} in error, {missing} not run)."


def loss_heading(row: Row) -> str:
    return f"{row.row_id} lost {row.failed:,} of {count(row.completed, 'trial')}"


def loss_grid(row: Row) -> list[list[str]]:
    """A header and rows. The classes of unmet criteria follow the wrong answers that they belong to."""
    lines = [["why", *LOSS_NUMBERS, "most often on"]]
    for cause, loss in row.losses.causes.items():
        lines.append([CAUSES[cause], f"{loss.trials:,}", "", first_few(loss.tasks)])
        for name, each in row.losses.unmet.items() if cause == "rejected" else ():
            lines.append([f"- {name}", f"{each.trials:,}", f"{each.criteria:,}", first_few(each.tasks)])
    keep = [i for i in range(len(lines[0])) if any(line[i] for line in lines[1:])]
    return [[line[i] for i in keep] for line in lines]


def explained(board: Board) -> Row | None:
    """The row whose losses go with the board: its only one, if that has lost anything."""
    return board.rows[0] if len(board.rows) == 1 and board.rows[0].failed else None


def means_grid(found: Comparison, *, reverse: bool = False) -> list[list[str]]:
    """A header, and a row for each of cost, time and progress. With `reverse`, A and B change places."""
    cost, time, progress = (
        each.reversed() if each and reverse else each for each in (found.cost, found.time, found.progress)
    )
    digits = dollar_digits((cost.a, cost.b, cost.difference) if cost else ())
    places = 2 if time and min(time.a, time.b) < 10 else 1
    return [
        ["for one task", *MEAN_NUMBERS, "verdict"],
        _means("cost", cost, lambda x: f"${x:,.{digits}f}", ("A costs less", "A costs more")),
        _means("time", time, lambda x: f"{x:,.{places}f} s", ("A is faster", "A is slower")),
        _means("progress", progress, lambda x: f"{100 * x:.1f}%", ("A gets less far", "A gets further")),
    ]


def _means(
    name: str, found: MeanDifference | None, size: Callable[[float], str], verdicts: tuple[str, str]
) -> list[str]:
    if found is None:
        return [name, "-", "-", "-", "-", "unknown"]

    def signed(value: float) -> str:
        return ("-" if value < 0 else "+" if value > 0 else "") + size(abs(value))

    interval = " to ".join(map(signed, found.ci95)) if found.ci95 else "-"
    verdict = {"less": verdicts[0], "more": verdicts[1], "unclear": "can't tell"}[found.verdict]
    doubt = ", by the replies that reported their usage" * found.incomplete
    return [name, size(found.a), size(found.b), signed(found.difference), interval, verdict + doubt]


def markdown(boards: Sequence[Board], by: str | None) -> str:
    blocks = []
    for board in boards:
        blocks += [f"## {_escaped(heading(board))}", _markdown_table(*grid(board, by))]
        blocks += ["\n".join(f"- {_escaped(note)}" for note in footnotes(board))]
        if row := explained(board):
            blocks += [f"### {_escaped(loss_heading(row))}", _markdown_table(*loss_grid(row))]
    return "\n\n".join(filter(None, blocks))


def _markdown_table(header: list[str], *rows: list[str]) -> str:
    rule = ["---:" if title in (*NUMBERS, *LOSS_NUMBERS) else "---" for title in header]
    lines = [header, rule, *([_escaped(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escaped(text: str) -> str:
    line = " ".join(text.split()).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"([\\`*_\[\]|~$#])", r"\\\1", line)


def as_csv(boards: Sequence[Board], by: str | None = None) -> str:
    """One line for each agent, or with `by` for each of its parts. Rates are fractions, and unknown is empty."""
    lines = [
        _record(board, row, {by: name} if by else {}, part)
        for board in boards
        for row in board.rows
        for name, part in (row.by.get(by, {}).items() if by else [("", row)])
    ]
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(lines[0] if lines else ["corpus_digest", "agent_id", "pass_at_1"])
    writer.writerows(map(inert, line.values()) for line in lines)
    return output.getvalue()


def _record(board: Board, row: Row, facet: dict[str, str], part: Figures) -> dict[str, object]:
    k = max(part.pass_at_k, default=0)
    pairs = {"rank": row.rank, "ci95": part.ci95, "run_ci95": None if facet else row.run_ci95}
    lost = {cause: loss.trials for cause, loss in row.losses.causes.items()}
    plain = ("tasks", "score", "max_score", "agent_seconds", "passed", "failed", "completed", "timeouts")
    return {
        "corpus_digest": board.corpus_digest,
        "corpus_version": board.corpus_version,
        "agent_id": row.agent_id,
        "row_id": row.row_id,
        "label": row.label,
        **{name: getattr(row.config, name) for name in ("model", "harness", "effort")},
        "marks": "; ".join(row.marks),
        **facet,
        "runs": row.runs,
        "incomplete_runs": len(row.incomplete),
        "pass_at_1": part.pass_at_1,
        **{
            f"{name}_{end}": pair and pair[i]
            for name, pair in pairs.items()
            for i, end in enumerate(("low", "high"))
        },
        "k": k or None,
        "pass_at_k": part.pass_at_k.get(k),
        "pass_hat_k": part.pass_hat_k.get(k),
        **{name: getattr(part, name) for name in plain},
        **{name: getattr(part.usage, name) for name in (*TOKENS, "cost_usd")},
        **{name: getattr(part, name) for name in ("progress", "unjudged", "unjudged_trials")},
        "set_aside": row.set_aside,
        "nixbench_versions": " ".join(board.nixbench_versions),
        "usage_is_lower_bound": part.usage.lower_bound,
        "spent_usd": None if facet else row.spent_usd,
        "spent_is_lower_bound": None if facet else row.spent_is_lower_bound,
        "cost_per_solved_usd": part.cost_per_solved_usd,
        **{f"lost_{cause}": None if facet else lost.get(cause, 0) for cause in CAUSES},
        "unmet": None
        if facet
        else "; ".join(f"{name} {each.criteria}" for name, each in row.losses.unmet.items()),
    }
