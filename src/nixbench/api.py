"""The tasks as an environment for training or evaluating agents. docs/python.md is the guide."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from nixbench.corpus.corpus import load_corpus
from nixbench.corpus.task import Task
from nixbench.episode.episode import Episode
from nixbench.episode.grade import Grade
from nixbench.episode.open_sandbox import CommandResult
from nixbench.errors import HostError, InputError, NixbenchError
from nixbench.files import shipped
from nixbench.report.load import load_results
from nixbench.results.identity import AgentConfig
from nixbench.results.records import RunSummary, TrialResult
from nixbench.results.store import Draft, RunFolder, decode
from nixbench.sandbox.job import Isolation, Limits, Stop
from nixbench.study.agent_options import AgentOptions, make_agent
from nixbench.study.plan import Labels
from nixbench.study.selection import Selection, host_system
from nixbench.study.settings import StudySettings
from nixbench.study.start import StudyRequest, start_study
from nixbench.text import say_nothing
from nixbench.trial.edit import Agent, Assignment
from nixbench.trial.git import PROMPT_FILE
from nixbench.trial.open_worktree import lay_out_open_worktree
from nixbench.trial.scripted import FolderEditor
from nixbench.trial.sources import Sources
from nixbench.trial.trial import run_trial
from nixbench.trial.workshop import Workshop, WorkshopSettings, open_workshop

__all__ = [
    "AgentOptions",
    "CommandResult",
    "Episode",
    "Grade",
    "Grader",
    "HostError",
    "InputError",
    "Limits",
    "NixbenchError",
    "RunSummary",
    "StudyResult",
    "Task",
    "TrialResult",
    "Worktree",
    "lay_out",
    "load_tasks",
    "read_runs",
    "run_study",
]

Place = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Worktree:
    path: Path
    """A git repository whose last commit is the starter."""
    prompt: Path
    env: Mapping[str, str]
    """Lay these over a process's environment to give it the evaluator's Nix and sources."""


@dataclass(frozen=True, kw_only=True)
class StudyResult:
    study_id: str | None
    """What `nixbench resume` takes. None if `missing` found nothing to do."""
    runs: Sequence[RunSummary]
    stopped_by: str | None
    """The error that ended the study early, such as a refused key or a spent budget."""

    complete: bool
    """Every task has a verdict that counts."""


def load_tasks(
    tasks_dir: Place | None = None, *, suite: Literal["core", "nixpkgs", "fleet"] | None = None
) -> list[Task]:
    """The tasks that can be run here, as `run-all` chooses them; by default from the shipped corpus."""
    corpus = load_corpus(Path(tasks_dir or shipped("tasks")))
    return Selection(suite=suite).runnable(corpus, Sources(), say_nothing)


def lay_out(task: Task, folder: Place) -> Worktree:
    """Make a new or empty folder the task's worktree. No sandbox guards what is done there."""
    path = Path(folder).resolve()
    laid_out = lay_out_open_worktree(task, Sources(), path, own_trees=True)
    search = os.pathsep.join((str(laid_out.programs), os.environ.get("PATH", os.defpath)))
    return Worktree(path=path, prompt=path / PROMPT_FILE, env={**laid_out.variables, "PATH": search})


class Grader:
    """Grades folders in a sandbox, and records nothing. Open it once with `with`; threads may share it."""

    def __init__(self, *, isolation: Isolation = "bubblewrap") -> None:
        self._agent = Agent(id="api", config=AgentConfig(harness="manual", isolation=isolation))
        self._stack = ExitStack()
        self._workshop: Workshop | None = None

    def __enter__(self) -> Self:
        settings = WorkshopSettings(isolation=self._agent.config.isolation)
        self._workshop = self._stack.enter_context(open_workshop(settings))
        return self

    def __exit__(self, *_: object) -> None:
        self._workshop = None
        self._stack.close()

    def grade(self, task: Task, folder: Place) -> Grade:
        """Grades a copy, so the folder is left as it is."""
        if self._workshop is None:
            raise InputError("the Grader is not open; use it as `with Grader() as grader:`")
        if not (path := Path(folder).resolve()).is_dir():
            raise InputError(f"{path}: no such folder; `lay_out` makes one")
        with tempfile.TemporaryDirectory(dir=self._workshop.scratch) as evidence:
            assignment = Assignment(
                self._workshop.prepare(task), Draft(Path(evidence), Path(evidence)), Stop()
            )
            return Grade.of(run_trial(self._workshop, FolderEditor(self._agent, path), assignment))


def run_study(
    agent: AgentOptions,
    tasks: Sequence[Task] | None = None,
    *,
    results_dir: Place = "results",
    trials: int = 1,
    missing: bool = False,
    jobs: int | None = None,
    retries: int = 2,
) -> StudyResult:
    """What `run-all` does, in the agent's sandbox and with its records, printing nothing. By default on `load_tasks()`."""
    tasks = load_tasks() if tasks is None else tasks
    if len(folders := {task.path.parent for task in tasks}) != 1:
        raise InputError(
            f"run_study was given tasks of {len(folders)} folders; give it some of one `load_tasks`"
        )
    if trials < 1 or retries < 0 or (jobs is not None and jobs < 1):
        raise InputError("run_study: `trials` and `jobs` must be 1 or more, and `retries` 0 or more")
    request = StudyRequest(
        corpus=load_corpus(folders.pop()),
        tasks=tasks,
        agent=make_agent(agent),
        labels=Labels.of(agent, host_system()),
        trials=trials,
        missing=missing,
    )
    endings = start_study(
        request, StudySettings(results=Path(results_dir).resolve(), jobs=jobs, retries=retries)
    )
    return StudyResult(
        study_id=endings[-1].study.id if endings else None,
        runs=[run for ending in endings for run in ending.study.summaries()],
        complete=all(not e.never_worked and all(run.complete for run in e.totals) for e in endings),
        stopped_by=next((ending.halted_by.reason for ending in endings if ending.halted_by), None),
    )


def read_runs(results_dir: Place = "results") -> Iterator[RunSummary]:
    """Each of nixbench's runs under a folder, oldest first, with its trials. A damaged file raises `InputError`."""
    if not Path(results_dir).is_dir():
        raise InputError(f"{results_dir}: no such folder; name a folder of results")
    results = load_results(Path(results_dir).resolve())
    if results.problems:
        raise InputError(results.problems[0])
    folders = [RunFolder(run.path) for run in results.runs if not run.foreign]
    return (folder.summarise(decode(folder.summary_path, RunSummary)) for folder in folders)
