"""A board's front page, once for all its tasks and once for each suite, with the downloads that go with each."""

from collections.abc import Mapping, Sequence

import msgspec

from nixbench.corpus.task import DIFFICULTIES
from nixbench.report import tables
from nixbench.report.boards import Board
from nixbench.results.records import PlannedTask
from nixbench.site.addresses import suite_page
from nixbench.site.badges import board_badge
from nixbench.site.context import SiteContext
from nixbench.site.plot import MEASURES, NARROW, WIDE, make_plot
from nixbench.site.views import BoardView

EXAMPLES = 3


def write_fronts(context: SiteContext) -> None:
    """At the top of the site, a suite's page is that of the first board that has the suite."""
    seen: set[str] = set()
    for view in context.views:
        new = sorted({task.suite for task in view.board.tasks.values()} - seen)
        seen.update(new)
        _write_front(context, view, None, [] if view.suites else list(map(suite_page, new)))
        for suite in view.suites:
            _write_front(context, view, suite, [suite_page(suite)] * (suite in new))


def write_tables(context: SiteContext, stem: str, boards: Sequence[Board]) -> None:
    context.write_file([f"{stem}.json"], msgspec.json.encode({"boards": boards}))
    context.write_file([f"{stem}.csv"], tables.as_csv(boards))


def _write_front(context: SiteContext, view: BoardView, suite: str | None, short: Sequence[str]) -> None:
    shown, page = view.suites[suite] if suite else view, suite_page(suite)
    inner = f"{page.removesuffix('.html')}/" if suite else ""

    def places(name: str) -> list[str]:
        return [view.folder + name] if suite else context.places(view, name)

    pairs = ([make_plot(shown.ranked, measure, size) for size in (WIDE, NARROW)] for measure in MEASURES)
    plots = [(wide, narrow) for wide, narrow in pairs if wide and narrow]
    context.write(
        [*places(page), *short],
        "front.html",
        here="Leaderboard",
        view=view,
        shown=shown,
        suite=suite,
        downloads=view.folder + inner,
        plots=plots,
        examples=_examples(shown.board.tasks),
    )
    for wide, _ in plots:
        drawn = context.pages.render("plot-file.svg", plot=wide, view=shown)
        context.write_file(places(f"{inner}plot-{wide.measure.name}.svg"), drawn)
    context.write_file(places(f"{inner}badge.svg"), board_badge(context.pages, shown))
    write_tables(context, f"{view.folder}{inner}results", [shown.board])


def _examples(tasks: Mapping[str, PlannedTask]) -> dict[str, list[str]]:
    """A few of each difficulty, from as many areas as there are."""
    examples = {}
    for difficulty in DIFFICULTIES:
        names = [name for name, task in tasks.items() if task.difficulty == difficulty]
        firsts = {tasks[name].category: name for name in reversed(names)}.values()
        if names:
            examples[difficulty] = sorted(names, key=lambda name: name not in firsts)[:EXAMPLES]
    return examples
