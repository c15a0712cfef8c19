"""`site` and `serve`."""

import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from nixbench.cli.output import EXIT_OK, near, say, show, show_json
from nixbench.cli.voting import arena_settings, vote_settings
from nixbench.files import shipped
from nixbench.site.arena.publisher import Publisher, check_apart
from nixbench.site.arena.settings import SAME_SERVER
from nixbench.site.build import Built, build_site
from nixbench.site.settings import SiteSettings
from nixbench.text import count


def settings_of(arguments: Namespace) -> SiteSettings:
    return SiteSettings(
        results=arguments.results_dir,
        tasks=arguments.tasks_dir or shipped("tasks"),
        title=arguments.title.strip() or "nixbench",
        notes=arguments.notes,
        redact=arguments.redact,
        evaluator_logs=arguments.evaluator_logs,
    )


def build(out: Path, settings: SiteSettings, arena: Publisher) -> Built:
    built = build_site(out, settings, [arena])
    for problem in built.skipped:
        say(problem)
    return built


def site(arguments: Namespace) -> int:
    arena = arena_settings(arguments, arguments.votes_url)
    check_apart(arguments.out, arena.data)
    built = build(arguments.out, settings_of(arguments), Publisher(arena, say))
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


def serve(arguments: Namespace) -> int:
    from nixbench.site.arena.api import VoteApi
    from nixbench.site.live import Watcher
    from nixbench.site.server import address, create_app, listen, make_server

    settings, shared = settings_of(arguments), arena_settings(arguments, SAME_SERVER)
    api = VoteApi(shared, vote_settings(arguments), say)
    arena = Publisher(shared, say, api.hall)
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
