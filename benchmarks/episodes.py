"""A command in an episode beside a bare bubblewrap start, and the memory of 32 open episodes of core tasks."""

import itertools
import os
import sys
import time
from contextlib import ExitStack, suppress
from statistics import median

import psutil
from support import bare_bubblewrap, measure, within

from nixbench.api import Episode, load_tasks

OPEN, ROUNDS = 32, 300


def timed(episode):
    start = time.perf_counter()
    assert episode.run("true").code == 0
    return time.perf_counter() - start


def memory_mb():
    """Of this process and all under it, with shared pages counted once, and the files in the sandboxes' memory."""
    total, roots = 0, {}
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(psutil.Error, OSError):
            total += process.memory_full_info().pss
            root = f"/proc/{process.pid}/root"
            roots[os.stat(root).st_dev] = os.statvfs(root)  # noqa: PTH116
    del roots[os.stat("/").st_dev]  # noqa: PTH116
    assert len(roots) >= OPEN
    return (total + sum((fs.f_blocks - fs.f_bfree) * fs.f_frsize for fs in roots.values())) / 1e6


def main():
    tasks, bare = load_tasks(suite="core"), bare_bubblewrap()
    with ExitStack() as stack:
        first = stack.enter_context(Episode(tasks[0]))
        floors, commands = zip(*((measure(bare).seconds, timed(first)) for _ in range(ROUNDS)), strict=True)
        print(f"bubblewrap {1000 * median(floors):.1f} ms, a command {1000 * median(commands):.1f} ms")
        others = itertools.islice(itertools.cycle(tasks), 1, OPEN)
        for episode in (first, *(stack.enter_context(Episode(task)) for task in others)):
            assert episode.run("git status && nix-instantiate '<nixpkgs>' -A hello").code == 0
        memory = memory_mb()
    ratio = within("a command, in bubblewrap starts", median(commands) / median(floors), 2)
    return within(f"{OPEN} open episodes", memory, 1000, " MB") and ratio


if __name__ == "__main__":
    sys.exit(not main())
