"""Which runs this machine has verified.

The record lies in the user's cache, under a digest of the run's files, and never among the results. So nothing that
a submitter sends can claim it, and any change to a run undoes it.
"""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from nixbench.files import cache_dir, entries_under, write_whole
from nixbench.report.rows import Rounds
from nixbench.report.runs import Run
from nixbench.results.store import ATTEMPTS, file_digest

VERIFIED = "verified"
"""The mark of a row whose runs the site's own host has verified."""
KEPT_TREE = re.compile(rf"({ATTEMPTS}/[^/]+/[^/]+|(?!{ATTEMPTS}/)[^/]+)/workdir")


def is_kept_tree(name: str) -> bool:
    """For a name in a run's folder. `--keep-workdir` puts an agent's files there, which nothing reads or publishes."""
    return KEPT_TREE.fullmatch(name) is not None


def fingerprint(run: Path) -> str:
    digest = hashlib.sha256()
    for name, entry in entries_under(run, is_kept_tree):
        if not entry.is_dir(follow_symlinks=False):
            content = file_digest(Path(entry.path)) if entry.is_file(follow_symlinks=False) else "special"
            digest.update(os.fsencode(f"{name}\0{content}\0"))
    return digest.hexdigest()


def verified_home() -> Path:
    return cache_dir() / "verified"


def _home(run: Path) -> Path:
    return verified_home() / hashlib.sha256(os.fsencode(run.name)).hexdigest()[:32]


def note_verified(run: Path, files: str, task_ids: Iterable[str]) -> None:
    """`files` is its fingerprint from before it was read. `task_ids` are the trials that were graded again."""
    _home(run).mkdir(parents=True, exist_ok=True)
    write_whole(_home(run) / files, "\n".join(task_ids).encode())


def forget_verified(run: Path, files: str) -> None:
    (_home(run) / files).unlink(missing_ok=True)


def verified_trials(run: Path) -> set[str] | None:
    """None if the run, as it is now, has not been verified."""
    with suppress(OSError):
        if _home(run).is_dir():
            return set((_home(run) / fingerprint(run)).read_text().split())
    return None


class VerifiedRuns:
    """Reads each run once."""

    def __init__(self) -> None:
        self._known: dict[Path, set[str] | None] = {}

    def cover(self, runs: Iterable[Run], rounds: Rounds) -> bool:
        """Whether a row with these runs is verified: all its runs are, and every trial that counts was graded here."""
        return (
            rounds.count > 0
            and all(
                self._of(each) is not None and not each.missing_siblings
                for run in runs
                for each in (run, *run.earlier)
            )
            and all(name in (self._of(run) or ()) for name in rounds.verdicts for run in rounds.runs_of(name))
        )

    def _of(self, run: Run) -> set[str] | None:
        if run.path not in self._known:
            self._known[run.path] = verified_trials(run.path)
        return self._known[run.path]
