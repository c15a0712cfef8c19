"""A task as trials use it: copied once, so that editing its folder can't change a study under way."""

import os
import shutil
import threading
from collections.abc import Mapping
from pathlib import Path

from nixbench.corpus.digest import problem_digest
from nixbench.corpus.task import Task, evaluator_entries
from nixbench.corpus.trees import lay_over, make_folder, walk, write_text
from nixbench.errors import InputError
from nixbench.files import read_text
from nixbench.results.records import RigUsed
from nixbench.sandbox.programs import in_system
from nixbench.sources.pins import Source
from nixbench.trial.git import PROMPT_FILE, commit_all
from nixbench.trial.source_store import SourceStore, adjust_locks
from nixbench.trial.sources import TaskInputs


class PreparedTask:
    def __init__(
        self,
        task: Task,
        digest: str,
        sources: Mapping[str, Source],
        folder: Path,
        inputs: TaskInputs | None = None,
    ) -> None:
        self.task, self.digest, self.sources = task, digest, sources
        self.inputs = inputs or TaskInputs()
        self.trees = {**sources, **self.inputs.trees}
        """All that its Nix store starts with."""
        self.needs_inputs: bool | None = None if task.suite == "core" else True
        """Whether a missing input is an error. `trial/lacking.py` finds that out for a core task."""
        self.problem_digest, self.briefing = problem_digest(task), task.briefing
        self.view = folder / "task"
        """What the evaluator sees of the task."""
        self.starter = self.view / "starter"
        self._repository = folder / "repository"
        self._lock = threading.Lock()
        self.source_store: SourceStore | None = None
        """For a task on the real sources, or one with inputs."""
        self.rig: RigUsed | None = None
        self.baseline_lock, self.starter_lock, self.inputs_lock = (threading.Lock() for _ in range(3))
        self.starter_points: float | None = None
        """Once the starter has been graded."""
        make_folder(self.view)
        for name in evaluator_entries(task):
            if task.part(name).is_dir():
                lay_over(task.part(name), self.view / name, skip=[PROMPT_FILE] if name == "starter" else [])
            elif (task.path / name).is_file():
                shutil.copyfile(task.path / name, self.view / name)
                (self.view / name).chmod(0o755)
        write_text(self.view / "metadata.toml", read_text(task.path / "metadata.toml"))
        write_text(self.view / "prompt.md", task.prompt)
        adjust_locks(self.starter, sources)
        self._refuse_lost_links()

    def _refuse_lost_links(self) -> None:
        """A link to what the evaluator can't see would fail a right answer."""
        for name, entry in walk(self.view, skip=("starter",)):
            if entry.is_symlink():
                target = Path(os.path.realpath(entry.path))
                inside = target.is_relative_to(self.view.resolve())
                if (
                    not (target.exists() and inside)
                    and not in_system(target)
                    and (self.task.path / name).exists()
                ):
                    raise InputError(
                        f"{self.task.path / name}: is a link to something that the evaluator can't see; "
                        "replace it with a copy"
                    )

    def lay_out(self, worktree: Path) -> None:
        """The starter as a repository, and the prompt."""
        with self._lock:
            if not self._repository.exists():
                lay_over(self.starter, draft := self._repository.with_suffix(".draft"))
                commit_all(draft, self.task.history)
                draft.rename(self._repository)
        lay_over(self.starter, worktree)
        lay_over(self._repository / ".git", worktree / ".git")
        write_text(worktree / PROMPT_FILE, self.briefing)
