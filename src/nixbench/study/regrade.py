"""Grade kept trees again under today's evaluators, calling no agent."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from nixbench.corpus.corpus import Corpus, load_corpus
from nixbench.corpus.digest import problem_digest
from nixbench.errors import InputError
from nixbench.results.records import TrialResult
from nixbench.results.store import Draft, patch_damage
from nixbench.sandbox.job import Isolation, Stop
from nixbench.study.plan import Labels, Plan, PlanWanted, RunWanted, Slot, Study, new_study
from nixbench.study.schedule import Ending, conduct
from nixbench.study.settings import StudySettings
from nixbench.study.stored import find_study, tasks_folder
from nixbench.trial.edit import Agent, Assignment
from nixbench.trial.kept import KeptEditor
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.room import processors
from nixbench.trial.trial import run_trial
from nixbench.trial.workshop import Workshop, WorkshopSettings, open_workshop


@dataclass(frozen=True, kw_only=True)
class Regrade:
    """Some of one agent's kept trees, whose runs lie side by side."""

    corpus: Corpus
    results: Path
    """The folder that holds those runs."""
    agent: Agent
    labels: Labels
    board: Mapping[str, str]
    """Today's digests, of the tasks to grade and of those that need no grading."""
    runs: Sequence[RunWanted]


@dataclass(frozen=True)
class ChangedVerdict:
    run_id: str
    task_id: str
    before: str
    after: str
    score_before: float
    score_after: float


def named_regrades(
    name: str, task_ids: Sequence[str], tasks_dir: Path | None, settings: StudySettings
) -> list[Regrade]:
    """Of the study or run with that id, one for each configuration: all its tasks, or those named."""
    origin = find_study(settings.results, name)
    corpus = load_corpus(tasks_folder(tasks_dir, origin.plans[0]))
    regrades = [_regrade_of(origin, plan, corpus, task_ids, settings) for plan in origin.plans]
    if not any(regrade.runs for regrade in regrades):
        raise InputError(f"{name}: has no trial of {', '.join(task_ids)}; name a task that it ran")
    return [regrade for regrade in regrades if regrade.runs]


def _regrade_of(
    origin: Study, plan: Plan, corpus: Corpus, task_ids: Sequence[str], settings: StudySettings
) -> Regrade:
    tasks = {name: corpus.find(name) for name in task_ids or plan.tasks}
    if origin.is_sweep:
        # Its configurations may have different tasks.
        tasks = {name: task for name, task in tasks.items() if name in plan.tasks}
    problems = {name: problem_digest(task) for name, task in tasks.items()}
    runs = []
    for run_id in filter(plan.run_ids.__contains__, origin.run_ids):
        # A run that only filled gaps has no trial of the rest of its board, and lacks none.
        others = set(plan.tasks) - set(plan.tasks_of(run_id))
        own = [name for name in tasks if name not in others]
        for task_id in own:
            if (result := origin.run(run_id).result(task_id)) is None:
                raise InputError(
                    f"run {run_id} has no trial of {task_id}; `nixbench resume` it first, "
                    "or grade what it has with `nixbench regrade --all`"
                )
            if damage := patch_damage(result):
                raise InputError(damage)
            if result.problem_digest != problems[task_id]:
                raise InputError(
                    f"{tasks[task_id].path}: its prompt or starter has changed since run {run_id}, so the kept "
                    "tree answers another question; run the agent again, or leave the task out with --task"
                )
        runs += [RunWanted(tasks=own, origin=run_id)] if own else []
    return Regrade(
        corpus=corpus,
        results=origin.results,
        agent=plan.agent,
        labels=Labels.of(plan.metadata, plan.metadata.system),
        board={name: settings.sources.digest(task) for name, task in tasks.items()},
        runs=runs,
    )


def run_regrade(regrade: Regrade, settings: StudySettings, isolation: Isolation | None = None) -> Ending:
    """As a new study. `isolation` is the evaluator's; by default, the one that the agent had."""
    agent = regrade.agent
    if isolation == "none":
        agent = replace(agent, config=replace(agent.config, isolation="none"))
    wanted = PlanWanted(
        corpus=regrade.corpus,
        digests=regrade.board,
        agent=agent,
        labels=regrade.labels,
        runs=regrade.runs,
        allow_unpinned=settings.sources.allow_unpinned,
    )
    return conduct_regrade(new_study(regrade.results, [wanted]), regrade.corpus, settings, isolation)


def conduct_regrade(
    study: Study, corpus: Corpus, settings: StudySettings, isolation: Isolation | None = None
) -> Ending:
    isolation = isolation or study.plans[0].agent.config.isolation
    with open_workshop(
        WorkshopSettings.for_corpus(corpus, settings.results, settings.sources, isolation)
    ) as workshop:
        tasks = [workshop.prepare(corpus.find(name)) for name in study.plans[0].tasks_to_run]
        return conduct(
            study, _RegradeExecutor(workshop, tasks, study), settings.jobs or processors(), settings
        )


def changed_verdicts(study: Study) -> Iterator[ChangedVerdict]:
    for run_id in study.run_ids:
        origin = study.run(study.plan_of[run_id].origins[run_id])
        for task_id in study.plan_of[run_id].tasks_of(run_id):
            old, new = origin.result(task_id), study.run(run_id).result(task_id)
            if old and new and (old.outcome, old.score) != (new.outcome, new.score):
                yield ChangedVerdict(run_id, task_id, old.outcome, new.outcome, old.score, new.score)


class _RegradeExecutor:
    def __init__(self, workshop: Workshop, tasks: Sequence[PreparedTask], study: Study) -> None:
        self._workshop, self._study = workshop, study
        self._tasks = {prepared.task.id: prepared for prepared in tasks}

    def execute(self, slot: Slot, draft: Draft, stop: Stop) -> TrialResult:
        plan = self._study.plan_of[slot.run_id]
        editor = KeptEditor(
            plan.agent, self._workshop, self._study.run(plan.origins[slot.run_id]).path / slot.task_id
        )
        return run_trial(self._workshop, editor, Assignment(self._tasks[slot.task_id], draft, stop))
