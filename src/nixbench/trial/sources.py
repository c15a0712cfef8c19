"""Which trees a task is graded on."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nixbench.corpus.inputs import own_nixpkgs, task_inputs
from nixbench.corpus.task import Task
from nixbench.corpus.task_digest import task_digest
from nixbench.errors import InputError
from nixbench.rig.programs.cache import Programs, find_programs
from nixbench.sources.inputs import find_input
from nixbench.sources.lock import LockedInput
from nixbench.sources.pins import Source, find_pin, find_source
from nixbench.text import first_few

PROGRAMS = "the rig's programs"
ONLY_IN_NAMESPACES = "its hosts run only in namespaces"


@dataclass(frozen=True)
class TaskInputs:
    """The flake inputs that a task locks, as this machine has them."""

    locked: Sequence[LockedInput] = ()
    trees: Mapping[str, Source] = field(default_factory=dict)
    """Those of `locked`. The one that is the task's `<nixpkgs>` has that key, and the others their hashes."""
    missing: Sequence[LockedInput] = ()

    @property
    def lack(self) -> str | None:
        """What is missing, and the fix."""
        names = first_few([each.name for each in self.missing])
        return (
            f"the task locks flake inputs that are not set up ({names}); run `nixbench setup`"
            if names
            else None
        )

    def searched(self, sources: Mapping[str, Source]) -> dict[str, Source]:
        """The trees that the task's search path and flake registry name."""
        return {**sources, **{name: tree for name, tree in self.trees.items() if name == "nixpkgs"}}


@dataclass(frozen=True)
class Sources:
    allow_unpinned: bool = False

    def find(self, name: str) -> Source | None:
        return _find(name, self.allow_unpinned)

    def missing(self, task: Task) -> list[str]:
        names = [name for name in task.sources if self.find(name) is None]
        return [*names, PROGRAMS] if task.rig and find_programs() is None else names

    def unfit(self, task: Task) -> str | None:
        """Why this machine can't grade a task, whatever is set up."""
        if not task.needs_namespaces:
            return None
        from nixbench.rig.choice import evident_obstacle

        return (obstacle := evident_obstacle()) and f"{ONLY_IN_NAMESPACES}, but {obstacle}"

    def require_programs(self) -> Programs:
        if (programs := find_programs()) is None:
            raise InputError(f"{PROGRAMS} are not set up; run `nixbench setup`")
        return programs

    def require(self, names: tuple[str, ...], user: str) -> dict[str, Source]:
        found = {name: source for name in names if (source := self.find(name))}
        if missing := [name for name in names if name not in found]:
            raise InputError(f"{user} needs {' and '.join(missing)}; run `nixbench setup`")
        return found

    def inputs(self, task: Task) -> TaskInputs:
        locked = task_inputs(task)
        own = own_nixpkgs(task, locked)
        found = [(each, find_input(each)) for each in locked]
        return TaskInputs(
            locked=[each for each, source in found if source],
            trees={
                "nixpkgs" if each is own else source.path.name: source for each, source in found if source
            },
            missing=[each for each, source in found if not source],
        )

    def digest(self, task: Task) -> str:
        """On the trees that are set up, or else on the pinned ones."""
        hashes = {name: (self.find(name) or find_pin(name)).nar_hash for name in task.sources}
        programs = find_programs() if task.rig else None
        return task_digest(task, hashes, programs.fingerprint if programs and not programs.pinned else None)


@functools.cache
def _find(name: str, allow_unpinned: bool) -> Source | None:
    return find_source(name, allow_unpinned=allow_unpinned)
