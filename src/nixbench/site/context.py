"""What every writer of the results' pages needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

from nixbench.site.library import Known
from nixbench.site.pages import Pages
from nixbench.site.scrub import Scrubber
from nixbench.site.settings import SiteSettings
from nixbench.site.views import BoardView


@dataclass(frozen=True)
class SiteContext:
    pages: Pages
    settings: SiteSettings
    scrub: Scrubber
    edition: str
    """Changes with whatever shapes every page: this code, the settings and the navigation."""
    known: Mapping[tuple[str, str], Known | None]
    """By a task's id and digest."""
    views: Sequence[BoardView]
    """The main board first."""

    def places(self, view: BoardView, name: str) -> list[str]:
        """In the board's folder and, for the main board, at the top of the site too."""
        return [view.folder + name, *[name] * (view is self.views[0])]

    def write(self, names: Sequence[str], template: str, /, **context: object) -> None:
        """One page at several addresses. The first is its permanent one."""
        rendered: dict[str, str] = {}
        for name in names:
            if (root := "../" * name.count("/")) not in rendered:
                rendered[root] = self.pages.render(template, root=root, permanent=names[0], **context)
            self.pages.output.write(name, rendered[root])

    def write_file(self, names: Sequence[str], content: str | bytes) -> None:
        for name in names:
            self.pages.output.write(name, content)

    def write_data(self, place: str, data: object) -> None:
        """As a classic script, which is all that a page may load from `file://`. `place` lacks the `.js`."""
        encoded = msgspec.json.encode({place: data}).decode()
        self.pages.output.write(f"{place}.js", self.pages.render("data.js", data=encoded))
