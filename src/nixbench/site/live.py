"""Keeps a served site up to date with its results."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from nixbench.errors import NixbenchError
from nixbench.site.build import NOTES


class Watcher:
    """Calls `build` when results have changed since it last did. Looking costs a few calls of `stat` a run."""

    def __init__(
        self, watched: Sequence[Path], build: Callable[[], object], say: Callable[[str], None]
    ) -> None:
        self._watched, self._build, self._say = watched, build, say
        self._lock = threading.Lock()
        self._seen = self._look()

    def refresh(self) -> None:
        with self._lock:
            seen, self._seen = self._seen, self._look()
            if seen != self._seen:
                try:
                    self._build()
                except (NixbenchError, OSError) as error:
                    self._say(f"The site could not be brought up to date: {error}")

    def _look(self) -> set[tuple[Path, int, int]]:
        found = set()
        for path in (path for top in self._watched for path in _telling(top, top=True)):
            with suppress(OSError):
                status = path.stat()
                found.add((path, status.st_mtime_ns, status.st_size))
        return found


def _telling(path: Path, *, top: bool = False) -> Iterator[Path]:
    """A trial arrives by a rename into its run's folder, so nothing below that need be looked at."""
    yield from (path, path / "summary.json", path / NOTES)
    if not os.path.lexists(path / "summary.json"):
        for name in next(os.walk(path), ("", [], []))[1]:
            if name != "studies" and name[0] != "." and (top or not (path / name).is_symlink()):
                yield from _telling(path / name)
