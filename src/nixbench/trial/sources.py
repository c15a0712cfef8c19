"""Which trees a task is graded on."""

import functools
from dataclasses import dataclass

from nixbench.corpus.task import Task
from nixbench.corpus.task_digest import task_digest
from nixbench.errors import InputError
from nixbench.rig.programs.cache import Programs, find_programs
from nixbench.sources.pins import Source, find_pin, find_source

PROGRAMS = "the rig's programs"


@dataclass(frozen=True)
class Sources:
    allow_unpinned: bool = False

    def find(self, name: str) -> Source | None:
        return _find(name, self.allow_unpinned)

    def missing(self, task: Task) -> list[str]:
        names = [name for name in task.sources if self.find(name) is None]
        return [*names, PROGRAMS] if task.rig and find_programs() is None else names

    def require_programs(self) -> Programs:
        if (programs := find_programs()) is None:
            raise InputError(f"{PROGRAMS} are not set up; run `nixbench setup`")
        return programs

    def require(self, names: tuple[str, ...], user: str) -> dict[str, Source]:
        found = {name: source for name in names if (source := self.find(name))}
        if missing := [name for name in names if name not in found]:
            raise InputError(f"{user} needs {' and '.join(missing)}; run `nixbench setup`")
        return found

    def digest(self, task: Task) -> str:
        """On the trees that are set up, or else on the pinned ones."""
        hashes = {name: (self.find(name) or find_pin(name)).nar_hash for name in task.sources}
        programs = find_programs() if task.rig else None
        return task_digest(task, hashes, programs.fingerprint if programs and not programs.pinned else None)


@functools.cache
def _find(name: str, allow_unpinned: bool) -> Source | None:
    return find_source(name, allow_unpinned=allow_unpinned)
