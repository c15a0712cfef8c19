"""The system calls that Python 3.11 has no function for."""

import ctypes
import os
import signal
import struct
from pathlib import Path

NEWNS, NEWCGROUP, NEWUTS, NEWIPC = 0x20000, 0x2000000, 0x4000000, 0x8000000
NEWUSER, NEWPID, NEWNET = 0x10000000, 0x20000000, 0x40000000
RDONLY, NOSUID, NODEV, NOEXEC, BIND, REC, PRIVATE = 1, 2, 4, 8, 0x1000, 0x4000, 0x40000
# The rig runs on x86-64 alone.
SYS_PIVOT_ROOT, SYS_MOUNT_SETATTR = 155, 442
AT_FDCWD, AT_RECURSIVE, MNT_DETACH, PR_SET_PDEATHSIG = -100, 0x8000, 2, 1
LIBC = ctypes.CDLL(None, use_errno=True)


def _call(what: str, name: str, *arguments: int | bytes | None) -> None:
    wide = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    if getattr(LIBC, name)(*wide) == -1:
        raise OSError(ctypes.get_errno(), f"{what}: {os.strerror(ctypes.get_errno())}")


def unshare(namespaces: int) -> None:
    _call("making namespaces", "unshare", namespaces)


def mount(kind: str, target: Path, options: str = "", flags: int = NOSUID | NODEV) -> None:
    target.mkdir(parents=True, exist_ok=True)
    name = kind.encode()
    _call(f"mounting {kind}", "mount", name, bytes(target), name, flags, options.encode())


def bind(source: Path, target: Path, *, writable: bool = False) -> None:
    """`target` must exist."""
    _call(f"binding {target}", "mount", bytes(source), bytes(target), None, BIND | REC, None)
    if not writable:
        change = struct.pack("4Q", RDONLY | NOSUID, 0, 0, 0)
        arguments = (AT_FDCWD, bytes(target), AT_RECURSIVE, change, len(change))
        _call(f"making {target} read-only", "syscall", SYS_MOUNT_SETATTR, *arguments)


def keep_mounts_private() -> None:
    _call("making mounts private", "mount", None, b"/", None, REC | PRIVATE, None)


def become_root_folder(folder: Path) -> None:
    """Make a mount the root, and drop all that is outside it."""
    os.chdir(folder)
    _call("changing the root", "syscall", SYS_PIVOT_ROOT, b".", b".")
    _call("dropping the old root", "umount2", b".", MNT_DETACH)
    os.chdir("/")


def become_root_user() -> None:
    os.setgroups([])
    os.setresgid(0, 0, 0)
    os.setresuid(0, 0, 0)


def die_with_parent() -> None:
    _call("following the parent", "prctl", PR_SET_PDEATHSIG, signal.SIGKILL.value, 0, 0, 0)


def remove_cgroup(cgroup: Path) -> None:
    """With those below it. None may hold a process."""
    for folder, _, _ in os.walk(cgroup, topdown=False):
        Path(folder).rmdir()
