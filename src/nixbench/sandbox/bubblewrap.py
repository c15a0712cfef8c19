"""Jobs under bubblewrap: a non-root user, namespaces of their own, fixed paths and a private Nix store."""

import functools
import os
import platform
import re
import signal
import socket
import struct
import subprocess
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from nixbench.sandbox import cgroup, hiding
from nixbench.sandbox.account import as_dropped, can_enter, dropped_id, hand_over, within_reach
from nixbench.sandbox.base import OPT, Base, environment
from nixbench.sandbox.diagnosis import cannot_start
from nixbench.sandbox.job import HOME, MIB, Breach, Exit, Isolation, Job, Mount, View
from nixbench.sandbox.programs import SYSTEM, has_system_folders, in_system
from nixbench.sandbox.watch import Processes, follow, measure_namespace, namespace_members
from nixbench.toolchain import Toolchain

Covers = Mapping[Path, tuple[str | Path, ...]]
SEED = Path("/opt/agent/home")
NAMESPACES = (
    *("--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"),
    *("--uid", "1000", "--gid", "1000", "--hostname", "sandbox"),
    *("--as-pid-1", "--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"),
)
# Nix processes that start at once in a new store race to make `gcroots`, and the loser exits.
FOLDERS = ("/tmp", "/var/tmp", "/nix/store", "/nix/var/nix/gcroots", str(HOME))
# The kernel's limit lies a little above the job's, so that the watcher can see the job pass it.
BACKSTOP_MARGIN = 32


class Bubblewrap:
    isolation: Isolation = "bubblewrap"

    def __init__(self, toolchain: Toolchain, base: Base, hidden: frozenset[Path]) -> None:
        if toolchain.bwrap is None:
            raise cannot_start("")
        self._toolchain, self._bwrap, self._base, self._hidden = toolchain, toolchain.bwrap, base, hidden
        self._cgroups = cgroup.delegated()
        self._host_part = functools.cache(self._lay_out_host)

    def path(self, mount: Mount) -> Path:
        return mount.target

    def run(self, job: Job) -> Exit:
        with ExitStack() as stack:
            group = None
            if self._cgroups:
                group = stack.enter_context(cgroup.limited(self._cgroups, job.limits.memory_mib * MIB))
            channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            stack.enter_context(channel).setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
            # A thread for this job alone: it may get its own mount namespace, and bubblewrap dies with it.
            parent = stack.enter_context(ThreadPoolExecutor(1))
            with theirs:
                process = stack.enter_context(parent.submit(self._start, job, theirs).result())
            stack.callback(process.kill)
            first = _wait_until_ready(job, process, channel)

            def measure() -> Breach | None:
                return "memory" if group and group.ran_out() else measure_namespace(first, job.limits)

            def kill() -> None:
                with suppress(ProcessLookupError):
                    os.kill(first, signal.SIGKILL)

            if group:
                group.add(first)
            channel.send(b"\n")
            ended = follow(job, process, Processes(lambda: namespace_members(first), measure, kill))
            if group and group.ran_out():
                return replace(ended, breach="memory")
            with suppress(OSError):
                if channel.recv(64, socket.MSG_DONTWAIT) == b"processes\n":
                    return replace(ended, breach="processes")
            return ended

    def _start(self, job: Job, channel: socket.socket) -> subprocess.Popen[bytes]:
        mounts, links, covers = self._file_system(job)
        program = [str(self._bwrap)]
        unpacked = self._toolchain.unpacked
        if unpacked and self._toolchain.is_unpacked(self._bwrap):
            program = list(unpacked.argv("bwrap"))
        env = environment(OPT, HOME, job, "/usr/local/bin:/usr/bin:/bin")
        account = dropped_id()
        # Root's own bubblewrap may lie out of the dropped account's reach, like any other file.
        own = unpacked.root if unpacked and self._toolchain.is_unpacked(self._bwrap) else self._bwrap
        if account is not None:
            for mount in mounts:
                if mount.writable:
                    hand_over(mount.source)
            moved, *mounts = within_reach([Mount(own, own), *mounts])
            program = [word.replace(str(own), str(moved.source), 1) for word in program]
        steps = [(m.target, ("--bind" if m.writable else "--ro-bind", m.source, m.target)) for m in mounts]
        steps += [(link, ("--symlink", target, link)) for link, target in links.items()]
        argv: list[str | Path] = [
            *as_dropped(),
            *program,
            *NAMESPACES,
            *([] if job.open_network else ["--unshare-net"]),
        ]
        argv += [word for folder in FOLDERS for word in ("--dir", folder)]
        for _, step in sorted([*steps, *covers.items()], key=lambda s: len(s[0].parts)):
            argv += step
        limit = job.limits.processes
        argv += ["--chdir", job.workdir.target, "/bin/sh", OPT / "enter.sh", str(limit)]
        argv += [str(limit + BACKSTOP_MARGIN) if _counts_by_namespace() else ""]
        argv += [str(SEED) if job.home else "", str(job.source_store.target) if job.source_store else ""]
        argv += [" ".join(map(str, job.listeners)), *job.argv]
        change_to = None if as_dropped() else account
        process = subprocess.Popen(
            argv,
            stdin=channel.fileno(),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd="/",
            env={**env, **job.view.env, **job.env},
            start_new_session=True,
            user=change_to,
            group=change_to,
            extra_groups=None if change_to is None else [],
        )
        if account is not None and process.stdout:
            # Otherwise the job could not open /dev/stderr.
            os.fchown(process.stdout.fileno(), account, account)
        return process

    def _file_system(self, job: Job) -> tuple[list[Mount], dict[Path, Path], Covers]:
        """What to mount, the links to make, and how to cover what is hidden."""
        shown, links, covers = self._host_part(job.view.paths, tuple(job.view.links.items()))
        own = (
            self._base.opt,
            Mount(self._base.etc, Path("/etc")),
            *self._base.mounts,
            job.workdir,
            *job.mounts,
            *([job.source_store] if job.source_store else []),
            # Copied, so that what the agent writes at home counts as the sandbox's memory and not the host's disk.
            *([Mount(job.home.source, SEED)] if job.home else []),
        )
        return [*own, *shown], links, covers

    def _lay_out_host(
        self, needed: frozenset[Path], linked: tuple[tuple[Path, Path], ...]
    ) -> tuple[list[Mount], dict[Path, Path], Covers]:
        """The same for the host's own files, which most jobs have in common."""
        view = self._base.view | View(needed, dict(linked))
        paths = {p for p in view.paths if not in_system(p) and not any(map(p.is_relative_to, self._hidden))}
        links = {Path("/bin"): OPT / "stdenv", Path("/usr/bin"): OPT / "stdenv"}
        if has_system_folders():
            links = {folder: folder.readlink() for folder in SYSTEM if folder.is_symlink()}
            paths |= {p for p in (*SYSTEM, Path("/etc/alternatives")) if p.is_dir() and p not in links}
        shown = {path for path in paths if paths.isdisjoint(path.parents)}
        taken = shown | set(links)
        for link, target in sorted(view.links.items()):
            if link not in taken and taken.isdisjoint(link.parents):
                links[link] = target
                taken.add(link)
        covers = {
            cover
            for path in shown
            for cover in hiding.within(path, self._hidden)
            if can_enter(cover.parent, path)
        }
        if in_system(home := Path.home().resolve()) and len(home.parts) > 3 and home.is_dir():
            covers.add(home)
        covers = {cover for cover in covers if covers.isdisjoint(cover.parents)}
        steps = {c: ("--tmpfs", c) if c.is_dir() else ("--ro-bind", os.devnull, c) for c in covers}
        return [Mount(path, path) for path in sorted(shown)], links, steps


def _wait_until_ready(job: Job, process: subprocess.Popen[bytes], channel: socket.socket) -> int:
    """Take the listening sockets, and learn the host's id for the sandbox's first process."""
    room = socket.CMSG_SPACE(struct.calcsize("3i")) + socket.CMSG_SPACE(struct.calcsize("i"))
    while True:
        message, extras, _, _ = channel.recvmsg(64, room, socket.MSG_CMSG_CLOEXEC)
        if not message:
            raise cannot_start(process.communicate()[0].decode(errors="replace"))
        numbers = {kind: int(struct.unpack_from("i", data)[0]) for _, kind, data in extras}
        if message == b"ready\n":
            return numbers[socket.SCM_CREDENTIALS]
        job.listeners[int(message)](socket.socket(fileno=numbers[socket.SCM_RIGHTS]))


@functools.cache
def _counts_by_namespace() -> bool:
    """Before Linux 5.14 the process limit counted all of a user's processes, in any namespace."""
    return tuple(map(int, re.findall(r"\d+", platform.release())[:2])) >= (5, 14)
