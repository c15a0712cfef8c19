"""Trials on this machine."""

from collections.abc import Sequence
from pathlib import Path

from nixbench.results.records import TrialResult
from nixbench.sandbox.job import Stop
from nixbench.study.schedule import Slot
from nixbench.trial.edit import Assignment, Editor
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.trial import run_trial
from nixbench.trial.workshop import Workshop


class LocalExecutor:
    def __init__(
        self, workshop: Workshop, editor: Editor, tasks: Sequence[PreparedTask], *, keep_workdir: bool
    ) -> None:
        self._workshop, self._editor, self._keep_workdir = workshop, editor, keep_workdir
        self._tasks = {prepared.task.id: prepared for prepared in tasks}

    def execute(self, slot: Slot, evidence: Path, stop: Stop) -> TrialResult:
        assignment = Assignment(self._tasks[slot.task_id], evidence, stop, self._keep_workdir)
        return run_trial(self._workshop, self._editor, assignment)
