"""The one place where a new study is put together and run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from nixbench.corpus.corpus import Corpus
from nixbench.corpus.task import Task
from nixbench.errors import HostError, InputError
from nixbench.results.identity import SOLUTIONS
from nixbench.study.gaps import Gaps, find_gaps
from nixbench.study.local import LocalWorkers
from nixbench.study.plan import Labels, RunWanted, Study, check_results_dir, new_study
from nixbench.study.regrade import run_regrade
from nixbench.study.schedule import Ending, Workers, conduct
from nixbench.study.settings import StudySettings
from nixbench.trial.agent_files import check_places
from nixbench.trial.edit import Agent
from nixbench.trial.editors import make_editor
from nixbench.trial.room import processors
from nixbench.trial.scripted import FolderEditor
from nixbench.trial.workshop import WorkshopSettings, open_workshop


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


def preview_study(request: StudyRequest, settings: StudySettings) -> tuple[Agent, Gaps]:
    """Checks all that a start does, and gives the agent as it would run, and the work that it would get."""
    with open_workers(request, settings) as workers:
        return workers.agent, _gaps(request, workers, settings)


def start_study(request: StudyRequest, settings: StudySettings) -> list[Ending]:
    """The new study. With `missing`, regrades come before it, and there is none if nothing is lacking."""
    with open_workers(request, settings) as workers:
        gaps = _gaps(request, workers, settings)
        endings = [run_regrade(regrade, settings) for regrade in gaps.regrades]
        if gaps.runs:
            study = new_study(
                settings.results,
                request.corpus,
                workers.digests,
                workers.agent,
                request.labels,
                [RunWanted(tasks=tasks) for tasks in gaps.runs],
                keep_workdir=request.keep_workdir,
                allow_unpinned=settings.sources.allow_unpinned,
            )
            endings.append(conduct_on(workers, study, settings))
        return endings


def _gaps(request: StudyRequest, workers: Workers, settings: StudySettings) -> Gaps:
    if request.missing:
        return find_gaps(request.corpus, workers.digests, workers.agent, request.trials, settings)
    return Gaps(regrades=[], runs=[list(workers.digests)] * request.trials)


@contextmanager
def open_workers(request: StudyRequest, settings: StudySettings) -> Iterator[Workers]:
    """Raises, before any trial, if they lack something that the agent or the tasks need."""
    agent, folder = request.agent, request.folder
    check_results_dir(settings.results, request.corpus.path)
    check_places(agent.files, request.tasks)
    if folder and not folder.is_dir():
        raise InputError(f"{folder}: no such folder; `nixbench start {request.tasks[0].id} DIR` lays one out")
    place = WorkshopSettings.for_corpus(
        request.corpus, settings.results, settings.sources, agent.config.isolation
    )
    if not settings.cluster:
        with open_workshop(place) as workshop:
            editor = (
                FolderEditor(agent, folder, leave_out=settings.results)
                if folder
                else make_editor(workshop, agent, settings.say)
            )
            yield LocalWorkers(workshop, editor, request.tasks)
        return
    if find_spec("distributed") is None:
        raise HostError(
            "--cluster needs Dask distributed; install nixbench with its extra: pip install '.[cluster]'"
        )
    from nixbench.study.cluster import join_cluster

    with join_cluster(settings.cluster, place, agent, request.tasks) as workers:
        yield workers


def conduct_on(workers: Workers, study: Study, settings: StudySettings) -> Ending:
    # Agents that share processors or a rate limit slow one another, and their time is part of the result.
    alone = processors() if study.plan.agent.config.harness in (*SOLUTIONS, "replay") else 1
    return conduct(study, workers.executor(study), settings.jobs or workers.capacity or alone, settings)
