"""Joins the arena to a site's build, and to its server."""

from collections.abc import Callable, Sequence
from pathlib import Path

from nixbench.arena.pages.gallery import load_gallery
from nixbench.arena.pages.section import ArenaSection
from nixbench.arena.pages.solutions import find_diff_cases
from nixbench.arena.routes.boards import ServedBoards
from nixbench.arena.settings import ArenaSettings
from nixbench.errors import InputError
from nixbench.site.library import Library
from nixbench.site.scrub import Scrubber
from nixbench.site.views import BoardView


def check_apart(out: Path, data: Path | None) -> None:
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
        self._settings, self._boards = settings, boards
        self._gallery = load_gallery(settings, say)

    def __call__(self, views: Sequence[BoardView], library: Library, scrub: Scrubber) -> ArenaSection:
        diff_cases = find_diff_cases(views, library, scrub, self._gallery.icons)
        section = ArenaSection(self._settings, self._gallery.cases, diff_cases)
        if self._boards:
            self._boards.offer(section.boards)
        return section
