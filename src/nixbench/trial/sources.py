"""Which trees a task is graded on."""

import functools
from dataclasses import dataclass

from nixbench.corpus.task import Task
from nixbench.corpus.task_digest import task_digest
from nixbench.errors import InputError
from nixbench.sources.pins import Source, find_pin, find_source


@dataclass(frozen=True)
class Sources:
    allow_unpinned: bool = False

    def find(self, name: str) -> Source | None:
        return _find(name, self.allow_unpinned)

    def missing(self, task: Task) -> list[str]:
        return [name for name in task.sources if self.find(name) is None]

    def require(self, names: tuple[str, ...], user: str) -> dict[str, Source]:
        found = {name: source for name in names if (source := self.find(name))}
        if missing := [name for name in names if name not in found]:
            raise InputError(f"{user} needs {' and '.join(missing)}; run `nixbench setup`")
        return found

    def digest(self, task: Task) -> str:
        """On the trees that are set up, or else on the pinned ones."""
        return task_digest(
            task, {name: (self.find(name) or find_pin(name)).nar_hash for name in task.sources}
        )


@functools.cache
def _find(name: str, allow_unpinned: bool) -> Source | None:
    return find_source(name, allow_unpinned=allow_unpinned)
