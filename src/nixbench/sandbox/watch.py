"""Follow a running job: copy its output, and end it at its deadline or at a limit."""

import os
import re
import selectors
import stat
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from nixbench.sandbox.job import MAX_DEPTH, MIB, Breach, Exit, Job, Limits
from nixbench.sandbox.log import CHUNK, CappedLog

TICK_SECONDS = 0.2
TICKS_PER_TREE_WALK = 5
FIELD = re.compile(rb"^(Threads|RssAnon|RssShmem|VmSwap|Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)", re.MULTILINE)


def follow(
    job: Job, process: subprocess.Popen[bytes], measure: Callable[[], Breach | None], kill: Callable[[], None]
) -> Exit:
    """`process` must hold its output open until the job's last process has ended."""
    assert process.stdout is not None
    output = process.stdout.fileno()
    start = time.monotonic()
    deadline, next_look, looks = start + job.timeout_seconds, start + TICK_SECONDS, 0
    breach: Breach | None = None
    timed_out = stopped = False
    with (
        CappedLog(job.log, job.limits.log_mib * MIB, job.secrets) as log,
        selectors.PollSelector() as selector,
    ):
        selector.register(output, selectors.EVENT_READ)
        while not (timed_out or stopped or breach):
            if selector.select(min(next_look, deadline) - time.monotonic()):
                if not (chunk := os.read(output, CHUNK)):
                    break
                log.write(chunk)
            now = time.monotonic()
            timed_out = now >= deadline
            if now >= next_look:
                looks += 1
                stopped, breach = job.stop.is_set(), measure()
                if not breach and looks % TICKS_PER_TREE_WALK == 0:
                    breach = measure_tree(job.workdir.source, job.limits)
                next_look = time.monotonic() + TICK_SECONDS
        else:
            kill()
            while selector.select(5) and (chunk := os.read(output, CHUNK)):
                log.write(chunk)
    return Exit(process.wait(), time.monotonic() - start, timed_out, stopped, breach)


def measure_tree(tree: Path, limits: Limits) -> Breach | None:
    """Whether a tree that is being written has outgrown its limits. Follows no link."""
    size = count = 0
    with suppress(OSError):
        for folder, folders, files, descriptor in os.fwalk(tree):
            if len(Path(folder).parts) - len(tree.parts) > MAX_DEPTH:
                return "worktree-depth"
            count += len(folders) + len(files)
            # Git keeps a second copy of what is added, so the live bound is looser than the one on freezing.
            if count > 3 * limits.worktree_files:
                return "worktree-files"
            for name in files:
                with suppress(OSError):
                    status = os.stat(name, dir_fd=descriptor, follow_symlinks=False)
                    size += status.st_size if stat.S_ISREG(status.st_mode) else 0
            if size > 3 * limits.worktree_mib * MIB:
                return "worktree-size"
    return None


def measure_namespace(pid: int, limits: Limits) -> Breach | None:
    """Whether the sandbox whose first process is `pid` is past its memory or process limit."""
    # Plain strings: with many jobs at once, this is most of what the harness does.
    root = f"/proc/{pid}/root"
    try:
        members = [f"{root}/proc/{name}" for name in os.listdir(f"{root}/proc") if name.isdigit()]  # noqa: PTH208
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
