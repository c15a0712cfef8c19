"""The flake inputs that a task locks, besides its pinned sources."""

from contextlib import suppress

from nixbench.corpus.task import Task
from nixbench.errors import InputError
from nixbench.sources.lock import LockedInput, read_lock
from nixbench.sources.pins import find_pin


def task_inputs(task: Task) -> list[LockedInput]:
    """Those of the starter, and then any that only the reference has. Each tree is listed once."""
    found: dict[str, LockedInput] = {}
    for path in (task.part(tree) / name for tree in ("starter", "reference") for name in task.locks):
        # A lock file that is missing or broken may be just what the task is about.
        with suppress(InputError):
            for each in read_lock(path):
                if not any(f"{each.name}/".startswith(f"{name}/") for name in task.without_inputs):
                    found.setdefault(each.nar_hash, each)
    pinned = {find_pin(name).nar_hash for name in task.sources} if found else set()
    return [each for nar_hash, each in found.items() if nar_hash not in pinned]


def own_nixpkgs(task: Task, inputs: list[LockedInput]) -> LockedInput | None:
    """The input that is the task's `<nixpkgs>`, in place of the pinned one."""
    if task.suite == "core" or "nixpkgs" in task.sources:
        return None
    named = [each for each in inputs if each.name == "nixpkgs"]
    others = [each for each in inputs if str(each.locked.get("repo")).lower() == "nixpkgs"]
    return next(iter(named + others), None)
