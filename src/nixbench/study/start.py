"""The one place where a new study is put together and run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

from nixbench.corpus.corpus import Corpus
from nixbench.corpus.task import Task
from nixbench.errors import HostError, InputError
from nixbench.report.runs import Run
from nixbench.results.identity import SOLUTIONS
from nixbench.study.gaps import earlier_runs, find_gaps
from nixbench.study.local import LocalWorkers
from nixbench.study.plan import Labels, PlanWanted, RunWanted, Study, check_results_dir, new_study
from nixbench.study.readiness import attempt_each, require_all
from nixbench.study.regrade import Regrade, run_regrade
from nixbench.study.schedule import Ending, Workers, conduct
from nixbench.study.settings import StudySettings
from nixbench.text import Say
from nixbench.trial.agent_files import check_places
from nixbench.trial.edit import Agent, Editor
from nixbench.trial.editors import make_editor
from nixbench.trial.room import processors
from nixbench.trial.scripted import FolderEditor
from nixbench.trial.workshop import Workshop, WorkshopSettings, open_workshop


@dataclass(frozen=True, kw_only=True)
class StudyRequest:
    """What is to be measured."""

    corpus: Corpus
    tasks: Sequence[Task]
    agent: Agent
    labels: Labels
    trials: int = 1
    missing: bool = False
    """Run only what the results lack for that many trials of each task."""
    keep_workdir: bool = False
    folder: Path | None = None
    """Work that was done elsewhere, to be graded with no agent."""
    name: str = ""
    """What messages call it, where a study has several."""
    check_provider: bool = False
    """In a sweep: first ask its provider about the key and the model."""


@dataclass(frozen=True)
class Work:
    """What a request comes to, given the results that are there."""

    plan: PlanWanted
    regrades: Sequence[Regrade]

    @property
    def to_run(self) -> list[str]:
        """The task of each trial that the agent has to make."""
        return [name for run in self.plan.runs for name in run.tasks]

    @property
    def to_regrade(self) -> list[str]:
        return [name for regrade in self.regrades for run in regrade.runs for name in run.tasks]


def preview_study(request: StudyRequest, settings: StudySettings) -> Work:
    """Checks all that a start does, and gives the agent as it would run, and the work that it would get."""
    with open_workers([request], settings) as workers:
        return _plan(request, workers, settings)


def start_study(request: StudyRequest, settings: StudySettings) -> list[Ending]:
    """The new study. With `missing`, regrades come before it, and there is none if nothing is lacking."""
    with open_workers([request], settings) as workers:
        work = _plan(request, workers, settings)
        endings = [run_regrade(regrade, settings) for regrade in work.regrades]
        if work.plan.runs:
            endings.append(conduct_on(workers, new_study(settings.results, [work.plan]), settings))
        return endings


def _plan(request: StudyRequest, workers: Workers, settings: StudySettings) -> Work:
    earlier = earlier_runs(settings) if request.missing else []
    return work_for(request, workers.agents[0], workers, earlier, settings)


def work_for(
    request: StudyRequest, agent: Agent, workers: Workers, earlier: Sequence[Run], settings: StudySettings
) -> Work:
    """`agent` is the request's, as the workers would run it."""
    digests = {task.id: workers.digests[task.id] for task in request.tasks}
    gaps = find_gaps(
        earlier if request.missing else [], request.corpus, digests, agent, request.trials, settings
    )
    plan = PlanWanted(
        corpus=request.corpus,
        digests=digests,
        agent=agent,
        labels=request.labels,
        runs=[RunWanted(tasks=tasks) for tasks in gaps.runs],
        keep_workdir=request.keep_workdir,
        allow_unpinned=settings.sources.allow_unpinned,
    )
    return Work(plan, gaps.regrades)


@contextmanager
def open_workers(requests: Sequence[StudyRequest], settings: StudySettings) -> Iterator[Workers]:
    """Raises, before any trial, if they lack something that an agent or a task needs.

    The requests have one corpus and one isolation.
    """
    corpus, isolation = requests[0].corpus, requests[0].agent.config.isolation
    tasks = list({task.id: task for request in requests for task in request.tasks}.values())
    names = [request.name for request in requests]
    check_results_dir(settings.results, corpus.path)
    require_all(names, attempt_each(lambda each: check_places(each.agent.files, each.tasks), requests))
    if (folder := requests[0].folder) and not folder.is_dir():
        raise InputError(f"{folder}: no such folder; `nixbench start {tasks[0].id} DIR` lays one out")
    place = WorkshopSettings.for_corpus(corpus, settings.results, settings.sources, isolation)
    if not settings.cluster:
        with open_workshop(place) as workshop:
            # Configurations that share a model or a command would each say the same of it.
            editors = attempt_each(
                partial(_editor, workshop, settings.results, cache(settings.say)), requests
            )
            yield LocalWorkers(workshop, require_all(names, editors), tasks)
        return
    if find_spec("distributed") is None:
        raise HostError(
            "--cluster needs Dask distributed; install nixbench with its extra: pip install '.[cluster]'"
        )
    from nixbench.study.cluster import join_cluster

    with join_cluster(
        settings.cluster, place, [request.agent for request in requests], tasks, names
    ) as workers:
        yield workers


def _editor(workshop: Workshop, results: Path, say: Say, request: StudyRequest) -> Editor:
    if request.folder:
        return FolderEditor(request.agent, request.folder, leave_out=results)
    return make_editor(workshop, request.agent, say)


def jobs_on(workers: Workers, settings: StudySettings) -> int:
    # Agents that share processors or a rate limit slow one another, and their time is part of the result.
    only_graded = all(agent.config.harness in (*SOLUTIONS, "replay") for agent in workers.agents)
    return settings.jobs or workers.capacity or (processors() if only_graded else 1)


def conduct_on(workers: Workers, study: Study, settings: StudySettings) -> Ending:
    return conduct(study, workers.executor(study), jobs_on(workers, settings), settings)
