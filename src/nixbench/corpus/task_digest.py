"""A task's digest. It changes when a verdict can, and not otherwise."""

import functools
import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress

from nixbench.corpus.digest import (
    GRADING_MODULES,
    NIX_SETTINGS,
    combine,
    entries_digest,
    history_digest,
    rig_files,
    tree_digest,
)
from nixbench.corpus.inputs import task_inputs
from nixbench.corpus.task import Task
from nixbench.files import KIT, PACKAGE, STAND_INS, cache_dir, keep_in_cache


def task_digest(task: Task, source_hashes: Mapping[str, str], unpinned_programs: str | None = None) -> str:
    """`source_hashes` has the NAR hash of each source that the task needs.

    `unpinned_programs` is the fingerprint of the rig's programs, if they are not those of the lock.
    """
    sources = sorted((name, source_hashes[name]) for name in task.sources)
    inputs = sorted(each.nar_hash for each in task_inputs(task))
    programs = [unpinned_programs] if unpinned_programs else []
    return combine([_grading_digest(task), sources, *programs, *inputs, *history_digest(task)])


def _grading_digest(task: Task) -> str:
    """Parsing the code takes ten times as long as hashing its bytes, so the user's cache leads from one to the other."""
    unseen = ("answers", "reference", *(["history"] if task.history else []))
    key = [entries_digest(task.entries(unseen)), _own_bytes(), task.rig and _rig_bytes()]
    kept = cache_dir() / "digests" / combine(key)
    with suppress(OSError, ValueError):
        if re.fullmatch(r"[0-9a-f]{64}", digest := kept.read_text()):
            return digest
    from nixbench.corpus.grading_inputs import grading_inputs

    digest = combine(grading_inputs(task))
    keep_in_cache(kept, digest.encode())
    return digest


@functools.cache
def _own_bytes() -> str:
    files = [
        hashlib.sha256(path.read_bytes()).hexdigest() for path in (*GRADING_MODULES.values(), NIX_SETTINGS)
    ]
    return combine([*files, *map(tree_digest, (KIT, STAND_INS, PACKAGE / "corpus"))])


@functools.cache
def _rig_bytes() -> str:
    return combine((name, hashlib.sha256(content).hexdigest()) for name, content in rig_files().items())
