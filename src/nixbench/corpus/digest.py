"""Digests of whatever can change a verdict."""

import functools
import hashlib
import json
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from nixbench.corpus.task import Task
from nixbench.corpus.trees import is_executable, walk
from nixbench.errors import InputError
from nixbench.files import KIT, STAND_INS, read_text


def combine(parts: Iterable[object]) -> str:
    return hashlib.sha256(json.dumps(list(parts)).encode()).hexdigest()


def tree_digest(root: Path, skip: Collection[str] = ()) -> str:
    """Names, contents, links and the executable bit: what both git and a wheel keep."""
    parts: list[object] = []
    for name, entry in walk(root, skip):
        if entry.is_symlink():
            parts.append((name, "link", os.readlink(entry.path)))  # noqa: PTH115
        elif entry.is_file():
            try:
                with open(entry.path, "rb", buffering=0) as file:  # noqa: PTH123
                    parts.append(
                        (name, is_executable(entry), hashlib.file_digest(file, "sha256").hexdigest())
                    )
            except OSError as error:
                raise InputError(f"{entry.path}: {error.strerror}; make it readable") from None
    return combine(parts)


@functools.cache
def _kit_digest(*, stand_ins: bool) -> str:
    return combine([tree_digest(KIT), stand_ins and tree_digest(STAND_INS)])


def task_digest(task: Task, source_hashes: Mapping[str, str]) -> str:
    """`source_hashes` has the NAR hash of each source that the task needs."""
    texts = ("metadata.toml", "prompt.md")
    return combine(
        [
            [read_text(task.path / name) for name in texts],
            tree_digest(task.path, skip=(*texts, "answers", "deprecation.toml")),
            _kit_digest(stand_ins=task.suite == "core"),
            sorted((name, source_hashes[name]) for name in task.sources),
        ]
    )


def problem_digest(task: Task) -> str:
    """What the agent is given. A kept tree can be graded again only while this is unchanged."""
    return combine([task.prompt, tree_digest(task.path / "starter")])


def corpus_digest(task_digests: Iterable[str]) -> str:
    return combine(sorted(task_digests))
