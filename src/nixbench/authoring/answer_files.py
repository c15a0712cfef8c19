"""Write answers into a task's folder: all of a change, or none of it."""

import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from nixbench.authoring.answer_index import AnswerIndex
from nixbench.authoring.snapshots import Snapshot, write_snapshot
from nixbench.corpus.answers import index_path
from nixbench.corpus.task import Task
from nixbench.corpus.trees import make_folder
from nixbench.files import remove_tree, sync
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.git import diff_stored, make_neutral_repository, store_tree


class AnswerFiles:
    """Gathers changes, which reach the task on `commit`. Patches are made on the two trees that it is given."""

    def __init__(self, task: Task, starter: Snapshot, reference: Snapshot, scratch: Path) -> None:
        self._task, self._starter, self._reference, self._scratch = task, starter, reference, scratch
        self.index = AnswerIndex(index_path(task))
        self._files: dict[Path, bytes] = {}
        self._folders: dict[Path, Snapshot | None] = {}
        self._repository = Path(tempfile.mkdtemp(dir=scratch))
        make_neutral_repository(self._repository)
        self._bases = {"starter": self._stored(starter), "reference": self._stored(reference)}

    def put_patch(self, label: str, tree: Snapshot) -> str:
        """Says which base gave the smaller patch. A folder of the same name goes."""
        stored = self._stored(tree)
        patches = {name: diff_stored(self._repository, base, stored) for name, base in self._bases.items()}
        on = min(patches, key=lambda name: (not patches[name], len(patches[name])))
        self._files[self._task.path / "answers" / f"{label}.patch"] = patches[on]
        if (folder := self._task.path / "answers" / label).is_dir():
            self._folders[folder] = None
        self.index.set(label, "on", on)
        self.index.set(label, "delete", None)
        return on

    def put_starter(self) -> None:
        self._folders[self._task.starter] = self._starter

    def put_reference(self) -> None:
        starter, reference = self._starter, self._reference
        self._folders[self._task.path / "reference"] = {
            name: file for name, file in reference.items() if starter.get(name) != file
        }
        kept = {path for name in reference for path in _way_to(name)}
        gone = {next((path for path in _way_to(name) if path not in kept), None) for name in starter}
        deleted = sorted(filter(None, gone))
        if deleted != sorted(self.index.get("reference", "delete") or []):
            self.index.set("reference", "delete", deleted or None)

    def commit(self) -> None:
        """Everything is written beside the task first, so that only renames are left, and those can be undone."""
        if self.index.changed:
            self._files[self.index.path] = self.index.text.encode()
        home = self._task.path.resolve()
        draft = Path(tempfile.mkdtemp(prefix=f".{home.name}.", suffix=".partial", dir=home.parent))
        places = {place: draft / str(number) for number, place in enumerate([*self._folders, *self._files])}
        with ExitStack() as undo:
            undo.callback(_discard, draft)
            for place, files in self._folders.items():
                if files is not None:
                    shutil.copytree(place, places[place], symlinks=True)
                    write_snapshot(files, places[place])
            for place, content in self._files.items():
                places[place].write_bytes(content)
                sync(places[place])
            for place, new in places.items():
                if not place.parent.is_dir():
                    make_folder(place.parent)
                for source, target in ((place, new.with_suffix(".old")), (new, place)):
                    if os.path.lexists(source):
                        undo.callback(_move_back, target, source)
                        source.rename(target)
            undo.pop_all()
        remove_tree(draft)

    def _stored(self, files: Snapshot) -> str:
        with scratch_folder(self._scratch) as tree:
            write_snapshot(files, tree)
            return store_tree(self._repository, tree)


def _way_to(name: str) -> list[str]:
    """`a/b/c` gives `a`, `a/b` and `a/b/c`."""
    return [*map(str, reversed(PurePosixPath(name).parents[:-1])), name]


def _move_back(target: Path, source: Path) -> None:
    if not os.path.lexists(source):
        target.rename(source)


def _discard(draft: Path) -> None:
    """It stays if it has the only copy of something that couldn't be moved back."""
    if not any(draft.glob("*.old")):
        remove_tree(draft)
