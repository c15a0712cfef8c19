"""The memory that a rig's machines hold in file systems of their own: /run, and any that they mount."""

import os
from contextlib import suppress
from pathlib import Path


def mounted_bytes(first: int) -> int:
    """`first` is the rig's first process. Its own root is left out."""
    used: dict[str, int] = {}
    seen = set()
    with suppress(OSError):
        own = Path(f"/proc/{first}/root").stat().st_dev
        used[f"{os.major(own)}:{os.minor(own)}"] = 0
        for process in Path(f"/proc/{first}/root/proc").glob("[0-9]*"):
            with suppress(OSError):
                if (namespace := (process / "ns/mnt").readlink()) not in seen:
                    seen.add(namespace)
                    _add_mounts(process, used)
    return sum(used.values())


def _add_mounts(process: Path, used: dict[str, int]) -> None:
    for line in (process / "mountinfo").read_bytes().splitlines():
        _, _, device, _, place, rest = line.split(b" ", 5)
        if b" - tmpfs " in b" " + rest and device.decode() not in used:
            with suppress(OSError):
                path = bytes(process / "root") + place.decode("unicode_escape").encode("latin-1")
                found, room = os.stat(path).st_dev, os.statvfs(path)  # noqa: PTH116
                # Another mount may cover it.
                if device.decode() == f"{os.major(found)}:{os.minor(found)}":
                    used[device.decode()] = (room.f_blocks - room.f_bfree) * room.f_frsize
