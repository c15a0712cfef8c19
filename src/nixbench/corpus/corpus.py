"""A folder of tasks, with the states and version in its `corpus.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.fields import Fields
from nixbench.corpus.task import Task, load_task
from nixbench.errors import InputError, did_you_mean
from nixbench.files import read_toml

STATES = ("calibrating", "active", "quarantined", "archived")
TASK_PARTS = ("metadata.toml", "prompt.md", "starter", "reference")


@dataclass(frozen=True)
class Standing:
    state: str = "calibrating"
    digest: str = ""
    """The digest on which an active task was calibrated."""


@dataclass(frozen=True)
class Corpus:
    path: Path
    id: str
    version: str
    canary: str
    releases: Mapping[str, str]
    """The digest that each version stands for."""
    withdrawn: Mapping[str, str]
    """A digest that a version stood for in an earlier commit, before it was released with another."""
    tasks: tuple[Task, ...]
    standings: Mapping[str, Standing]
    private: bool = False
    """Only totals are published: as `corpus.toml` says, or else if any task is private."""

    @property
    def archive(self) -> Path:
        return self.path.parent / "archive"

    def state(self, task: Task, digest: str) -> str:
        if task.path.parent != self.path:
            return "archived"
        standing = self.standings.get(task.id, Standing())
        return "calibrating" if standing.state == "active" and standing.digest != digest else standing.state

    def archived(self) -> list[Task]:
        """Retired tasks, the most recently retired first."""
        records = {path: read_toml(path) for path in self.archive.glob("*/*/deprecation.toml")}
        # Corpora that lie side by side share the archive's folder.
        own = [path for path, record in records.items() if record.get("corpus", self.id) == self.id]
        own.sort(key=lambda path: (str(records[path].get("date")), path), reverse=True)
        return [load_task(path.parent) for path in own]

    def find(self, task_id: str) -> Task:
        """A task by its id, in the corpus or else in its archive."""
        for task in self.tasks:
            if task.id == task_id:
                return task
        for task in self.archived():
            if task.id == task_id:
                return task
        close = did_you_mean(task_id, (task.id for task in self.tasks))
        raise InputError(f'{self.path}: has no task "{task_id}"{close}; `nixbench list` shows them')


def _digests(versions: Fields) -> dict[str, str]:
    return {version: versions.text(version) for version in versions.table}


def load_corpus(path: Path) -> Corpus:
    path = path.resolve()
    if not path.is_dir():
        raise InputError(f"{path}: no such folder; give --tasks-dir a folder of tasks")
    if (path / "metadata.toml").exists():
        raise InputError(f"{path}: is one task; give --tasks-dir the folder that holds it")
    tasks: dict[str, Task] = {}
    for folder in sorted(path.iterdir()):
        if not folder.name.startswith(".") and any((folder / part).exists() for part in TASK_PARTS):
            task = load_task(folder)
            if task.id in tasks:
                raise InputError(
                    f'{folder / "metadata.toml"}: id "{task.id}" is also that of {tasks[task.id].path}; change one'
                )
            tasks[task.id] = task
    index = path / "corpus.toml"
    fields = Fields(index, read_toml(index) if index.exists() else {})
    entries = {name: fields.section("tasks").section(name) for name in fields.section("tasks").table}
    for name, entry in entries.items():
        if name not in tasks and entry.table.get("state") in ("active", "quarantined"):
            raise InputError(
                f"{index}: [tasks.{name}] names no task{did_you_mean(name, tasks)}; correct or remove it"
            )
    return Corpus(
        path=path,
        id=fields.text("id", path.name or "tasks"),
        version=fields.text("version", "unversioned"),
        canary=fields.text("canary", ""),
        releases=_digests(fields.section("releases")),
        withdrawn=_digests(fields.section("withdrawn")),
        tasks=tuple(tasks[name] for name in sorted(tasks)),
        private=fields.flag("private", any(task.private for task in tasks.values())),
        standings={
            name: Standing(entry.choice("state", STATES, "calibrating"), entry.text("digest", ""))
            for name, entry in entries.items()
        },
    )
