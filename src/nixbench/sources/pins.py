"""The pinned sources: what they are, where they lie, and how they get there.

A task never reads a user's folder. It reads a copy in the cache, named by its hash, so no later edit can make
a result's hash untrue. A folder given to `setup` is copied once and forgotten. A folder named by a variable
is a standing choice, so its sizes and times are checked on each use, and it is read again when they change.

This module is loaded on every start; what downloads, unpacks or hashes is imported only when needed.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

from nixbench.errors import InputError, did_you_mean
from nixbench.files import read_text, shipped, worktrees_home
from nixbench.sources.cache import (
    NAR_HASH,
    OnProgress,
    Pin,
    Progress,
    Source,
    registration,
    source_for,
)

__all__ = ["Pin", "Progress", "Source", "find_pin", "find_source", "install_source", "pins", "set_up_source"]


def pins() -> dict[str, Pin]:
    """Every shipped pin, by name."""
    return {path.parent.name: _read_pin(path) for path in sorted(shipped("vendor").glob("*/pin.json"))}


def find_pin(name: str) -> Pin:
    known = pins()
    if name not in known:
        raise InputError(f'no source is named "{name}"{did_you_mean(name, known)}; use {", ".join(known)}')
    return known[name]


def find_source(name: str, *, allow_unpinned: bool = False, nix: Path | None = None) -> Source | None:
    """The tree that the source's variable names, else the one that `setup` registered, else None.

    Nix runs only when the variable names something new or changed; `nix` defaults to the toolchain's.
    """
    pin = find_pin(name)
    chosen = os.environ.get(pin.variable)
    if chosen and Path(chosen).is_relative_to(worktrees_home()):
        if source := _lent(pin, Path(chosen)):
            return source
    elif chosen:
        from nixbench.sources.variable import from_variable

        return from_variable(pin, chosen, allow_unpinned=allow_unpinned, nix=nix)
    record = registration(pin)
    # A tree that was pinned by an older release is neither pinned nor allowed now.
    if record.current is None or record.current not in (pin.nar_hash, *record.allowed):
        return None
    source = source_for(pin, record.current)
    return source if source.path.is_dir() else None


def _lent(pin: Pin, place: Path) -> Source | None:
    """A worktree's script sets the variable to the worktree's own copy. This is the tree that it was made from."""
    tools = worktrees_home().joinpath(*place.relative_to(worktrees_home()).parts[:1])
    with suppress(OSError):
        source = source_for(pin, (tools / pin.name).read_text())
        return source if source.path.is_dir() else None
    return None


def set_up_source(
    pin: Pin, nix: Path, origin: Path | None, allow_unpinned: bool, progress: OnProgress
) -> Source:
    """What `setup` does for one source. A tree that the user chose stays, unless `origin` names another."""
    known = None if origin else find_source(pin.name, allow_unpinned=allow_unpinned)
    # A pinned tree goes on to be verified again, and fetched again only if it is damaged.
    if known and (os.environ.get(pin.variable) or not known.pinned):
        from nixbench.sources.damage import damage_to

        if not (damage := damage_to(known, nix)):
            return known
        if not (chosen := os.environ.get(pin.variable)):
            raise InputError(damage)
        origin = Path(chosen).expanduser()
    return install_source(pin, nix=nix, origin=origin, allow_unpinned=allow_unpinned, progress=progress)


def install_source(
    pin: Pin,
    *,
    nix: Path,
    origin: Path | None = None,
    allow_unpinned: bool = False,
    progress: OnProgress = lambda _: None,
) -> Source:
    """Verify, install and register a folder or archive, or without `origin` the pinned download."""
    from nixbench.sources.install import Installer

    return Installer(pin, nix, allow_unpinned, progress).install(origin)


def _read_pin(path: Path) -> Pin:
    try:
        fields = json.loads(read_text(path))
        pin = Pin(path.parent.name, fields["owner"], fields["repo"], fields["rev"], fields["narHash"])
        if NAR_HASH.fullmatch(pin.nar_hash):
            return pin
    except (ValueError, KeyError, TypeError):
        pass
    raise InputError(f"{path}: not a pin; make it a JSON object of owner, repo, rev and an SRI narHash")
