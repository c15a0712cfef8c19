"""Follow a running job: copy its output, and end it at its deadline or at a limit."""

import os
import re
import selectors
import stat
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nixbench.files import LEAST_ROOM, free_bytes
from nixbench.sandbox.clock import JobClock
from nixbench.sandbox.job import DISK_FULL, MAX_DEPTH, MIB, SUSPENDED, TOO_BUSY, Breach, Exit, Job, Limits
from nixbench.sandbox.log import CHUNK, CappedLog

TICK_SECONDS = 0.2
TICKS_PER_TREE_WALK = 5
SHORTEST_WAIT = 0.02
MOST_STARVED = 20
"""In time limits. A job that has waited longer for a processor is given up."""
FIELD = re.compile(rb"^(Threads|RssAnon|RssShmem|VmSwap|Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)", re.MULTILINE)


@dataclass(frozen=True)
class Processes:
    """How a sandbox finds, measures and ends a job's processes."""

    folders: Callable[[], list[str]]
    """Each one's folder in /proc."""
    measure: Callable[[], Breach | None]
    kill: Callable[[], None]


def follow(job: Job, process: subprocess.Popen[bytes], processes: Processes) -> Exit:
    """`process` must hold its output open until the job's last process has ended."""
    assert process.stdout is not None
    output, limit = process.stdout.fileno(), job.timeout_seconds
    clock, disk, next_look, looks = (
        JobClock(processes.folders),
        _DiskWatch(job.workdir.source),
        TICK_SECONDS,
        0,
    )
    breach: Breach | None = None
    timed_out = stopped = too_busy = False
    with (
        CappedLog(job.log, job.limits.log_mib * MIB, job.secrets) as log,
        selectors.PollSelector() as selector,
    ):
        selector.register(output, selectors.EVENT_READ)
        while not (timed_out or stopped or breach or too_busy):
            ready = selector.select(min(next_look - clock.passed, max(limit - clock.own, SHORTEST_WAIT)))
            clock.look()
            if ready:
                if not (chunk := os.read(output, CHUNK)):
                    break
                log.write(chunk)
            if clock.own >= limit:
                clock.sample()
                timed_out = clock.own >= limit
            if clock.passed >= next_look:
                looks += 1
                stopped, breach = job.stop.is_set(), processes.measure()
                disk.look(processes.folders)
                if not breach and looks % TICKS_PER_TREE_WALK == 0:
                    clock.sample()
                    too_busy = clock.starved > MOST_STARVED * limit
                    breach = measure_tree(job.workdir.source, job.limits, processes.folders())
                next_look = clock.passed + TICK_SECONDS
        else:
            processes.kill()
            while selector.select(5) and (chunk := os.read(output, CHUNK)):
                log.write(chunk)
    disk.look(list)
    late = not timed_out and clock.own + clock.suspended > limit and clock.suspended
    return Exit(
        process.wait(),
        clock.own,
        timed_out,
        stopped,
        breach,
        disturbance=TOO_BUSY
        if too_busy
        else DISK_FULL
        if disk.filled_by_others
        else SUSPENDED
        if late
        else None,
        held_up=clock.own < clock.passed * 3 / 4,
    )


class _DiskWatch:
    def __init__(self, tree: Path) -> None:
        self._tree, self._free_at_start = tree, free_bytes(tree)
        self.filled_by_others = self._free_at_start < LEAST_ROOM
        self._filled = self.filled_by_others

    def look(self, folders: Callable[[], list[str]]) -> None:
        # The folder above, since a job with no sandbox can remove its own.
        if not self._filled and free_bytes(self._tree.parent) < LEAST_ROOM:
            self._filled = True
            # A job that fills the disk itself must not earn a second try by it.
            own = sum(size for size, _ in _contents(self._tree)) + _deleted_bytes(self._tree, folders())
            self.filled_by_others = own < self._free_at_start / 2


def measure_tree(tree: Path, limits: Limits, processes: Iterable[str]) -> Breach | None:
    """Whether a tree that is being written has outgrown its limits."""
    total = _deleted_bytes(tree, processes)
    # Git keeps a second copy of what is added, so the live bounds are looser than those on freezing.
    for count, (size, depth) in enumerate(_contents(tree)):
        total += size
        if depth > MAX_DEPTH:
            return "worktree-depth"
        if count > 3 * limits.worktree_files:
            return "worktree-files"
        if total > 3 * limits.worktree_mib * MIB:
            return "worktree-size"
    return None


def _contents(tree: Path) -> Iterator[tuple[int, int]]:
    """The size and the depth of the tree itself and of each entry. Follows no link."""
    yield 0, 0
    with suppress(OSError):
        for folder, folders, files, descriptor in os.fwalk(tree):
            depth = len(Path(folder).parts) - len(tree.parts)
            for name in (*folders, *files):
                with suppress(OSError):
                    status = os.stat(name, dir_fd=descriptor, follow_symlinks=False)
                    yield status.st_size if stat.S_ISREG(status.st_mode) else 0, depth
                    # Root can look into any folder. Another user's job could hide a tree by locking it.
                    if stat.S_ISDIR(status.st_mode) and status.st_mode & 0o500 != 0o500 and os.geteuid():
                        _unlock(name, descriptor, status.st_mode)


def _unlock(name: str, parent: int, mode: int) -> None:
    """Through a descriptor, since the job may put a link in the folder's place at any moment."""
    if hasattr(os, "O_PATH"):
        handle = os.open(name, os.O_PATH | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent)
        try:
            Path(f"/proc/self/fd/{handle}").chmod(stat.S_IMODE(mode) | 0o500)
        finally:
            os.close(handle)


def _deleted_bytes(tree: Path, processes: Iterable[str]) -> int:
    """What the processes hold open on the tree's disk, and no folder shows."""
    sizes = {}
    for process in processes:
        with suppress(OSError):
            device = tree.stat().st_dev
            for number in os.listdir(f"{process}/fd"):  # noqa: PTH208
                with suppress(OSError):
                    status = os.stat(f"{process}/fd/{number}")  # noqa: PTH116
                    if status.st_dev == device and not status.st_nlink:
                        sizes[status.st_ino] = status.st_size
    return sum(sizes.values())


def namespace_members(pid: int) -> list[str]:
    """The folder in /proc of each process of the sandbox whose first is `pid`."""
    # Plain strings: with many jobs at once, this is most of what the harness does.
    root = f"/proc/{pid}/root/proc"
    try:
        return [f"{root}/{name}" for name in os.listdir(root) if name.isdigit()]  # noqa: PTH208
    except OSError:
        return []


def measure_namespace(pid: int, limits: Limits) -> Breach | None:
    """Whether the sandbox whose first process is `pid` is past its memory or process limit."""
    root, members = f"/proc/{pid}/root", namespace_members(pid)
    try:
        # Files in the sandbox's own file systems, its Nix store among them, are memory too.
        files = sum((fs.f_blocks - fs.f_bfree) * fs.f_frsize for fs in map(os.statvfs, (root, f"{root}/dev")))
    except OSError:
        return None
    if len(members) > limits.processes:
        return "processes"
    statuses = [_fields(f"{member}/status") for member in members]
    if sum(status.get("Threads", 0) for status in statuses) > limits.processes:
        return "processes"
    room = (limits.memory_mib * MIB - files) // 1024
    rough = [sum(status.get(key, 0) for key in ("RssAnon", "RssShmem", "VmSwap")) for status in statuses]
    if sum(rough) <= room:
        return None
    # Forked processes share pages. Counting each page once is slow, so it is done only to confirm.
    exact = 0
    for member, guess in zip(members, rough, strict=True):
        shares = _fields(f"{member}/smaps_rollup")
        exact += (
            sum(shares[key] for key in ("Pss_Anon", "Pss_Shmem", "SwapPss"))
            if "Pss_Anon" in shares
            else guess
        )
    return "memory" if exact > room else None


def _fields(path: str) -> dict[str, int]:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return {name.decode(): int(value) for name, value in FIELD.findall(file.read(2**14))}
    except OSError:
        return {}
