"""One page for any two agents. It loads verdicts that were reached here, from a file for each agent."""

from functools import partial
from itertools import pairwise

import msgspec

from nixbench.report.comparison import Compared, compare_rounds
from nixbench.site import formats
from nixbench.site.context import BoardContext
from nixbench.site.output import fingerprint
from nixbench.site.views import AgentView, BoardView


class PairSummary(msgspec.Struct, frozen=True):
    """The higher-ranked agent minus the lower."""

    verdict: str
    summary: str
    difference: float
    ci95: tuple[float, float]
    detectable: float | None


class ComparedAgent(msgspec.Struct, frozen=True):
    slug: str
    title: str
    id: str
    marks: list[str]
    rate: str
    interval: str
    rounds: int
    runs: list[str]
    sources: list[list[int]]
    """For each task, the place in `runs` of the run that each round's trial is from."""
    outcomes: list[str]
    """For each task, the first letter of each round's outcome."""


def write_compare(context: BoardContext) -> None:
    view, output = context.view, context.pages.output
    contenders = [_compared(agent, view) for agent in view.ranked]
    marks = [fingerprint(agent.row.row_id, agent.row.runs, _passes(agent, view)) for agent in view.ranked]
    for index, agent in enumerate(view.ranked):
        verdicts = {
            other.slug: msgspec.Raw(
                output.remember(
                    fingerprint(context.edition, marks[index], marks[below]),
                    partial(_pair_summary, view, agent, other),
                )
            )
            for below, other in enumerate(view.ranked[index + 1 :], index + 1)
        }
        context.write_data(f"{view.folder}compare/{agent.slug}.js", f"compare/{agent.slug}", verdicts)
    tasks = [(name, task.name) for name, task in view.board.tasks.items()]
    context.write_data(f"{view.folder}contenders.js", "contenders", {"agents": contenders, "tasks": tasks})
    neighbours = [
        (a, b, msgspec.json.decode(_pair_summary(view, a, b), type=PairSummary))
        for a, b in pairwise(view.ranked)
    ]
    context.write("compare.html", "compare.html", here="Compare", neighbours=neighbours)


def _passes(agent: AgentView, view: BoardView) -> list[int]:
    return [
        sum(run.trials[name].outcome == "pass" for run in agent.rounds.runs_of(name))
        for name in view.source.tasks
    ]


def _compared(agent: AgentView, view: BoardView) -> ComparedAgent:
    row, places = agent.row, {run_id: place for place, run_id in enumerate(agent.row.run_ids)}
    return ComparedAgent(
        slug=agent.slug,
        title=agent.title,
        id=row.row_id,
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


def _pair_summary(view: BoardView, a: AgentView, b: AgentView) -> str:
    found = compare_rounds(view.source, *(Compared(x.row.row_id, x.row.config, x.rounds) for x in (a, b)))
    verdict = PairSummary(found.verdict, found.summary, found.difference, found.ci95, found.detectable)
    return msgspec.json.encode(verdict).decode()
