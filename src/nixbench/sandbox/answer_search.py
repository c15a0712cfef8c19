"""Find what holds answers by what it is, wherever it lies: tasks, results, sites, exports and packages of nixbench."""

import hashlib
import json
import os
import re
import subprocess
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from nixbench.files import SETTLING_NS, cache_dir, keep_in_cache

PACKAGE_FILE = re.compile(r"nixbench-\d.*\.(whl|tar\.gz|zip)")
SIGNS = (
    ("metadata.toml", "starter", "reference"),  # a task
    ("metadata.toml", "prompt.md", "tests"),  # what an evaluator sees of one
    ("task.toml", "environment/nixbench"),  # a task exported to Harbor
    ("result.json", "diff.patch"),  # a trial
    ("plan.json", "summary.json"),  # a study, which has its agent's command
    (".nixbench-site.json",),  # a site
    (".nixbench-site.journal",),  # one that is being built
    (".git/nixbench-env.sh",),  # a worktree that `start` or `answer lay-out` made
)
SEARCH = repr((SIGNS, PACKAGE_FILE.pattern))


def holds_answers(folder: str, names: Collection[str]) -> bool:
    """`names` are the folder's entries."""
    for parts in SIGNS:
        if parts[0].partition("/")[0] in names and all(os.path.lexists(f"{folder}/{part}") for part in parts):
            return True
    if "_data" in names and folder.endswith("/nixbench"):
        return True
    return "HEAD" in names and "objects" in names and _has_corpus(folder)


def _has_corpus(repository: str) -> bool:
    """For a clone of the project, which may be bare or have other files checked out."""
    argv = ["git", "--git-dir", repository, "cat-file", "-e", "HEAD:tasks/corpus.toml"]
    env = {"PATH": os.environ.get("PATH", os.defpath), "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    return not subprocess.run(
        argv, env=env, stdin=subprocess.DEVNULL, capture_output=True, check=False
    ).returncode


def find_answers(root: Path) -> list[Path]:
    """The folders and files to hide under `root`.

    What a large search found is kept in the user's cache, and stands while no folder under `root` has changed.
    """
    kept = cache_dir() / "searches" / hashlib.sha256(os.fsencode(root) + SEARCH.encode()).hexdigest()
    with suppress(OSError, ValueError):
        folders, times, found = json.loads(kept.read_bytes())
        if [os.stat(folder).st_ctime_ns for folder in folders] == times:  # noqa: PTH116
            return list(map(Path, found))
    began, changed, found = time.time_ns(), dict[str, int](), list[str]()
    _search(str(root), changed, found)
    if len(changed) > 100 and max(changed.values()) < began - SETTLING_NS:
        keep_in_cache(kept, json.dumps([list(changed), list(changed.values()), found]).encode())
    return list(map(Path, found))


def _search(root: str, changed: dict[str, int], found: list[str]) -> None:
    pending = [root]
    while pending:
        folder = pending.pop()
        with suppress(OSError), os.scandir(folder) as listing:
            changed[folder] = os.stat(folder).st_ctime_ns  # noqa: PTH116
            entries = {entry.name: entry for entry in listing}
            if holds_answers(folder, entries):
                found.append(folder)
                continue
            for name, entry in entries.items():
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
                elif name.startswith("nixbench-") and PACKAGE_FILE.fullmatch(name) and not entry.is_symlink():
                    found.append(entry.path)
