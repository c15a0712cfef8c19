"""What every writer of a board's pages needs."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from nixbench.site.library import Known
from nixbench.site.pages import Pages
from nixbench.site.scrub import Scrubber
from nixbench.site.settings import SiteSettings
from nixbench.site.views import BoardView


@dataclass(frozen=True)
class BoardContext:
    pages: Pages
    settings: SiteSettings
    scrub: Scrubber
    edition: str
    """Changes with whatever shapes every page: this code, the settings and the navigation."""
    view: BoardView
    known: Mapping[str, Known | None]

    def write(self, name: str, template: str, /, **context: object) -> None:
        """`name` is inside the board's folder."""
        self.pages.write(self.view.folder + name, template, view=self.view, **context)

    def write_data(self, name: str, key: str, data: object) -> None:
        """As a classic script, which is all that a page may load from `file://`."""
        encoded = msgspec.json.encode({key: data}).decode()
        self.pages.output.write(name, self.pages.render("data.js", data=encoded))
