"""A results folder into a site."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from markupsafe import Markup

from nixbench.corpus.corpus import load_corpus
from nixbench.errors import InputError
from nixbench.files import PACKAGE, read_text
from nixbench.report.load import load_results
from nixbench.report.runs import Run
from nixbench.site.agents import write_agents
from nixbench.site.compare import write_compares
from nixbench.site.context import SiteContext
from nixbench.site.front import write_fronts, write_tables
from nixbench.site.highlight import markdown
from nixbench.site.library import Known, Library
from nixbench.site.output import JOURNAL, MANIFEST, fingerprint, open_output
from nixbench.site.pages import HERE, Link, Pages, Section
from nixbench.site.placement import PlacedTrial, place_trials
from nixbench.site.scrub import Scrubber
from nixbench.site.settings import SiteSettings
from nixbench.site.tasks import write_matrices, write_tasks
from nixbench.site.trials import shows_solution, write_trials
from nixbench.site.views import AgentView, BoardView, board_views
from nixbench.text import count

NOTES = "notes.md"
Extension = Callable[[Sequence[BoardView], Library, Scrubber], Section]
"""Given the boards whose trials may be published."""


@dataclass(frozen=True)
class Built:
    index: Path
    boards: int
    runs: int
    files: int
    written: int
    """The rest were already up to date."""
    skipped: list[str]
    solutions: int
    """The passing trials whose diffs are published."""
    held_back: bool
    """It has totals alone because the corpus is private."""

    @property
    def solutions_notice(self) -> str:
        return (
            f"The site publishes solutions: the diffs of {count(self.solutions, 'passing trial')}. Search engines "
            "are asked to keep off them, but any visitor can read them; --redact gives totals alone."
        )


def check_place(out: Path, settings: SiteSettings) -> None:
    if out.resolve().is_relative_to(settings.tasks.resolve()):
        raise InputError(f"{out}: lies inside the tasks folder; build the site outside {settings.tasks}")
    for name, folder in (("tasks", settings.tasks), ("results", settings.results)):
        if folder.resolve().is_relative_to(out.resolve()):
            raise InputError(
                f"{out}: holds the {name}, which would be published with it; give the site its own folder"
            )
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: is not a folder; give a folder for the site")
    if (out / "index.html").exists() and not (out / JOURNAL).exists() and not (out / MANIFEST).exists():
        raise InputError(
            f"{out / 'index.html'}: nixbench did not write it; move it, or build in another folder"
        )


def build_site(out: Path, settings: SiteSettings, extensions: Sequence[Extension] = ()) -> Built:
    check_place(out, settings)
    results, library = load_results(settings.results), Library(load_corpus(settings.tasks))
    held_back = (results.private or library.corpus.private) and not (
        settings.include_private or settings.redact
    )
    settings = replace(settings, redact=True, evaluator_logs=False) if held_back else settings
    scrub, skipped = Scrubber.for_this_machine(), list(results.problems)
    views = board_views(results.runs, scrub, redacted=settings.redact, suite_sizes=library.suite_sizes)
    listed = [view for view in views if view.listed]
    runs = list({run.id: run for view in views for agent in view.agents for run in agent.runs}.values())
    notes, run_notes = _notes(settings, runs, scrub, skipped)
    sections = [extend([] if settings.redact else listed, library, scrub) for extend in extensions]
    nav = _nav(views, settings, sections, has_notes=bool(notes or run_notes))
    canary = "" if settings.redact else library.corpus.canary
    edition = fingerprint(_code(), settings, nav, canary, scrub)
    placed = [] if settings.redact else place_trials(views)
    with open_output(out) as output:
        pages = Pages(output, scrub.text(settings.title), nav, [section.templates for section in sections])
        pages.environment.globals.update(
            canary=canary, redacted=settings.redact, skipped=len(results.problems), boards=listed
        )
        pages.copy_assets(HERE / "assets")
        _write_for_the_host(pages)
        context = SiteContext(pages, settings, scrub, edition, _known(views, library), views)
        write_tables(context, "data/results", [view.board for view in listed])
        if views:
            _write_boards(context, placed, run_notes)
        else:
            pages.write("index.html", "empty.html", here="Leaderboard")
        if notes or run_notes:
            noted = _noted(listed, run_notes)
            pages.write(
                "notes.html", "notes.html", here="Notes", notes=notes, run_notes=run_notes, noted=noted
            )
        for section in sections:
            section.write(pages)
    solutions = sum(map(shows_solution, placed))
    return Built(
        out / "index.html",
        len(listed),
        len(runs),
        output.files,
        output.written,
        skipped,
        solutions,
        held_back,
    )


def _write_boards(context: SiteContext, placed: Sequence[PlacedTrial], notes: Mapping[str, Markup]) -> None:
    context.pages.write("boards/index.html", "boards.html", here="Leaderboard", views=context.views)
    write_fronts(context)
    write_agents(context, notes)
    write_compares(context)
    if not context.settings.redact:
        write_matrices(context)
        write_tasks(context, placed)
        write_trials(context, placed)


def _write_for_the_host(pages: Pages) -> None:
    """The user may have files of these names, which then stay."""
    files = {
        # Without it, GitHub Pages leaves out whatever starts with an underscore.
        ".nojekyll": "",
        "robots.txt": pages.render("robots.txt"),
        "404.html": pages.render("404.html"),
    }
    for name, content in files.items():
        if pages.output.owns(name) or not os.path.lexists(pages.output.root / name):
            pages.output.write(name, content)


def _known(views: Sequence[BoardView], library: Library) -> dict[tuple[str, str], Known | None]:
    known: dict[tuple[str, str], Known | None] = {}
    for view in views:
        runs = [run for agent in view.agents for run in agent.runs]
        for name, task in view.board.tasks.items():
            if (name, task.digest) not in known:
                known[name, task.digest] = library.find(name, task.digest, runs)
    return known


def _noted(views: Sequence[BoardView], notes: Mapping[str, Markup]) -> dict[str, tuple[BoardView, AgentView]]:
    """For each run that has notes, its agent on the first board."""
    found: dict[str, tuple[BoardView, AgentView]] = {}
    for view in views:
        for agent in view.agents:
            for run in agent.runs:
                if run.id in notes:
                    found.setdefault(run.id, (view, agent))
    return found


def _nav(
    views: Sequence[BoardView], settings: SiteSettings, sections: Sequence[Section], *, has_notes: bool
) -> list[Link]:
    offered = {
        Link("Leaderboard", "index.html"): True,
        Link("Matrix", "matrix.html"): bool(views) and not settings.redact,
        Link("Compare", "compare.html"): bool(views),
        Link("Notes", "notes.html"): has_notes,
    }
    return [link for link, shown in offered.items() if shown] + [link for s in sections for link in s.links]


def _notes(
    settings: SiteSettings, runs: Sequence[Run], scrub: Scrubber, skipped: list[str]
) -> tuple[Markup, dict[str, Markup]]:
    """The site's, and each run's by its id. Notes speak of tasks, so a redacted site has only those asked for."""
    found = {"": markdown(scrub.text(read_text(settings.notes)))} if settings.notes else {}
    folders = {} if settings.redact else {"": settings.results, **{run.id: run.path for run in runs}}
    for name, folder in folders.items():
        if name not in found and (folder / NOTES).is_file() and not (folder / NOTES).is_symlink():
            try:
                found[name] = markdown(scrub.text(read_text(folder / NOTES)))
            except InputError as error:
                skipped.append(str(error))
    return found.pop("", Markup()), found


def _code() -> object:
    """Changes with an upgrade, and with any edit in a checkout."""
    files = sorted(path for name in ("site", "report", "stats") for path in (PACKAGE / name).rglob("*.*"))
    stamps = [(path.name, path.stat().st_mtime_ns) for path in files if path.suffix != ".pyc"]
    return stamps, version("pygments"), version("markdown-it-py")
