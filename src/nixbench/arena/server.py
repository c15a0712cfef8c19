"""What `serve` runs: the site, kept up to date, with the routes that take votes."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from starlette.applications import Starlette

from nixbench.arena.extension import ArenaExtension
from nixbench.arena.routes.api import VoteApi
from nixbench.arena.settings import ArenaSettings, VoteSettings
from nixbench.report.verified import verified_home
from nixbench.site.live import Watcher
from nixbench.site.server import create_app
from nixbench.site.settings import SiteSettings


@contextmanager
def open_app(
    site: SiteSettings, arena: ArenaSettings, votes: VoteSettings, say: Callable[[str], None]
) -> Iterator[Starlette]:
    """Its pages lie in a temporary folder, which is removed at the end."""
    api = VoteApi(arena, votes, say)
    extension = ArenaExtension(arena, say, api.boards)
    with tempfile.TemporaryDirectory(prefix="nixbench-site-") as folder:
        build = partial(extension.build, Path(folder), site)
        # Made first, so that results which arrive during the first build count as a change.
        watcher = Watcher([site.results, verified_home(), *filter(None, [site.notes])], build, say)
        build()
        yield create_app(Path(folder), watcher.refresh, routes=api.routes(), lifespan=api.lifespan)
