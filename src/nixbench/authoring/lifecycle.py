"""A task's way from calibrating to active to archived, as kept in `corpus.toml`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import tomlkit

from nixbench.corpus.corpus import Corpus
from nixbench.corpus.digest import corpus_digest, task_digest
from nixbench.corpus.task import Task
from nixbench.errors import InputError
from nixbench.files import read_text, write_whole
from nixbench.report.health import TaskHealth
from nixbench.sources.pins import pins

AGENTS_NEEDED = TRIALS_NEEDED = 3
VERSION = re.compile(r"\w[\w.+-]{0,63}", re.ASCII)


def pinned_digest(corpus: Corpus) -> str:
    """The same on every machine, whichever trees it has."""
    hashes = {name: pin.nar_hash for name, pin in pins().items()}
    return corpus_digest(task_digest(task, hashes) for task in corpus.tasks)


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


def set_version(corpus: Corpus, version: str) -> None:
    digest = pinned_digest(corpus)
    if not VERSION.fullmatch(version):
        raise InputError(
            f'--set-version is "{version}"; use letters, digits, dots and hyphens, such as 1.2.0'
        )
    if corpus.releases.get(version, digest) != digest:
        raise InputError(
            f"{corpus.path / 'corpus.toml'}: version {version} stands for other tasks; choose a new one"
        )
    with editing(corpus) as index:
        index["version"] = version
        index.setdefault("releases", tomlkit.table())[version] = digest


def evidence_lacking(health: TaskHealth) -> str | None:
    enough = sum(count >= TRIALS_NEEDED for count in health.trials_by_agent.values())
    if enough >= AGENTS_NEEDED:
        return None
    return (
        f"needs {AGENTS_NEEDED} different unscripted agents with {TRIALS_NEEDED} valid, sandboxed trials each on its "
        f"current digest, and has {enough}"
    )


def activate(corpus: Corpus, health: TaskHealth, review: str) -> None:
    entry = {"state": "active", "digest": health.digest, "date": _today(), "saturation_review": review}
    set_standing(corpus, health.id, {**entry, "evidence": _evidence(health)})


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
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        task.path.rename(target)
    except OSError:
        (task.path / "deprecation.toml").unlink()
        raise
    set_standing(corpus, task.id, {"state": "archived"})
    return target


def _evidence(health: TaskHealth) -> dict[str, object]:
    names = ("agents", "trials", "pass_rate", "discrimination", "saturated", "suspect")
    return {name: value for name in names if (value := getattr(health, name)) is not None}


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
