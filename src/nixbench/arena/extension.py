"""The one point at which the arena is plugged into the site."""

from collections.abc import Callable, Sequence
from pathlib import Path

from nixbench.arena.pages.gallery import load_gallery
from nixbench.arena.pages.section import ArenaSection
from nixbench.arena.pages.solutions import find_diff_cases
from nixbench.arena.routes.boards import ServedBoards
from nixbench.arena.settings import ArenaSettings
from nixbench.errors import InputError
from nixbench.site.build import Built, build_site
from nixbench.site.library import Library
from nixbench.site.scrub import Scrubber
from nixbench.site.settings import SiteSettings
from nixbench.site.views import BoardView
from nixbench.text import PRIVATE_NOTICE


def build_with_arena(
    out: Path, site: SiteSettings, arena: ArenaSettings, say: Callable[[str], None]
) -> Built:
    """A static site, with the arena's pages if there is something for them to show."""
    _check_apart(out, arena.data)
    return ArenaExtension(arena, say).build(out, site)


def _check_apart(out: Path, data: Path | None) -> None:
    if data and data.resolve().is_relative_to(out.resolve()):
        raise InputError(
            f"{out}: holds the showcase, whose artifacts would be published with no sandbox; "
            "give the site its own folder"
        )
    if data and out.resolve().is_relative_to(data.resolve() / "outputs"):
        raise InputError(f"{out}: lies among the showcase's artifacts; build the site outside {data}")


class ArenaExtension:
    """The showcase is read once, and the diffs on every build."""

    def __init__(
        self, settings: ArenaSettings, say: Callable[[str], None], boards: ServedBoards | None = None
    ) -> None:
        self._settings, self._say, self._boards = settings, say, boards
        self._gallery = load_gallery(settings, say)
        self._told_of_solutions = False

    def build(self, out: Path, site: SiteSettings) -> Built:
        built = build_site(out, site, [self._section])
        for problem in built.skipped:
            self._say(problem)
        if (built.solutions or built.held_back) and not self._told_of_solutions:
            self._told_of_solutions = True
            self._say(PRIVATE_NOTICE if built.held_back else built.solutions_notice)
        return built

    def _section(self, views: Sequence[BoardView], library: Library, scrub: Scrubber) -> ArenaSection:
        diff_cases = find_diff_cases(views, library, scrub, self._gallery.icons)
        section = ArenaSection(self._settings, self._gallery.cases, diff_cases)
        if self._boards:
            self._boards.offer(section.boards)
        return section
