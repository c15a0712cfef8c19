"""A board's front page, once for all its tasks and once for each suite; its agents' pages; its SVG files."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from nixbench.corpus.task import DIFFICULTIES
from nixbench.results.records import PlannedTask
from nixbench.site import formats
from nixbench.site.context import BoardContext
from nixbench.site.labels import LETTER
from nixbench.site.plot import MEASURES, NARROW, WIDE, Entry, make_plot
from nixbench.site.reproduce import command_for
from nixbench.site.views import AgentView, BoardView

EXAMPLES = 3


def write_front(context: BoardContext, views: Sequence[BoardView]) -> None:
    view = context.view
    for suite in (None, *(view.suites if len(view.suites) > 1 else ())):
        entries: list[Entry] = [(a, a.row.by["suite"][suite] if suite else a.row) for a in view.ranked]
        entries.sort(key=lambda entry: (-(entry[1].pass_at_1 or 0), -(entry[1].score or 0)))
        pairs = ([make_plot(entries, measure, size) for size in (WIDE, NARROW)] for measure in MEASURES)
        plots = [(wide, narrow) for wide, narrow in pairs if wide and narrow]
        tasks = {name: task for name, task in view.board.tasks.items() if suite in (None, task.suite)}
        context.write(
            view.front_page(suite).removeprefix(view.folder),
            "front.html",
            here="Leaderboard",
            views=views,
            suite=suite,
            entries=entries,
            plots=plots,
            tasks=tasks,
            examples=_examples(tasks),
        )
        for wide, _ in plots if suite is None else ():
            drawn = context.pages.render("plot-file.svg", plot=wide, view=view)
            context.pages.output.write(f"{view.folder}plot-{wide.measure.name}.svg", drawn)
    if view.ranked:
        best = view.ranked[0]
        _write_badge(context, "badge.svg", best, f"best: {best.name[:40]} ")


def write_agents(context: BoardContext, notes: Mapping[str, Markup]) -> None:
    for agent in context.view.agents:
        hidden = context.settings.redact or agent.runs[0].foreign
        context.write(
            f"agents/{agent.slug}.html",
            "agent.html",
            here="Leaderboard",
            agent=agent,
            run_notes=notes,
            scrub=context.scrub.text,
            command=None if hidden else command_for(agent.row),
        )
        if agent.row.runs:
            _write_badge(context, f"badges/{agent.slug}.svg", agent)


def _write_badge(context: BoardContext, name: str, agent: AgentView, prefix: str = "") -> None:
    row = agent.row
    text = ", ".join([f"{prefix}{formats.percent(row.pass_at_1)} ({formats.span(row.ci95)})", *row.marks])
    badge = context.pages.render("badge.svg", left=context.view.name[:40], right=text, letter=LETTER, row=row)
    context.pages.output.write(context.view.folder + name, badge)


def _examples(tasks: Mapping[str, PlannedTask]) -> dict[str, list[str]]:
    """A few of each difficulty, from as many areas as there are."""
    examples = {}
    for difficulty in DIFFICULTIES:
        names = [name for name, task in tasks.items() if task.difficulty == difficulty]
        firsts = {tasks[name].category: name for name in reversed(names)}.values()
        if names:
            examples[difficulty] = sorted(names, key=lambda name: name not in firsts)[:EXAMPLES]
    return examples
