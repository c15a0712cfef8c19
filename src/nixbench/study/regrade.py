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
from nixbench.study.plan import Labels, RunWanted, Slot, Study, new_study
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


def named_regrade(
    name: str, task_ids: Sequence[str], tasks_dir: Path | None, settings: StudySettings
) -> Regrade:
    """Of the study or run with that id: all its tasks, or those named."""
    origin = find_study(settings.results, name)
    plan = origin.plan
    corpus = load_corpus(tasks_folder(tasks_dir, plan))
    tasks = {name: corpus.find(name) for name in task_ids or plan.tasks}
    problems = {name: problem_digest(task) for name, task in tasks.items()}
    runs = []
    for run_id in origin.run_ids:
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
    if not runs:
        raise InputError(f"{name}: has no trial of {', '.join(tasks)}; name a task that it ran")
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
    unpinned = settings.sources.allow_unpinned
    study = new_study(
        regrade.results,
        regrade.corpus,
        regrade.board,
        agent,
        regrade.labels,
        regrade.runs,
        allow_unpinned=unpinned,
    )
    return conduct_regrade(study, regrade.corpus, settings, isolation)


def conduct_regrade(
    study: Study, corpus: Corpus, settings: StudySettings, isolation: Isolation | None = None
) -> Ending:
    isolation = isolation or study.plan.agent.config.isolation
    with open_workshop(
        WorkshopSettings.for_corpus(corpus, settings.results, settings.sources, isolation)
    ) as workshop:
        tasks = [workshop.prepare(corpus.find(name)) for name in study.plan.tasks_to_run]
        return conduct(
            study, _RegradeExecutor(workshop, tasks, study), settings.jobs or processors(), settings
        )


def changed_verdicts(study: Study) -> Iterator[ChangedVerdict]:
    for run_id in study.run_ids:
        origin = study.run(study.plan.origins[run_id])
        for task_id in study.plan.tasks_of(run_id):
            old, new = origin.result(task_id), study.run(run_id).result(task_id)
            if old and new and (old.outcome, old.score) != (new.outcome, new.score):
                yield ChangedVerdict(run_id, task_id, old.outcome, new.outcome, old.score, new.score)


class _RegradeExecutor:
    def __init__(self, workshop: Workshop, tasks: Sequence[PreparedTask], study: Study) -> None:
        self._workshop, self._study = workshop, study
        self._tasks = {prepared.task.id: prepared for prepared in tasks}

    def execute(self, slot: Slot, draft: Draft, stop: Stop) -> TrialResult:
        plan = self._study.plan
        editor = KeptEditor(
            plan.agent, self._workshop, self._study.run(plan.origins[slot.run_id]).path / slot.task_id
        )
        return run_trial(self._workshop, editor, Assignment(self._tasks[slot.task_id], draft, stop))
