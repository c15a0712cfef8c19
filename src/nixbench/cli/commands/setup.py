"""`setup`."""

import os
from argparse import Namespace
from pathlib import Path

from nixbench.cli import flags
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, say, show, show_json, show_table
from nixbench.errors import HostError, InputError
from nixbench.text import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.authoring.validate import TaskReport
    from nixbench.results.records import RigUsed
    from nixbench.sources.pins import Pin, Progress, Source


def register(commands: flags.Commands) -> None:
    parser = commands.add("setup", setup)
    parser.add_argument(
        "--source",
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="take this source from a folder or archive",
    )
    parser.add_argument(
        "--programs", action="store_true", help="get the rig's programs, and no source unless named"
    )
    parser.add_argument(
        "--no-validate", action="store_true", help="don't end by grading the references on these trees"
    )
    flags.add_unpinned(parser)
    flags.add_isolation(parser)


def setup(arguments: Namespace) -> int:
    """With `--source` or `--programs`, only what is named; so a machine with no way to GitHub can be set up."""
    from nixbench.cli.commands.validate import show_validation
    from nixbench.rig.programs.cache import find_programs, is_supported
    from nixbench.sources.pins import find_pin, find_source, pins
    from nixbench.trial.sources import PROGRAMS

    everything = not (arguments.source or arguments.programs)
    origins: dict[str, Path | None] = (
        dict.fromkeys(pins()) if everything else dict(map(_origin, arguments.source))
    )
    wanted = [(find_pin(name), origin) for name, origin in origins.items()]
    sources = [_get(pin, origin, arguments.allow_unpinned) for pin, origin in wanted]
    rig = _get_programs(arguments) if arguments.programs or (everything and is_supported()) else None
    if sources and not arguments.json:
        rows = ([s.name, "pinned" if s.pinned else "unpinned", s.nar_hash] for s in sources)
        show_table(["source", "state", "NAR hash"], rows)
    if rig and not arguments.json:
        show(f"The rig has {rig.status} programs, and runs in {rig.kernel}.")
    rest = [name for name in pins() if name not in origins and not find_source(name, allow_unpinned=True)]
    if rest := rest + ([PROGRAMS] if is_supported() and not find_programs() else []):
        say(f"Not set up: {', '.join(rest)}. `nixbench setup` downloads what is missing.")
    reports = [] if arguments.no_validate else _validate_references(arguments)
    ok = all(report.ok for report in reports)
    if arguments.json:
        show_json({"sources": sources, "rig": rig, "ok": ok, "tasks": reports})
    elif reports:
        show()
        show_validation(reports)
    if not ok:
        say(
            "The sources are set up, but the tasks that FAILED can't be trusted on them. Use the pinned trees."
        )
    return EXIT_OK if ok else EXIT_FAILED


def _get_programs(arguments: Namespace) -> "RigUsed | None":
    """Most tasks need none of them, so going without is a failure only when they were asked for."""
    from nixbench.cli.progress import counter
    from nixbench.trial.rig_setup import set_up_rig

    say("Getting the rig's programs")
    try:
        with counter("Programs") as advance:
            return set_up_rig(arguments.isolation, arguments.allow_unpinned, advance)
    except HostError as error:
        if arguments.programs:
            raise
        say(f"Going on without the rig, so its tasks can't be run yet: {error}")
        return None


def _validate_references(arguments: Namespace) -> list["TaskReport"]:
    """A tree that differs where a task looks should show now, before money is spent on an agent."""
    from nixbench.authoring.validate import Validation, validate
    from nixbench.cli.context import corpus_of, sources_of, workshop_settings
    from nixbench.cli.progress import counter
    from nixbench.trial.room import processors
    from nixbench.trial.workshop import open_workshop

    corpus, sources = corpus_of(arguments), sources_of(arguments)
    tasks = [task for task in corpus.tasks if task.sources and not sources.missing(task)]
    if not tasks:
        return []
    say(f"Grading the references of {count(len(tasks), 'task')} on these trees; --no-validate skips this.")
    with open_workshop(workshop_settings(arguments, corpus)) as workshop, counter("References") as progress:
        how = Validation(only="reference", jobs=processors(), on_progress=progress)
        return validate(workshop, corpus, tasks, how)


def _origin(entry: str) -> tuple[str, Path]:
    name, _, place = entry.partition("=")
    if not place:
        raise InputError(f'--source is "{entry}"; use NAME=PATH, such as nixpkgs=~/src/nixpkgs')
    return name, flags.path(place)


def _get(pin: "Pin", origin: Path | None, allow_unpinned: bool) -> "Source":
    from nixbench.cli.progress import counter
    from nixbench.sources.pins import set_up_source
    from nixbench.toolchain import find_toolchain

    if origin and os.environ.get(pin.variable):
        say(f"{pin.variable} is set, and takes the place of what `setup` registers.")
    stages = {"download": "Downloading", "unpack": "Unpacking", "verify": "Verifying"}
    with counter(pin.name) as advance:

        def report(progress: "Progress") -> None:
            if verb := stages.pop(progress.stage, None):
                say(f"{verb} {pin.name}")
            advance(progress.done, progress.total)

        return set_up_source(pin, find_toolchain().nix, origin, allow_unpinned, report)
