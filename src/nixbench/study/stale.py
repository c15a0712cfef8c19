"""Which kept trees have no verdict under today's evaluators."""

import functools
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from nixbench.corpus.corpus import Corpus, load_corpus
from nixbench.corpus.digest import problem_digest
from nixbench.errors import InputError
from nixbench.report.lineage import Lineage
from nixbench.report.runs import Run
from nixbench.results.store import RunFolder, patch_damage
from nixbench.study.plan import Labels, Plan, RunWanted
from nixbench.study.regrade import Regrade
from nixbench.study.stored import read_study, tasks_folder
from nixbench.trial.edit import Agent
from nixbench.trial.sources import Sources


@dataclass(frozen=True)
class LeftStale:
    run_id: str
    task_id: str
    reason: str


@dataclass(frozen=True)
class Stale:
    regrades: list[Regrade] = field(default_factory=list)
    left: list[LeftStale] = field(default_factory=list)
    """The stale trials that can't be graded again."""


@dataclass(frozen=True)
class _Current:
    """A task as it is today."""

    digest: str
    problem_digest: str
    missing_sources: list[str]


class _Today:
    def __init__(self, corpus: Corpus, sources: Sources) -> None:
        self.corpus, self._sources = corpus, sources
        self.task = functools.cache(self._task)

    def _task(self, task_id: str) -> _Current | None:
        if not (task := next((task for task in self.corpus.tasks if task.id == task_id), None)):
            return None
        return _Current(self._sources.digest(task), problem_digest(task), self._sources.missing(task))


@dataclass
class _Batch:
    """What becomes one `Regrade`."""

    today: _Today
    runs: list[tuple[Run, list[str]]] = field(default_factory=list)


def find_stale(
    runs: Sequence[Run], tasks_dir: Path | None, sources: Sources, only: Collection[str] | None = None
) -> Stale:
    """Each run is held against `tasks_dir`, or else its own study's tasks. `only` narrows it to some of them."""
    today_in = functools.cache(lambda folder: _Today(load_corpus(folder), sources))
    stale, batches = Stale(), dict[object, _Batch]()
    for gradings in Lineage(runs).gradings():
        today = today_in(tasks_folder(tasks_dir, None if tasks_dir else _plan_of(gradings[-1])))
        for run, task_ids in _to_grade(gradings, today, only, stale.left).items():
            key = (today, run.path.parent, run.configuration, _labels(run))
            batches.setdefault(key, _Batch(today)).runs.append((run, task_ids))
    stale.regrades.extend(_regrade(batch, stale.left) for batch in batches.values())
    return stale


def _plan_of(run: Run) -> Plan | None:
    """A run may have been copied without its study's folder."""
    with suppress(InputError):
        return read_study(run.path.parent / "studies" / Path(run.study_id).name / "plan.json").plans[0]
    return None


def _labels(run: Run) -> Labels:
    return Labels.of(run.metadata, run.metadata.system)


def _to_grade(
    gradings: Sequence[Run], today: _Today, only: Collection[str] | None, left: list[LeftStale]
) -> dict[Run, list[str]]:
    """`gradings` are one run and its regrades. Each tree is taken from the latest of them that has it."""
    found = defaultdict(list)
    for task_id in dict.fromkeys(name for run in gradings for name in run.trials):
        if only is not None and task_id not in only:
            continue
        holders = [run for run in gradings if task_id in run.trials and run.trials[task_id].has_tree]
        current = today.task(task_id)
        if not holders or (current and any(run.has_verdict(task_id, current.digest) for run in holders)):
            continue
        if reason := _obstacle(holders[-1], task_id, today):
            left.append(LeftStale(holders[-1].id, task_id, reason))
        else:
            found[holders[-1]].append(task_id)
    return found


def _obstacle(run: Run, task_id: str, today: _Today) -> str | None:
    if not (current := today.task(task_id)):
        return f"the task is not in {today.corpus.path}"
    if current.missing_sources:
        return "the task's sources are not set up; run `nixbench setup`"
    try:
        result = RunFolder(run.path).result(task_id)
    except InputError as error:
        return str(error)
    if result is None:
        return f"{run.path / task_id}: no such folder; restore it from a copy"
    if result.problem_digest != current.problem_digest:
        return "the prompt or starter has changed, so the agent must run again; `run-all --missing` does that"
    return patch_damage(result)


def _regrade(batch: _Batch, left: Sequence[LeftStale]) -> Regrade:
    first = batch.runs[0][0]
    return Regrade(
        corpus=batch.today.corpus,
        results=first.path.parent,
        agent=Agent(id=first.metadata.agent_id, config=first.metadata.config),
        labels=_labels(first),
        board=dict(sorted(_board(batch, {(trial.run_id, trial.task_id) for trial in left}))),
        runs=[RunWanted(tasks=task_ids, origin=run.id) for run, task_ids in batch.runs],
    )


def _board(batch: _Batch, left: Collection[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """The tasks that the runs were made for, so that an unfinished run stays unfinished."""
    for run, _ in batch.runs:
        for task_id in run.board:
            current = batch.today.task(task_id)
            if current and not current.missing_sources and (run.id, task_id) not in left:
                yield task_id, current.digest
