"""A task's way from calibrating to active to archived, as kept in `corpus.toml`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import tomlkit

from nixbench.authoring.validate import Validation, validate
from nixbench.corpus.corpus import Corpus
from nixbench.corpus.task import Task
from nixbench.corpus.trees import lay_over, remove
from nixbench.errors import InputError
from nixbench.files import PACKAGE, read_text, write_whole
from nixbench.report.health import TaskHealth, task_health
from nixbench.report.lineage import Lineage
from nixbench.report.runs import Run
from nixbench.trial.room import processors
from nixbench.trial.sources import Sources
from nixbench.trial.workshop import WorkshopSettings, open_workshop

AGENTS_NEEDED = TRIALS_NEEDED = 3
VERSION = re.compile(r"\w[\w.+-]{0,63}", re.ASCII)


@contextmanager
def editing(corpus: Corpus) -> Iterator[Any]:
    """The index as a document that keeps its comments, written back whole."""
    path = corpus.path / "corpus.toml"
    document = tomlkit.parse(read_text(path) if path.exists() else "")
    yield document
    write_whole(path, tomlkit.dumps(document).encode())


def set_standing(corpus: Corpus, task_id: str, entry: dict[str, object]) -> None:
    with editing(corpus) as index:
        index.setdefault("tasks", tomlkit.table(is_super_table=True))[task_id] = entry


def own_corpus(corpus: Corpus) -> Corpus:
    """For whatever changes one."""
    if corpus.path.is_relative_to(PACKAGE):
        raise InputError(
            f"{corpus.path}: is part of the installed package; give --tasks-dir a folder of your own"
        )
    return corpus


def current_task(corpus: Corpus, task_id: str) -> Task:
    if (task := corpus.find(task_id)) not in corpus.tasks:
        raise InputError(f"{task.path}: is archived; move it back to {corpus.path} first")
    return task


def health_of(
    corpus: Corpus, also: Sequence[Task], runs: Sequence[Run], sources: Sources
) -> dict[str, TaskHealth]:
    """Of the whole corpus, since a task is measured against the rest."""
    digests = {task.id: sources.digest(task) for task in (*corpus.tasks, *also)}
    return {task.id: task for task in task_health(Lineage(runs).standing(), digests)}


def _evidence_lacking(health: TaskHealth) -> str | None:
    enough = sum(count >= TRIALS_NEEDED for count in health.trials_by_agent.values())
    if enough >= AGENTS_NEEDED:
        return None
    return (
        f"needs {AGENTS_NEEDED} different unscripted agents with {TRIALS_NEEDED} valid, sandboxed trials each on its "
        f"current digest, and has {enough}"
    )


def activate(
    corpus: Corpus, task: Task, health: TaskHealth, review: str | None, place: WorkshopSettings
) -> list[str]:
    """Gives what stands in the way, and makes the task active if that is nothing."""
    obstacles = list(filter(None, [_evidence_lacking(health)]))
    if not (review or "").strip():
        state = "saturated" if health.saturated else "not saturated"
        obstacles.append(f"needs a saturation review (it is {state}); give --review TEXT, which is recorded")
    if obstacles:
        return obstacles
    with open_workshop(place) as workshop:
        problems = validate(workshop, corpus, [task], Validation(jobs=processors()))[0].problems
    if not problems:
        entry = {"state": "active", "digest": health.digest, "date": _today(), "saturation_review": review}
        set_standing(corpus, health.id, {**entry, "evidence": _evidence(health)})
    return [f"doesn't validate: {problem}" for problem in problems]


def quarantine(corpus: Corpus, task: Task, reason: str) -> None:
    set_standing(corpus, task.id, {"state": "quarantined", "date": _today(), "reason": reason})


def archive(corpus: Corpus, task: Task, health: TaskHealth, reason: str, successor: str | None) -> Path:
    if not VERSION.fullmatch(corpus.version):
        raise InputError(
            f'{corpus.path / "corpus.toml"}: version "{corpus.version}" can\'t name a folder; change it'
        )
    if successor and (successor == task.id or corpus.find(successor) not in corpus.tasks):
        raise InputError(f"--successor {successor}: is not another task of the corpus; name one that stays")
    target = corpus.archive / corpus.version / task.id
    if target.exists():
        raise InputError(f"{target}: exists; give the corpus a new version first")
    record = {
        "corpus": corpus.id,
        "reason": reason,
        "date": _today(),
        "digest": health.digest,
        "successor": successor or "",
    }
    # Written first, and no part of the digest: an archived task is never without its record.
    write_whole(
        task.path / "deprecation.toml", tomlkit.dumps({**record, "evidence": _evidence(health)}).encode()
    )
    borrowed = {task.path / name: task.part(name) for name in task.borrowed}
    try:
        # A shared repository may change later, so the archive gets a copy.
        for copy, place in borrowed.items():
            lay_over(place, copy)
        target.parent.mkdir(parents=True, exist_ok=True)
        task.path.rename(target)
    except OSError:
        for added in (task.path / "deprecation.toml", *borrowed):
            remove(added)
        raise
    set_standing(corpus, task.id, {"state": "archived"})
    return target


def _evidence(health: TaskHealth) -> dict[str, object]:
    names = ("agents", "trials", "pass_rate", "discrimination", "saturated", "suspect")
    return {name: value for name in names if (value := getattr(health, name)) is not None}


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
