"""One page for any two agents. It loads verdicts that were reached here, from a file for each agent."""

from functools import partial
from itertools import pairwise

import msgspec

from nixbench.report.boards import related_in_words
from nixbench.report.comparison import Compared, compare_rounds, power_in_words, reversed_summary
from nixbench.report.tables import means_grid
from nixbench.site import formats
from nixbench.site.context import SiteContext
from nixbench.site.output import fingerprint
from nixbench.site.views import AgentView, BoardView


class PairSummary(msgspec.Struct, frozen=True):
    """The higher-ranked agent minus the lower."""

    verdict: str
    summary: str
    reversed_summary: str
    difference: float
    ci95: tuple[float, float]
    power: str
    means: list[list[str]]
    """The rows for cost, time and progress."""
    reversed_means: list[list[str]]


class ComparedAgent(msgspec.Struct, frozen=True):
    slug: str
    title: str
    short_slug: str
    marks: list[str]
    rate: str
    interval: str
    rounds: int
    runs: list[str]
    sources: list[list[int]]
    """For each task, the place in `runs` of the run that each round's trial is from."""
    outcomes: list[str]
    """For each task, the first letter of each round's outcome."""


def write_compares(context: SiteContext) -> None:
    for view in context.views:
        _write_compare(context, view)
    directory = [
        {"title": view.title, "folder": view.folder, "agents": list(_ranked_names(view))}
        for view in context.views
    ]
    context.write_data("boards/contenders", directory)


def _write_compare(context: SiteContext, view: BoardView) -> None:
    sides = {a: Compared(a.row.row_id, a.row.config, a.rounds, view.source) for a in view.ranked}
    marks = {
        a: fingerprint(side.name, a.row.runs, side.table.passed.sum(axis=0).tolist(), side.table.task_means)
        for a, side in sides.items()
    }

    def summary(a: AgentView, b: AgentView) -> str:
        inputs = fingerprint(context.edition, marks[a], marks[b])
        return context.pages.output.remember(inputs, partial(_pair_summary, sides[a], sides[b]))

    for below, agent in enumerate(view.ranked, 1):
        verdicts = {other.slug: msgspec.Raw(summary(agent, other)) for other in view.ranked[below:]}
        context.write_data(f"{view.folder}compare/{agent.slug}", verdicts)
    contenders = {
        "agents": [_compared(agent, view) for agent in view.ranked],
        "names": _ranked_names(view),
        "tasks": [(name, task.name) for name, task in view.board.tasks.items()],
    }
    context.write_data(f"{view.folder}contenders", contenders)
    neighbours = [
        (a, b, msgspec.json.decode(summary(a, b), type=PairSummary)) for a, b in pairwise(view.ranked)
    ]
    context.write(
        context.places(view, "compare.html"), "compare.html", here="Compare", view=view, neighbours=neighbours
    )


def _ranked_names(view: BoardView) -> dict[str, str]:
    """The permanent name that each name in a link stands for."""
    return {name: agent.slug for name, agent in view.addresses.items() if agent.row.runs}


def _compared(agent: AgentView, view: BoardView) -> ComparedAgent:
    row, places = agent.row, {run_id: place for place, run_id in enumerate(agent.row.run_ids)}
    return ComparedAgent(
        slug=agent.slug,
        title=agent.title,
        short_slug=agent.short_slug,
        marks=row.marks,
        rate=formats.percent(row.pass_at_1),
        interval=formats.span(row.ci95),
        rounds=row.runs,
        runs=row.run_ids,
        sources=[[places[run.id] for run in agent.rounds.runs_of(name)] for name in view.board.tasks],
        outcomes=[
            "".join(trial.outcome[0] for trial in agent.rounds.trials_of(name)) for name in view.board.tasks
        ],
    )


def _pair_summary(a: Compared, b: Compared) -> str:
    found = compare_rounds(a, b)
    verdict = PairSummary(
        found.verdict,
        found.summary,
        reversed_summary(found),
        found.difference,
        found.ci95,
        f"{power_in_words(found)} {related_in_words(found.related_tasks)}".strip(),
        means_grid(found)[1:],
        means_grid(found, reverse=True)[1:],
    )
    return msgspec.json.encode(verdict).decode()
