"""Whether a tree in the cache is still the one that was verified.

Hashing a tree takes seconds, so a list of its entries' sizes and times is kept beside it, and it is hashed again
only when that list no longer holds.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from nixbench.errors import HostError
from nixbench.files import entries_under, write_whole
from nixbench.sources.cache import Source
from nixbench.sources.nar import nar_hash


def damage_to(source: Source, nix: Path) -> str | None:
    """What is wrong with the tree, and the fix."""
    now, then = list(_entries(source.path)), list[bytes]()
    with suppress(OSError):
        then = _listing(source).read_bytes().split(b"\0")
    if now == then:
        return None
    with suppress(HostError):
        if nar_hash(nix, source.path) == source.nar_hash:
            note_intact(source)
            return None
    names = sorted(line.split(b" ", 3)[-1] for line in set(now) ^ set(then)) if then else []
    where = f": {names[0].decode(errors='replace')} is missing, new or changed" if names else ""
    again = "" if source.pinned else f" --allow-unpinned --source {source.name}=PATH"
    return f"the cached {source.name} in {source.path} is damaged{where}; run `nixbench setup{again}`"


def note_intact(source: Source) -> None:
    """Call it when the tree's hash has just been verified. A cache that can't be written only costs time."""
    with suppress(OSError):
        write_whole(_listing(source), b"\0".join(_entries(source.path)))


def _listing(source: Source) -> Path:
    return source.path.with_suffix(".entries")


def _entries(tree: Path) -> Iterator[bytes]:
    with suppress(OSError):
        for name, entry in entries_under(tree):
            status = entry.stat(follow_symlinks=False)
            size, time = (
                (0, 0) if entry.is_dir(follow_symlinks=False) else (status.st_size, status.st_mtime_ns)
            )
            yield b"%o %d %d %b" % (status.st_mode, size, time, os.fsencode(name))
