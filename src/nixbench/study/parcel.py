"""Folders as bytes, for machines that share no disk.

Not tar: Python before 3.11.4, which Debian 12 has, can't unpack one safely.
"""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Literal

import msgspec

from nixbench.corpus.fields import is_inner_path
from nixbench.corpus.trees import Entries, is_executable, walk
from nixbench.errors import InputError


class PackedEntry(msgspec.Struct, array_like=True):
    name: bytes
    kind: Literal["folder", "link", "file", "program"]
    content: bytes = b""


def pack(folder: Path, skip: Collection[str] = ()) -> bytes:
    return pack_entries(walk(folder, skip))


def pack_entries(entries: Entries) -> bytes:
    return msgspec.msgpack.encode([_entry(os.fsencode(name), entry) for name, entry in entries])


def _entry(name: bytes, entry: os.DirEntry[str]) -> PackedEntry:
    if entry.is_symlink():
        return PackedEntry(name, "link", os.readlink(os.fsencode(entry.path)))  # noqa: PTH115
    if entry.is_dir():
        return PackedEntry(name, "folder")
    return PackedEntry(name, "program" if is_executable(entry) else "file", Path(entry.path).read_bytes())


def unpack(parcel: bytes, folder: Path) -> None:
    """A link may lead anywhere, as in an agent's tree; nothing is written through one."""
    folder.mkdir(parents=True, exist_ok=True)
    made = {folder}
    for entry in msgspec.msgpack.decode(parcel, type=list[PackedEntry]):
        name = os.fsdecode(entry.name)
        path = folder / name
        if not is_inner_path(name) or path.parent not in made or os.path.lexists(path):
            raise InputError(
                f"{name!r}: arrived from another machine, and leaves its folder; check that machine"
            )
        if entry.kind == "folder":
            path.mkdir()
            made.add(path)
        elif entry.kind == "link":
            os.symlink(entry.content, path)  # noqa: PTH211
        else:
            path.write_bytes(entry.content)
            path.chmod(0o755 if entry.kind == "program" else 0o644)
