"""Boards as text: for a terminal, as Markdown and as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from nixbench.report.boards import Board, Row, row_gap
from nixbench.report.figures import TOKENS, Figures, Pair
from nixbench.text import count, dollars, inert

NUMBERS = (
    *("runs", "pass@1", "95% CI", "run-to-run", "pass@k", "pass^k", "score", "progress"),
    *("time", "failed", "completed", "timeouts", "unjudged", "tokens", "cost", "spent"),
)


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
    for row in board.rows:
        who = [
            _rank(row),
            f"{row.row_id} ({', '.join(row.marks)})" if row.marks else row.row_id,
            row.config.effort or "-",
        ]
        spent = (None if by else dollars(row.spent_usd, row.spent_is_lower_bound)) or "-"
        parts: dict[str, Figures] = row.by.get(by, {}) if by else {"-": row}
        lines += [
            [*who, name, str(row.runs), *_cells(part, None if by else row.run_ci95), spent]
            for name, part in parts.items()
        ]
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
        dollars(usage.cost_usd, usage.lower_bound) or "-",
    ]


def footnotes(board: Board) -> Iterator[str]:
    if board.reason:
        yield f"A board of its own: {board.reason}."
    if board.states.get("calibrating"):
        yield "Calibrating tasks have not yet been shown to separate real agents."
    if board.unjudged:
        yield f"Unjudged criteria, which no judge could decide and which count as unmet: {board.unjudged:,}."
    for row in board.rows:
        yield from (f"{row.row_id}: {note}." for note in (*row.notes, row_gap(row)) if note)
        for run in row.incomplete:
            yield (
                f"{row.row_id}: run {run.run_id} is incomplete "
                f"({run.graded} graded, {run.errors} in error, {run.missing} not run)."
            )


def markdown(boards: Sequence[Board], by: str | None) -> str:
    blocks = []
    for board in boards:
        header, *rows = grid(board, by)
        rule = ["---:" if title in NUMBERS else "---" for title in header]
        lines = [header, rule, *([_escaped(cell) for cell in row] for row in rows)]
        blocks += [f"## {_escaped(heading(board))}", "\n".join(f"| {' | '.join(line)} |" for line in lines)]
        blocks += ["\n".join(f"- {_escaped(note)}" for note in footnotes(board))]
    return "\n\n".join(filter(None, blocks))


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
    }
