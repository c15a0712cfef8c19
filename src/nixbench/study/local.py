"""Trials on this machine."""

from collections.abc import Sequence
from dataclasses import dataclass

from nixbench.corpus.task import Task
from nixbench.errors import NixbenchError
from nixbench.results.records import TrialResult
from nixbench.results.store import Draft
from nixbench.sandbox.job import Stop
from nixbench.study.plan import Slot, Study, identity
from nixbench.study.purse import Purse
from nixbench.study.readiness import attempt_each
from nixbench.study.schedule import Executor
from nixbench.trial.edit import Assignment, Editor
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.trial import run_trial
from nixbench.trial.workshop import Workshop


class LocalWorkers:
    capacity: int | None = None

    def __init__(self, workshop: Workshop, editors: Sequence[Editor], tasks: Sequence[Task]) -> None:
        self._workshop, self._editors = workshop, {identity(editor.agent): editor for editor in editors}
        self._tasks = {task.id: workshop.prepare(task) for task in tasks}
        self.agents = [editor.agent for editor in editors]
        self.digests = {name: prepared.digest for name, prepared in self._tasks.items()}

    def check_providers(self, places: Sequence[int]) -> Sequence[NixbenchError | None]:
        # The gateway's libraries take a while to load.
        from nixbench.trial.provider_check import check_provider

        return attempt_each(check_provider, [self.agents[place] for place in places])

    def executor(self, study: Study) -> Executor:
        return _Executor(self._workshop, self._editors, self._tasks, study, Purse(study))


@dataclass(frozen=True)
class _Executor:
    workshop: Workshop
    editors: dict[tuple[str, bytes], Editor]
    tasks: dict[str, PreparedTask]
    study: Study
    purse: Purse

    def execute(self, slot: Slot, draft: Draft, stop: Stop) -> TrialResult:
        plan, account = self.study.plan_of[slot.run_id], self.purse.account(slot, draft)
        assignment = Assignment(self.tasks[slot.task_id], draft, stop, plan.keep_workdir, account)
        return run_trial(self.workshop, self.editors[identity(plan.agent)], assignment)
