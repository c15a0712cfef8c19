"""What the benchmarks share."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from nixbench.toolchain import find_toolchain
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


def within(name, value, most, unit=""):
    """Print a figure beside its target, and say whether it meets it."""
    print(f"{name}: {value:,.2f}{unit} (at most {most:g}{unit}){'' if value <= most else '  MISSED'}")
    return value <= most
