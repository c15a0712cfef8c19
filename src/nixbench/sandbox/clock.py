"""A job's own time: the time that has passed, less what the machine took from it.

A busy machine takes time by leaving the job's threads waiting for a processor. A job whose own threads crowd each
other still gets a whole processor, and so loses nothing. A harness that is suspended takes all the time for which
it stood still, since the job's output and its gateway stand still with it.
"""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

SUSPENDED_SECONDS = 1.0
"""The harness looks five times a second, so it stood still if it hasn't looked for this long."""
TICKS = os.sysconf("SC_CLK_TCK")


class JobClock:
    def __init__(self, processes: Callable[[], Iterable[str]]) -> None:
        """`processes` gives the folder in /proc of each of the job's processes."""
        self._processes = processes
        self._start = self._looked = self._sampled = time.monotonic()
        self._cpu, self._worked = 0.0, time.thread_time()
        self._threads: dict[str, tuple[int, int]] = {}
        self.suspended = self.starved = 0.0

    @property
    def passed(self) -> float:
        return self._looked - self._start

    @property
    def own(self) -> float:
        return self.passed - self.suspended - self.starved

    def look(self) -> None:
        now, worked = time.monotonic(), time.thread_time()
        # Less its own work, which a job can add to, as by making a huge tree.
        if (gap := now - self._looked - (worked - self._worked)) > SUSPENDED_SECONDS:
            self.suspended += gap
            self._sampled += gap
        self._looked, self._worked = now, worked

    def sample(self) -> None:
        """Add the time that the job has waited for a processor since the last sample."""
        cpu, threads = _usage(self._processes())
        ran, waited = (
            sum(
                max(0, times[kind] - self._threads.get(name, (0, 0))[kind]) for name, times in threads.items()
            )
            / 1e9
            for kind in (0, 1)
        )
        used = max(cpu - self._cpu, ran)
        # Threads that have come and gone since then waited about as much for their time as those that are there.
        waited *= used / ran if ran else 1
        self.starved += max(0, min(waited, self._looked - self._sampled - used))
        self._cpu, self._threads, self._sampled = cpu, threads, self._looked


def _usage(processes: Iterable[str]) -> tuple[float, dict[str, tuple[int, int]]]:
    """Processor seconds, with those of ended children; and each thread's nanoseconds on a processor and waiting for one."""
    ticks, threads = 0, {}
    for process in processes:
        with suppress(OSError, ValueError):
            ticks += sum(map(int, _read(f"{process}/stat").rpartition(b")")[2].split()[11:15]))
            for thread in os.listdir(f"{process}/task"):  # noqa: PTH208
                ran, waited, _ = _read(f"{process}/task/{thread}/schedstat").split()
                threads[thread] = int(ran), int(waited)
    return ticks / TICKS, threads


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return file.read(1024)
