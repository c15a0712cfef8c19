"""A results folder into a site."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import msgspec
from markupsafe import Markup

from nixbench.corpus.corpus import load_corpus
from nixbench.errors import InputError
from nixbench.files import PACKAGE, read_text
from nixbench.report import tables
from nixbench.report.load import load_results
from nixbench.report.runs import Run
from nixbench.site.compare import write_compare
from nixbench.site.context import BoardContext
from nixbench.site.front import write_agents, write_front
from nixbench.site.highlight import markdown
from nixbench.site.library import Library
from nixbench.site.output import JOURNAL, MANIFEST, fingerprint, open_output
from nixbench.site.pages import HERE, Link, Pages, Section
from nixbench.site.scrub import Scrubber
from nixbench.site.settings import SiteSettings
from nixbench.site.tasks import write_tasks
from nixbench.site.trials import write_trials
from nixbench.site.views import BoardView, board_views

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
    scrub, skipped = Scrubber.for_this_machine(), list(results.problems)
    views = board_views(results.runs, scrub, redacted=settings.redact)
    runs = list({run.id: run for view in views for agent in view.agents for run in agent.runs}.values())
    notes, run_notes = _notes(settings, runs, scrub, skipped)
    sections = [extend([] if settings.redact else views, library, scrub) for extend in extensions]
    nav = _nav(views, settings, sections, has_notes=bool(notes or run_notes))
    canary = "" if settings.redact else library.corpus.canary
    edition = fingerprint(_code(), settings, nav, canary, scrub)
    with open_output(out) as output:
        pages = Pages(output, scrub.text(settings.title), nav, [section.templates for section in sections])
        pages.environment.globals.update(
            canary=canary, redacted=settings.redact, skipped=len(results.problems)
        )
        pages.copy_assets(HERE / "assets")
        # Without it, GitHub Pages leaves out whatever starts with an underscore.
        if not (out / ".nojekyll").exists() or output.owns(".nojekyll"):
            output.write(".nojekyll", "")
        written: set[tuple[str, str]] = set()
        for view in views:
            own = [run for agent in view.agents for run in agent.runs]
            known = {
                name: library.find(name, view.source.tasks[name].digest, own) for name in view.board.tasks
            }
            context = BoardContext(pages, settings, scrub, edition, view, known)
            write_front(context, views)
            write_agents(context, run_notes)
            write_compare(context)
            if not settings.redact:
                write_tasks(context)
                write_trials(context, written)
        if not views:
            pages.write("index.html", "empty.html", here="Leaderboard")
        if notes or run_notes:
            pages.write(
                "notes.html", "notes.html", here="Notes", notes=notes, run_notes=run_notes, views=views
            )
        _write_data(pages, views)
        for section in sections:
            section.write(pages)
    return Built(out / "index.html", len(views), len(runs), output.files, output.written, skipped)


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


def _write_data(pages: Pages, views: Sequence[BoardView]) -> None:
    boards = [view.board for view in views]
    pages.output.write("data/results.json", msgspec.json.encode({"boards": boards}))
    pages.output.write("data/results.csv", tables.as_csv(boards))


def _code() -> object:
    """Changes with an upgrade, and with any edit in a checkout."""
    files = sorted(path for name in ("site", "report", "stats") for path in (PACKAGE / name).rglob("*.*"))
    stamps = [(path.name, path.stat().st_mtime_ns) for path in files if path.suffix != ".pyc"]
    return stamps, version("pygments"), version("markdown-it-py")
