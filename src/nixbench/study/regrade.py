"""Grade kept trees again under today's evaluators, calling no agent."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from nixbench.corpus.corpus import Corpus
from nixbench.errors import HostError, InputError
from nixbench.results.records import TrialResult
from nixbench.results.store import RunFolder, file_digest
from nixbench.sandbox.job import BREACHES, Stop
from nixbench.study.plan import Labels, Study, new_plan
from nixbench.study.schedule import Slot
from nixbench.trial.edit import Agent, Assignment, Edit, Trouble
from nixbench.trial.git import apply_diff
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.trial import run_trial
from nixbench.trial.workshop import Workshop


@dataclass(frozen=True)
class ChangedVerdict:
    run_id: str
    task_id: str
    before: str
    after: str
    score_before: float
    score_after: float


def plan_regrade(origin: Study, corpus: Corpus, tasks: Sequence[PreparedTask], isolation: str) -> Study:
    for run_id in origin.run_ids:
        for prepared in tasks:
            result = origin.run(run_id).result(prepared.task.id)
            if result is None:
                raise InputError(
                    f"run {run_id} has no trial of {prepared.task.id}; `nixbench resume` it first"
                )
            patch = Path(result.diff_path)
            if not patch.is_file() or file_digest(patch) != result.diff_sha256:
                raise InputError(f"{patch}: is not the patch that was recorded; restore it from a copy")
            if result.problem_digest != prepared.problem_digest:
                raise InputError(
                    f"{prepared.task.path}: its prompt or starter has changed since run {run_id}, so the kept "
                    "tree answers another question; run the agent again, or leave the task out with --task"
                )
    old, agent = origin.plan.metadata, origin.plan.agent
    if isolation == "none":
        agent = replace(agent, config=replace(agent.config, isolation="none"))
    labels = Labels(label=old.label, series=old.series, marker=old.marker, kind=old.kind, system=old.system)
    plan = new_plan(corpus, {t.task.id: t.digest for t in tasks}, agent, labels, len(origin.run_ids))
    return Study(replace(plan, origins=dict(zip(plan.run_ids, origin.run_ids, strict=True))), origin.results)


def changes(study: Study) -> Iterator[ChangedVerdict]:
    for run_id in study.run_ids:
        for task_id in study.plan.tasks:
            old, new = (
                study.run(study.plan.origins[run_id]).result(task_id),
                study.run(run_id).result(task_id),
            )
            if old and new and (old.outcome, old.score) != (new.outcome, new.score):
                yield ChangedVerdict(run_id, task_id, old.outcome, new.outcome, old.score, new.score)


@dataclass(frozen=True)
class _KeptEditor:
    """Does again what an agent did, from its patch, and reports what was recorded of it."""

    agent: Agent
    workshop: Workshop
    origin: RunFolder

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        folder = self.origin.path / assignment.prepared.task.id
        if not (kept := self.origin.result(folder.name)):
            raise InputError(f"{folder}: no such trial; restore the run that is being graded again")
        try:
            apply_diff(self.workshop.neutral_repository, folder / "diff.patch", worktree)
        except HostError as error:
            raise InputError(
                f"{folder / 'diff.patch'}: doesn't apply ({error}); restore it from a copy"
            ) from None
        for name in ("agent.log", "trajectory.json"):
            if (folder / name).is_file():
                shutil.copyfile(folder / name, assignment.evidence / name)
        # What befell the agent stands. Only the evaluator's part is done again.
        graded = kept.check.returncode is not None
        return Edit(
            process=kept.agent,
            limit=next((breach for breach in BREACHES if breach == kept.limit and not graded), None),
            trouble=Trouble(kept.error_kind, kept.reason) if kept.error_kind and not graded else None,
            usage=kept.usage,
            wire=kept.wire,
            dropped=kept.dropped,
        )


class RegradeExecutor:
    def __init__(self, workshop: Workshop, tasks: Sequence[PreparedTask], study: Study) -> None:
        self._workshop, self._study = workshop, study
        self._tasks = {prepared.task.id: prepared for prepared in tasks}

    def execute(self, slot: Slot, evidence: Path, stop: Stop) -> TrialResult:
        plan = self._study.plan
        editor = _KeptEditor(plan.agent, self._workshop, self._study.run(plan.origins[slot.run_id]))
        return run_trial(self._workshop, editor, Assignment(self._tasks[slot.task_id], evidence, stop))
