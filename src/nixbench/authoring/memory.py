"""Gradings that need not be repeated while the task, the answer and Nix stay the same."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec

from nixbench.corpus.answers import Answer, load_reference
from nixbench.corpus.digest import combine, tree_digest
from nixbench.corpus.task import Task
from nixbench.files import cache_dir, write_whole
from nixbench.results.records import notes_in
from nixbench.trial.answer_tree import read_patch
from nixbench.trial.check import Verdict
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import Workshop


class Grading(msgspec.Struct, frozen=True):
    outcome: str
    reason: str
    score: float
    score_valid: bool
    criteria: dict[str, bool]
    notes: list[str]
    seconds: float
    unjudged: tuple[str, ...]

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        score, seconds = verdict.score, verdict.process.duration_seconds
        return cls(
            verdict.outcome,
            verdict.reason,
            score.points,
            score.valid,
            score.criteria,
            notes_in(score.detail),
            seconds,
            score.unjudged,
        )


class Memory:
    """Lies in the user's cache, which no sandbox can see."""

    def __init__(self, workshop: Workshop, purpose: str) -> None:
        self._folder = cache_dir() / purpose
        self._setting = (workshop.toolchain.nix_version, workshop.sandbox.isolation)

    def _path(self, prepared: PreparedTask, answer: Answer) -> Path:
        # `fails` counts, since a grading may stop at that criterion.
        content = (prepared.problem_digest, _recipe(prepared.task, answer), answer.fails)
        trees = {name: source.nar_hash for name, source in prepared.sources.items()}
        return self._folder / combine([prepared.digest, trees, content, self._setting])

    def recall(self, prepared: PreparedTask, answer: Answer) -> Grading | None:
        try:
            return msgspec.json.decode(self._path(prepared, answer).read_bytes(), type=Grading)
        except (OSError, msgspec.DecodeError):
            return None

    def keep(self, prepared: PreparedTask, answer: Answer, grading: Grading | None) -> None:
        """None forgets. A cache that can't be written only costs time."""
        with suppress(OSError):
            if grading is None:
                self._path(prepared, answer).unlink(missing_ok=True)
            else:
                self._folder.mkdir(parents=True, exist_ok=True)
                write_whole(self._path(prepared, answer), msgspec.json.encode(grading))


def _recipe(task: Task, answer: Answer) -> object:
    """Everything but the starter that the answer's tree is made from."""
    if answer.patch:
        reference = None if answer.on == "starter" else _recipe(task, load_reference(task))
        return (hashlib.sha256(read_patch(answer.patch)).hexdigest(), answer.on, reference)
    edits = {
        name: text if text is None else hashlib.sha256(text).hexdigest()
        for name, text in answer.edits.items()
    }
    return (answer.folder and tree_digest(answer.folder), answer.delete, edits)
