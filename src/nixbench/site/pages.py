"""Templates into files. Every link is relative, so a site works from any sub-path and from `file://`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import jinja2

from nixbench.site import formats
from nixbench.site.output import Output

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Link:
    """An entry of the navigation."""

    title: str
    path: str
    """From the site's root."""


class Pages:
    def __init__(
        self, output: Output, title: str, nav: Sequence[Link], templates: Sequence[Path] = ()
    ) -> None:
        self.output = output
        self.environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader([HERE / "templates", *templates, HERE / "assets"]),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.filters.update(formats.FILTERS)
        self.environment.globals.update(
            site_title=title, nav=nav, lang="en", here="", canary="", permanent="", shows_solutions=False
        )

    def render(self, template: str, /, **context: object) -> str:
        return self.environment.get_template(template).render(context)

    def write(self, name: str, template: str, /, **context: object) -> None:
        """The template gets `root`, the way up to the site's root. `here` is the current entry's title."""
        self.output.write(name, self.render(template, root="../" * name.count("/"), **context))

    def copy_assets(self, folder: Path, under: str = "assets") -> None:
        for path in sorted(folder.iterdir()):
            if path.is_file():
                self.output.write(f"{under}/{path.name}", path.read_bytes())


class Section(Protocol):
    """Further pages in the same site."""

    @property
    def links(self) -> Sequence[Link]: ...

    @property
    def templates(self) -> Path: ...

    def write(self, pages: Pages) -> None: ...
