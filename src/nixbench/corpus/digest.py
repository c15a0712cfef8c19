"""Digests of folders, problems and boards, and the harness's files that a task's digest covers."""

import hashlib
import json
import os
from collections.abc import Collection, Iterable
from pathlib import Path

from nixbench.corpus.task import Task
from nixbench.corpus.trees import Entries, is_executable, read_files, walk
from nixbench.errors import InputError
from nixbench.files import PACKAGE, read_text

GRADING_MODULES = {
    f"nixbench.{name.replace('/', '.')}": PACKAGE / f"{name}.py"
    for name in (
        *(
            "trial/trial",
            "trial/verdict",
            "trial/grading",
            "trial/freeze",
            "trial/check",
            "trial/evaluator",
            "trial/baseline",
        ),
        *("trial/score", "trial/prepared", "trial/workshop", "sandbox/base"),
    )
}
"""The harness's modules in which a change can change a verdict."""
RIG_FILES = (
    *("rig/inside", "kit/rig", "trial/rigged.py"),
    *("rig/programs/amd64.lock", "rig/programs/unpack.py", "rig/programs/relocation.toml"),
)
"""What can change a verdict on the rig, besides."""
NIX_SETTINGS = PACKAGE / "sandbox/etc/nix/nix.conf"


def combine(parts: Iterable[object]) -> str:
    return hashlib.sha256(json.dumps(list(parts)).encode()).hexdigest()


def tree_digest(root: Path, skip: Collection[str] = (), unread: Collection[str] = ()) -> str:
    """`skip` names entries at the top to leave out, and `unread` the files whose content is left out."""
    return entries_digest(walk(root, skip), unread)


def entries_digest(entries: Entries, unread: Collection[str] = ()) -> str:
    """Names, contents, links and the executable bit: what both git and a wheel keep."""
    parts: list[object] = []
    for name, entry in entries:
        if entry.is_symlink():
            parts.append((name, "link", os.readlink(entry.path)))  # noqa: PTH115
        elif name in unread:
            parts.append((name, is_executable(entry)))
        elif entry.is_file():
            try:
                with open(entry.path, "rb", buffering=0) as file:  # noqa: PTH123
                    parts.append(
                        (name, is_executable(entry), hashlib.file_digest(file, "sha256").hexdigest())
                    )
            except OSError as error:
                raise InputError(f"{entry.path}: {error.strerror}; make it readable") from None
    return combine(parts)


def rig_files() -> dict[str, bytes]:
    found = {name: (PACKAGE / name).read_bytes() for name in RIG_FILES if (PACKAGE / name).is_file()}
    for folder in (name for name in RIG_FILES if name not in found):
        found |= {f"{folder}/{name}": content for name, content in read_files(PACKAGE / folder).items()}
    return found


def problem_digest(task: Task) -> str:
    """What the agent is given. A kept tree can be graded again only while this is unchanged."""
    return combine([task.prompt, tree_digest(task.starter), *history_digest(task)])


def history_digest(task: Task) -> list[str]:
    """Nothing for a task with no history. Git packs the same commits in many ways, so their id stands for them."""
    return [read_text(task.history / "HEAD").strip()] if task.history else []


def corpus_digest(task_digests: Iterable[str]) -> str:
    return combine(sorted(task_digests))
