"""Whether a patch makes exactly one of the answers that come with its task."""

import functools
from pathlib import Path

from nixbench.corpus.answers import Answer, load_answers
from nixbench.corpus.digest import tree_digest
from nixbench.corpus.trees import read_files
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.answer_tree import lay_out_answer, read_patch
from nixbench.trial.git import PROMPT_FILE
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.source_store import adjust_locks


def added_lines(patch: bytes) -> set[bytes]:
    return {line[1:] for line in patch.splitlines() if line.startswith(b"+") and not line.startswith(b"+++ ")}


def _lines_in(folder: Path) -> set[bytes]:
    return {line for text in read_files(folder).values() if b"\0" not in text for line in text.splitlines()}


class ShippedAnswers:
    """Laying an answer out takes git, so that is done only for those whose every new line a patch has."""

    def __init__(self, prepared: PreparedTask, scratch: Path) -> None:
        self._prepared, self._scratch = prepared, scratch
        given = _lines_in(prepared.task.starter)
        answers = [answer for answer in load_answers(prepared.task).all if answer.kind != "starter"]
        self._answers = [(answer, self._lines_of(answer) - given) for answer in answers]
        self._digest = functools.cache(self._digest_of)

    def equal_to(self, tree: Path, added: set[bytes]) -> str | None:
        """The answer's name. `added` are the lines that the tree's patch adds."""
        likely = [place for place, (_, lines) in enumerate(self._answers) if lines <= added]
        digest = tree_digest(tree, skip=[PROMPT_FILE]) if likely else None
        return next(
            (self._answers[place][0].label for place in likely if self._digest(place) == digest), None
        )

    @staticmethod
    def _lines_of(answer: Answer) -> set[bytes]:
        if answer.patch:
            return added_lines(read_patch(answer.patch))
        return _lines_in(answer.folder) if answer.folder else set()

    def _digest_of(self, place: int) -> str:
        with scratch_folder(self._scratch) as tree:
            lay_out_answer(self._prepared.task, self._answers[place][0], self._prepared.sources, tree)
            adjust_locks(tree, self._prepared.sources)
            return tree_digest(tree, skip=[PROMPT_FILE])
