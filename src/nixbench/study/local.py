"""Trials on this machine."""

from collections.abc import Sequence
from dataclasses import dataclass

from nixbench.corpus.task import Task
from nixbench.results.records import TrialResult
from nixbench.results.store import Draft
from nixbench.sandbox.job import Stop
from nixbench.study.plan import Slot, Study
from nixbench.study.purse import Purse
from nixbench.study.schedule import Executor
from nixbench.trial.edit import Assignment, Editor
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.trial import run_trial
from nixbench.trial.workshop import Workshop


class LocalWorkers:
    capacity: int | None = None

    def __init__(self, workshop: Workshop, editor: Editor, tasks: Sequence[Task]) -> None:
        self._workshop, self._editor = workshop, editor
        self._tasks = {task.id: workshop.prepare(task) for task in tasks}
        self.agent = editor.agent
        self.digests = {name: prepared.digest for name, prepared in self._tasks.items()}

    def executor(self, study: Study) -> Executor:
        return _Executor(self._workshop, self._editor, self._tasks, study.plan.keep_workdir, Purse(study))


@dataclass(frozen=True)
class _Executor:
    workshop: Workshop
    editor: Editor
    tasks: dict[str, PreparedTask]
    keep_workdir: bool
    purse: Purse

    def execute(self, slot: Slot, draft: Draft, stop: Stop) -> TrialResult:
        account = self.purse.account(slot, draft)
        assignment = Assignment(self.tasks[slot.task_id], draft, stop, self.keep_workdir, account)
        return run_trial(self.workshop, self.editor, assignment)
