"""What a trial left behind. Any of it may be missing, damaged or huge, and a folder from elsewhere may hold links."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import msgspec

from nixbench.results.identity import AgentConfig
from nixbench.results.records import TrialResult
from nixbench.results.store import ATTEMPTS
from nixbench.site.scrub import Scrubber

MOST_LOG_BYTES = 2**16
MOST_DIFF_BYTES = 2**17
MOST_RECORD_BYTES = 2**25
MOST_ATTEMPTS = 20
FILES = ("result.json", "agent.log", "check.log", "diff.patch", "trajectory.json")
_RESULT = msgspec.json.Decoder(TrialResult)


@dataclass(frozen=True)
class Excerpt:
    head: str
    tail: str = ""
    left_out: int = 0
    """Bytes between the two."""


def holds_answers(config: AgentConfig) -> bool:
    """These agents apply a task's reference or one of its answers, so their diffs and logs are just that."""
    return config.harness == "reference" or (config.harness == "replay" and config.command != "idle")


@contextmanager
def open_plain(path: Path) -> Iterator[BinaryIO | None]:
    """None for anything but a regular file that can be read."""
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except OSError:
        yield None
        return
    try:
        regular = stat.S_ISREG(os.fstat(descriptor).st_mode)
        with open(descriptor, "rb", closefd=False) if regular else nullcontext() as file:
            yield file
    finally:
        os.close(descriptor)


def _read(path: Path, most: int) -> tuple[bytes, bytes, int] | None:
    with open_plain(path) as file:
        if not file:
            return None
        if (size := os.fstat(file.fileno()).st_size) <= most:
            return file.read(size), b"", size
        return file.read(most // 2), os.pread(file.fileno(), most // 2, size - most // 2), size


def read_whole(path: Path) -> str | None:
    found = _read(path, MOST_RECORD_BYTES)
    return found[0].decode("utf-8-sig", "replace") if found and not found[1] else None


def read_excerpt(path: Path, most: int, clean: Callable[[str], str]) -> Excerpt | None:
    if not (found := _read(path, most)):
        return None
    head, tail, size = found
    if tail:
        # Half a secret would get past the scrubber, so a cut never leaves half a line or word.
        head = head.rpartition(b"\n")[0] or head.rpartition(b" ")[0]
        tail = tail.partition(b"\n")[2] or tail.partition(b" ")[2]
    texts = (clean(part.decode(errors="replace")) for part in (head, tail))
    return Excerpt(next(texts), next(texts), size - len(head) - len(tail))


def read_log(path: Path, scrub: Scrubber) -> Excerpt | None:
    def clean(text: str) -> str:
        # A progress bar redraws its line; a terminal would show the last state.
        lines = (line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
        return scrub.text("\n".join(lines))

    return read_excerpt(path, MOST_LOG_BYTES, clean)


def read_result(folder: Path) -> TrialResult | None:
    try:
        return _RESULT.decode(read_whole(folder / "result.json") or "")
    except (msgspec.DecodeError, RecursionError):
        return None


def earlier_attempts(run: Path, task_id: str) -> list[TrialResult]:
    folders = (run / ATTEMPTS / task_id).glob("*") if (run / ATTEMPTS).is_dir() else ()
    results = sorted(filter(None, map(read_result, folders)), key=lambda result: result.attempt)
    return results[-MOST_ATTEMPTS:]


def public_reason(result: TrialResult, *, evaluator_logs: bool) -> str:
    """Why a score file is invalid can quote the file."""
    hidden = not evaluator_logs and re.match(r"the score file is invalid", result.reason)
    return hidden[0] if hidden else result.reason


def stamps(folder: Path) -> list[object]:
    """Changes whenever a trial's files do."""
    try:
        with os.scandir(folder) as entries:
            found = [(e.name, e.stat(follow_symlinks=False)) for e in entries if e.name in FILES]
    except OSError:
        return []
    return [(name, status.st_mtime_ns, status.st_size) for name, status in sorted(found)]
