"""`--source`, and getting sources and locked inputs with their progress shown. `setup` and `task new` share it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from nixbench.cli import flags
from nixbench.cli.output import say
from nixbench.cli.progress import counter
from nixbench.errors import HostError, InputError, did_you_mean
from nixbench.sources.cache import OnProgress
from nixbench.sources.input_setup import InputInstaller, WrongTree
from nixbench.sources.lock import LockedInput
from nixbench.sources.pins import Pin, Progress, Source, pins, set_up_source
from nixbench.toolchain import find_toolchain


def take_named(
    entries: Sequence[str], inputs: Sequence[LockedInput], allow_unpinned: bool
) -> tuple[list[Source], list[Source]]:
    """The pinned sources and the inputs that `--source` gives. Where a name is of both, the tree's hash decides."""
    known = list(dict.fromkeys([*pins(), *(each.name for each in inputs)]))
    sources, taken = list[Source](), list[Source]()
    for name, origin in [_origin(entry, known) for entry in entries]:
        pin = pins().get(name)
        try:
            if namesakes := [each for each in inputs if each.name == name]:
                with _progress(name) as report:
                    taken += InputInstaller(find_toolchain().nix, report).take(namesakes, origin)
                continue
        except WrongTree as refusal:
            if not pin:
                raise
            say(f"{refusal}. Trying it as the pinned {name}.")
        assert pin
        sources.append(get_source(pin, origin, allow_unpinned))
    return sources, taken


def get_source(pin: Pin, origin: Path | None, allow_unpinned: bool) -> Source:
    if origin and os.environ.get(pin.variable):
        say(f"{pin.variable} is set, and takes the place of what `setup` registers.")
    with _progress(pin.name) as report:
        return set_up_source(pin, find_toolchain().nix, origin, allow_unpinned, report)


def get_inputs(inputs: Sequence[LockedInput]) -> tuple[list[Source], list[LockedInput]]:
    """Those that are now there, and those that can't be had. Each failure is said, and the rest go on."""
    found, failed = [], []
    for wanted in {each.nar_hash: each for each in inputs}.values():
        try:
            with _progress(wanted.name) as report:
                found.append(InputInstaller(find_toolchain().nix, report).fetch(wanted))
        except (HostError, WrongTree) as error:
            say(f"Can't get {wanted.name}: {error}")
            failed.append(wanted)
    return found, failed


def _origin(entry: str, known: Sequence[str]) -> tuple[str, Path]:
    name, _, place = entry.partition("=")
    if not place:
        raise InputError(f'--source is "{entry}"; use NAME=PATH, such as nixpkgs=~/src/nixpkgs')
    if name not in known:
        raise InputError(
            f'no source is named "{name}"{did_you_mean(name, known)}; use {", ".join(known)}, '
            "or give --tasks-dir the tasks that lock it"
        )
    return name, flags.path(place)


@contextmanager
def _progress(name: str) -> Iterator[OnProgress]:
    stages = {"download": "Downloading", "unpack": "Unpacking", "verify": "Verifying"}
    with counter(name) as advance:

        def report(progress: Progress) -> None:
            if verb := stages.pop(progress.stage, None):
                say(f"{verb} {name}")
            advance(progress.done, progress.total)

        yield report
