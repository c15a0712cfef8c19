"""`serve`."""

import sys
from argparse import Namespace
from pathlib import Path

from nixbench.cli import flags
from nixbench.cli.arena_flags import add_pages, add_votes, network, origin
from nixbench.cli.commands.site import add_content, build, settings_of
from nixbench.cli.output import EXIT_OK, near, say, show, show_json


def register(commands: flags.Commands) -> None:
    parser = commands.add("serve", serve, "show the site, and pick up new results")
    parser.add_argument(
        "--port", type=flags.whole_number, default=8000, metavar="N", help="default: 8000; 0 takes a free one"
    )
    parser.add_argument(
        "--host", type=flags.text, default="127.0.0.1", help="default: 127.0.0.1, this machine alone"
    )
    add_content(parser)
    add_votes(arena := add_pages(parser))
    add = arena.add_argument
    add(
        "--allow-origin",
        type=origin,
        action="append",
        metavar="URL",
        help="a static site that may vote here; repeatable (default: those on loopback)",
    )
    add(
        "--trusted-proxy",
        type=network,
        action="append",
        metavar="CIDR",
        help="a reverse proxy whose X-Forwarded-For is believed; repeatable",
    )
    add(
        "--vote-limit",
        type=flags.whole_number,
        metavar="N",
        help="votes from one address in ten minutes (default: 600; 0 lifts it)",
    )
    add(
        "--turnstile-site-key",
        type=flags.text,
        metavar="KEY",
        help="check voters with Turnstile; the secret is read from NIXBENCH_TURNSTILE_SECRET",
    )


def serve(arguments: Namespace) -> int:
    import tempfile

    from nixbench.arena.extension import ArenaExtension
    from nixbench.arena.routes.api import VoteApi
    from nixbench.arena.settings import SAME_SERVER
    from nixbench.cli.voting import arena_settings, vote_settings
    from nixbench.site.live import Watcher
    from nixbench.site.server import address, create_app, listen, make_server

    settings, shared = settings_of(arguments), arena_settings(arguments, SAME_SERVER)
    api = VoteApi(shared, vote_settings(arguments), say)
    arena = ArenaExtension(shared, say, api.boards)
    with (
        listen(arguments.host, arguments.port) as listener,
        tempfile.TemporaryDirectory(prefix="nixbench-site-") as scratch,
    ):
        folder = Path(scratch)
        watched = [settings.results, *filter(None, [settings.notes])]
        watcher = Watcher(watched, lambda: build(folder, settings, arena), say)
        build(folder, settings, arena)
        app = create_app(folder, watcher.refresh, routes=api.routes(), lifespan=api.lifespan)
        if arguments.json:
            show_json({"url": address(listener)})
        else:
            show(f"Serving {near(settings.results)} at {address(listener)} (Ctrl-C stops it)")
        sys.stdout.flush()
        make_server(app).run([listener])
    return EXIT_OK
