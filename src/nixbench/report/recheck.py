"""Hold each trial's own file against the copy in its run's summary, which is what reports count.

Opening every file is most of the cost of a large report. So the sizes and times of a run that was found whole are
remembered in the user's cache, and it is opened again when any of them changes.
"""

import functools
import hashlib
import os
import time
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from nixbench.errors import InputError
from nixbench.files import SETTLING_NS, cache_dir, keep_in_cache
from nixbench.report.runs import Run, Trial
from nixbench.results.store import decode
from nixbench.text import first_few

COUNTED = "the copy in summary.json is counted"


def read_trials(folder: Path, task_ids: Iterable[str]) -> tuple[list[Trial], list[str]]:
    """Those of a run's trials that are there, and what is wrong with the ones that can't be read."""
    trials, problems = [], []
    for task_id in task_ids:
        try:
            trials.append(decode(f"{folder}/{task_id}/result.json", Trial))
        except InputError as error:
            problems += [str(error)] if (folder / task_id).is_dir() else []
    return trials, problems


def recheck(results: Path, runs: Sequence[Run]) -> list[str]:
    """A line for each file of a complete run that is missing, damaged or different."""
    memory = cache_dir() / "rechecked" / hashlib.sha256(os.fsencode(results.absolute())).hexdigest()
    known, whole, problems = set[bytes](), set[bytes](), list[str]()
    with suppress(OSError):
        known = set(memory.read_bytes().split())
    for run in runs:
        if run.complete and not run.foreign:
            stamp = _stamp(run)
            found = [] if stamp in known else list(_problems(run))
            problems += found
            whole |= {stamp} if stamp and not found else set()
    if whole != known:
        keep_in_cache(memory, b"\n".join(whole))
    return problems


def _stamp(run: Run) -> bytes | None:
    """Changes whenever one of the run's records does. None if one is missing, or very new."""
    try:
        folder = os.open(run.path, os.O_RDONLY | os.O_DIRECTORY)
        try:
            files = [os.stat(name, dir_fd=folder) for name in _records(*run.planned)]
        finally:
            os.close(folder)
    except OSError:
        return None
    changed = [file.st_ctime_ns for file in files]
    if max(changed) > time.time_ns() - SETTLING_NS:
        return None
    return hashlib.sha256(array("q", changed + [file.st_size for file in files])).hexdigest().encode()


@functools.lru_cache(16)
def _records(*task_ids: str) -> list[bytes]:
    return [b"summary.json", *(f"{task_id}/result.json".encode() for task_id in task_ids)]


def _problems(run: Run) -> Iterator[str]:
    _, folders, _ = next(os.walk(run.path), ("", [], []))
    if gone := [name for name in run.planned if name not in folders]:
        yield f"{run.path}: has no folder for {first_few(gone)}; {COUNTED}"
    trials, damaged = read_trials(run.path, (name for name in run.planned if name not in gone))
    yield from (f"{problem}; skipped, and {COUNTED}" for problem in damaged)
    for trial in trials:
        if trial != run.trials.get(trial.task_id):
            yield f"{run.path / trial.task_id / 'result.json'}: differs from its run's summary; {COUNTED}"
