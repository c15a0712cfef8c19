"""Dropping root. A root that is only remapped ignores the process limit and reads root's files."""

import ctypes
import functools
import os
import shutil
import stat
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nixbench.errors import HostError
from nixbench.sandbox.job import Mount

# Distributions give this id to no account, so unlike `nobody` it is shared with no daemon.
UNASSIGNED_ID = 65533
CLONE_NEWNS, MS_BIND, MS_REC, MS_SLAVE = 0x20000, 0x1000, 0x4000, 0x80000
# Where a thread's own mounts go. Few sources lie under /mnt, and those that a stage covers must be staged too.
STAGE = Path("/mnt" if os.path.isdir("/mnt") and not os.path.islink("/mnt") else "/tmp")  # noqa: PTH112, PTH114


@functools.cache
def dropped_id() -> int | None:
    """The user and group id that jobs get when root starts the harness."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return None
    for line in Path("/proc/self/uid_map").read_text().splitlines():
        first, _, count = map(int, line.split())
        if first <= UNASSIGNED_ID < first + count:
            return UNASSIGNED_ID
    # This root is an ordinary user in a user namespace of its own.
    return None


@functools.cache
def as_dropped() -> tuple[str, ...]:
    """The start of a command line that runs the rest as that account, where the host has the program for it.

    Python can change a child's account too, but only by a full fork, which is slower.
    """
    account, program = dropped_id(), shutil.which("setpriv", path="/usr/bin:/run/current-system/sw/bin")
    if account is None or program is None or Path(program).resolve().name != "setpriv":
        return ()
    return program, f"--reuid={account}", f"--regid={account}", "--clear-groups"


def hand_over(tree: Path) -> None:
    """Give a tree that the harness has just written to the account that jobs run as."""
    if (account := dropped_id()) is None:
        return
    os.chown(tree, account, account)
    for _, folders, files, descriptor in os.fwalk(tree):
        for name in (*folders, *files):
            os.chown(name, account, account, dir_fd=descriptor, follow_symlinks=False)


def within_reach(mounts: Sequence[Mount]) -> list[Mount]:
    """The mounts, with sources that the dropped account can reach, such as those under /root can't be.

    This moves the calling thread into a mount namespace of its own, so call it on a thread made for one job.
    """
    closed = [mount.source for mount in mounts if not _reachable(mount.source.parent)]
    if not closed:
        return list(mounts)
    libc = ctypes.CDLL(None, use_errno=True)

    def call(status: int) -> None:
        if status:
            raise HostError(
                f"{closed[0]}: sandboxes started by root run as user {UNASSIGNED_ID}, who can't reach this path, "
                f"and root may not mount it here ({os.strerror(ctypes.get_errno())}); run as an ordinary user"
            )

    call(libc.unshare(CLONE_NEWNS))
    call(libc.mount(None, b"/", None, ctypes.c_ulong(MS_REC | MS_SLAVE), None))
    # The stage covers a folder that may hold sources, so those are opened first and staged as well.
    moved = {*closed, *(mount.source for mount in mounts if mount.source.is_relative_to(STAGE))}
    handles = {source: os.open(source, os.O_PATH) for source in moved}
    staged = {source: STAGE / str(number) for number, source in enumerate(moved)}
    try:
        call(libc.mount(b"tmpfs", bytes(STAGE), b"tmpfs", ctypes.c_ulong(0), b"mode=755"))
        for source, handle in handles.items():
            if stat.S_ISDIR(os.fstat(handle).st_mode):
                staged[source].mkdir()
            else:
                staged[source].touch()
            opened = f"/proc/thread-self/fd/{handle}".encode()
            call(libc.mount(opened, bytes(staged[source]), None, ctypes.c_ulong(MS_BIND | MS_REC), None))
    finally:
        for handle in handles.values():
            os.close(handle)
    return [replace(mount, source=staged.get(mount.source, mount.source)) for mount in mounts]


def can_enter(folder: Path, top: Path) -> bool:
    """Whether a job that is shown `top` can get into a folder under it. If not, nothing there needs a cover."""
    return dropped_id() is None or all(
        _is_open(step) for step in (folder, *folder.parents) if step.is_relative_to(top)
    )


@functools.lru_cache(256)
def _reachable(folder: Path) -> bool:
    return _is_open(folder) and (folder == folder.parent or _reachable(folder.parent))


def _is_open(folder: Path) -> bool:
    status = folder.stat()
    if status.st_uid == UNASSIGNED_ID:
        return True
    return bool(status.st_mode & (stat.S_IXGRP if status.st_gid == UNASSIGNED_ID else stat.S_IXOTH))
