"""`serve`."""

import sys
from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.arena_flags import add_pages, add_votes, network, origin
from nixbench.cli.commands.site import add_content, arena_settings_of, settings_of
from nixbench.cli.output import EXIT_OK, near, say, show, show_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.arena.settings import VoteSettings


def register(commands: flags.Commands) -> None:
    parser = commands.add("serve", serve)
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


def vote_settings_of(arguments: Namespace) -> "VoteSettings":
    from nixbench.arena.settings import vote_settings

    return vote_settings(
        database=arguments.votes,
        origins=arguments.allow_origin,
        proxies=arguments.trusted_proxy,
        limit=arguments.vote_limit,
        turnstile_site_key=arguments.turnstile_site_key,
    )


def serve(arguments: Namespace) -> int:
    from nixbench.arena.server import open_app
    from nixbench.arena.settings import SAME_SERVER
    from nixbench.site.server import address, listen, make_server

    settings, votes = settings_of(arguments), vote_settings_of(arguments)
    arena = arena_settings_of(arguments, SAME_SERVER)
    with listen(arguments.host, arguments.port) as listener, open_app(settings, arena, votes, say) as app:
        if arguments.json:
            show_json({"url": address(listener)})
        else:
            show(f"Serving {near(settings.results)} at {address(listener)} (Ctrl-C stops it)")
        sys.stdout.flush()
        make_server(app).run([listener])
    return EXIT_OK
