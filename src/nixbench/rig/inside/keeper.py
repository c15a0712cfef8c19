"""Starts a rig in namespaces, and clears up after it, even when the harness has been killed.

Standard input and output are the judge's connection. The harness holds the other end of a second socket, over
which it maps the ids, and whose closing ends the rig.
"""

import fcntl
import json
import os
import select
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from . import layout, linux

PREFIX = "nixbench-rig-"
MAX_CGROUPS, MAX_DEPTH = 4096, 14


def main(text: str) -> int:
    settings = json.loads(text)
    harness = socket.socket(fileno=settings["harness"])
    harness.set_inheritable(False)
    with ExitStack() as locks:
        cgroups = _claim_cgroups(Path(settings["cgroups"]), locks)
        try:
            # Only from inside the rig's user namespace can an ordinary user remove what the hosts have made.
            os.waitpid(_fork(lambda: _keep(settings, harness, cgroups)), 0)
        finally:
            _remove(cgroups)
    return 0


def _fork(work: Callable[[], None]) -> int:
    if child := os.fork():
        return child
    try:
        work()
    except OSError as error:
        print(error.strerror if error.filename is None else error, file=sys.stderr, flush=True)
    finally:
        os._exit(0)


def _keep(settings: dict[str, Any], harness: socket.socket, cgroups: list[Path]) -> None:
    linux.unshare(linux.NEWUSER)
    harness.send(json.dumps([os.getpid(), str(cgroups[0])]).encode())
    if not harness.recv(1):
        return
    linux.unshare(linux.NEWPID)
    first = _fork(lambda: _become_rig(settings, cgroups[0]))
    try:
        harness.send(str(first).encode())
        select.select([harness.fileno(), os.pidfd_open(first)], [], [])
    finally:
        # The kernel ends all of a namespace's processes with its first, and this waits for the last.
        os.kill(first, signal.SIGKILL)
        os.waitpid(first, 0)
        _remove(cgroups)


def _become_rig(settings: dict[str, Any], cgroup: Path) -> None:
    (cgroup / "cgroup.procs").write_text("0")
    Path("/proc/self/oom_score_adj").write_text("1000")
    linux.unshare(linux.NEWNS | linux.NEWNET | linux.NEWIPC | linux.NEWUTS | linux.NEWCGROUP)
    linux.keep_mounts_private()
    sources = layout.open_sources(Path(settings["programs"]), Path(__file__).parent, settings["trees"])
    linux.become_root_user()
    linux.die_with_parent()
    layout.lay_out_rig(Path("/tmp"), sources, settings["memory_mib"])
    linux.become_root_folder(Path("/tmp"))
    layout.start_server(patience=1, processes=settings["processes"])


def _claim_cgroups(parent: Path, locks: ExitStack) -> list[Path]:
    """A new cgroup, then any left by a keeper that was killed. Each is locked for as long as its keeper lives."""
    own = parent / (PREFIX + os.urandom(6).hex())
    with _locked(parent, wait=True):
        own.mkdir()
        claimed = []
        for cgroup in (own, *parent.glob(f"{PREFIX}*")):
            with suppress(OSError):
                locks.enter_context(_locked(cgroup, wait=False))
                claimed.append(cgroup)
    (own / "cgroup.max.descendants").write_text(str(MAX_CGROUPS))
    (own / "cgroup.max.depth").write_text(str(MAX_DEPTH))
    return claimed


def _remove(cgroups: list[Path]) -> None:
    for cgroup in cgroups:
        with suppress(OSError):
            linux.remove_cgroup(cgroup)


@contextmanager
def _locked(folder: Path, *, wait: bool) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
    finally:
        os.close(descriptor)
