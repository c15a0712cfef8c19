"""`site`, and all that `serve` has in common with it."""

from argparse import ArgumentParser, Namespace

from nixbench.cli import flags
from nixbench.cli.arena_flags import add_pages, server_address
from nixbench.cli.output import (
    EXIT_OK,
    near,
    say,
    show,
    show_json,
)
from nixbench.text import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.arena.settings import ArenaSettings
    from nixbench.site.settings import SiteSettings


def register(commands: flags.Commands) -> None:
    parser = commands.add("site", site)
    parser.add_argument(
        "out", type=flags.path, metavar="OUT", help="its folder; files of your own in it are kept"
    )
    add_content(parser)
    add_pages(parser).add_argument(
        "--votes-url", type=server_address, metavar="URL", help="send votes to this `nixbench serve`"
    )


def add_content(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("what is published")
    group.add_argument("--title", type=flags.text, default="nixbench", metavar="TEXT", help="the site's name")
    group.add_argument(
        "--notes", type=flags.path, metavar="FILE", help="Markdown (default: notes.md among the results)"
    )
    flags.add_private(group)
    privacy = group.add_mutually_exclusive_group()
    privacy.add_argument("--redact", action="store_true", help="totals only, as a private corpus always gets")
    privacy.add_argument(
        "--evaluator-logs",
        action="store_true",
        help="add check.log and the evaluator's notes, which can quote hidden inputs",
    )


def settings_of(arguments: Namespace) -> "SiteSettings":
    from nixbench.cli.context import tasks_dir_of
    from nixbench.site.settings import SiteSettings

    return SiteSettings(
        results=arguments.results_dir,
        tasks=tasks_dir_of(arguments),
        title=arguments.title.strip() or "nixbench",
        notes=arguments.notes,
        redact=arguments.redact,
        include_private=arguments.include_private,
        evaluator_logs=arguments.evaluator_logs,
    )


def arena_settings_of(arguments: Namespace, votes_url: str | None) -> "ArenaSettings":
    from nixbench.arena.settings import arena_settings

    return arena_settings(
        data=arguments.data,
        votes_url=votes_url,
        script_hosts=arguments.script_host,
        avatar_host=arguments.avatar_host,
        turnstile_host=arguments.turnstile_host,
        node_modules=arguments.node_modules,
    )


def site(arguments: Namespace) -> int:
    from nixbench.arena.extension import build_with_arena

    arena = arena_settings_of(arguments, arguments.votes_url)
    built = build_with_arena(arguments.out, settings_of(arguments), arena, say)
    if not built.runs:
        say(f"No runs in {near(arguments.results_dir)}. `nixbench demo` or `nixbench run-all` makes some.")
    if arguments.json:
        show_json(built)
    else:
        show(
            f"{count(built.runs, 'run')} in {count(built.files, 'file')}, {built.written:,} of them written now."
        )
        show(f"Open {built.index.as_uri()}")
    return EXIT_OK
