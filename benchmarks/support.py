"""What the benchmarks share."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from nixbench.rig.privileges import cgroup_parent
from nixbench.toolchain import find_toolchain
from nixbench.trial.sources import Sources
from nixbench.trial.workshop import WorkshopSettings, open_workshop
from tests.support.bench import Bench


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    """Of the largest single process."""


def measure(argv, *, codes=(0,), **options):
    start = time.perf_counter()
    process = subprocess.Popen(argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in codes:
        sys.exit(f"{argv} exited {process.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def bare_bubblewrap():
    toolchain = find_toolchain()
    bwrap = toolchain.unpacked.argv("bwrap") if toolchain.is_unpacked(toolchain.bwrap) else [toolchain.bwrap]
    return [*bwrap, "--unshare-all", "--ro-bind", "/", "/", "true"]


@contextmanager
def bench():
    with tempfile.TemporaryDirectory() as folder:
        yield Bench(Path(folder))


def task_parser(about):
    """The flags of a benchmark of tasks on the real sources."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("tasks", nargs="*", metavar="TASK")
    parser.add_argument("--suite", choices=("nixpkgs", "fleet"), default="nixpkgs")
    parser.add_argument("--allow-unpinned", action="store_true")
    return parser


def workshop_of(arguments):
    return open_workshop(WorkshopSettings(sources=Sources(arguments.allow_unpinned)))


@contextmanager
def own_cgroup():
    """Gives a function for the CPU seconds that this process and all below it have spent."""
    (cgroup := cgroup_parent() / f"nixbench-benchmark-{os.getpid()}").mkdir()
    (cgroup / "cgroup.procs").write_text("0")
    try:
        yield lambda: int((cgroup / "cpu.stat").read_text().split()[1]) / 1e6
    finally:
        (cgroup.parent / "cgroup.procs").write_text("0")
        # A staging network answers `rig down` before its last process has ended.
        deadline = time.monotonic() + 60
        while "populated 1" in (cgroup / "cgroup.events").read_text() and time.monotonic() < deadline:
            time.sleep(0.1)
        cgroup.rmdir()


def within(name, value, most, unit=""):
    """Print a figure beside its target, and say whether it meets it."""
    print(f"{name}: {value:,.2f}{unit} (at most {most:g}{unit}){'' if value <= most else '  MISSED'}")
    return value <= most
