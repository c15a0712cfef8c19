"""Lay an answer out as a worktree, and save a worktree as an answer."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from nixbench.authoring.answer_files import AnswerFiles
from nixbench.authoring.real_fix.history import write_history
from nixbench.authoring.real_fix.repository import GitRepository
from nixbench.authoring.snapshots import Snapshot, carry_over, differing, take_snapshot, write_snapshot
from nixbench.corpus.answers import BASES, Answer, load_answers, load_reference
from nixbench.corpus.task import Task
from nixbench.corpus.trees import LITTER, lay_over, remove
from nixbench.errors import InputError, did_you_mean
from nixbench.files import locked_folder
from nixbench.sandbox.job import Limits
from nixbench.sandbox.scratch import new_folder, scratch_folder, scratch_root
from nixbench.sources.pins import Source
from nixbench.trial.answer_tree import lay_out_answer
from nixbench.trial.freeze import Freezer, OverLimit
from nixbench.trial.git import PROMPT_FILE, mark_new_files
from nixbench.trial.open_worktree import OpenWorktree, lay_out_open_worktree
from nixbench.trial.source_store import adjust_locks, with_pinned_hashes
from nixbench.trial.sources import Sources

LABEL = re.compile(r"reference|starter|(right|wrong)/\w[\w.-]{0,127}")
HELD = ".git/nixbench-answers"
"""In a worktree: a digest of each answer that was laid out in it or saved from it."""


@dataclass(frozen=True, kw_only=True)
class Saving:
    """A field that is None keeps what answers.toml says."""

    label: str
    worktree: Path
    fails: str | None = None
    why: str | None = None
    blind: bool | None = None
    replace: bool = False
    """Overwrite an answer even though the worktree never held it."""
    history: bool = False
    """With the starter: keep the worktree's commits as the task's history."""


class SavedAnswer(msgspec.Struct, frozen=True, kw_only=True):
    task_id: str
    name: str
    path: Path
    on: str | None
    """What its patch is on; None for the reference and the starter, which are folders."""
    files: list[str]
    """Where it differs from that; for a folder, from what it was."""
    carried: list[str]
    """The other answers that got the same change."""
    left: dict[str, str]
    """Those that didn't get all of it, each with the reason."""


@dataclass(frozen=True)
class _Trees:
    """Reads a task's answers and worktrees, with lock files that name the pins."""

    task: Task
    sources: Mapping[str, Source]
    scratch: Path

    def of(self, answer: Answer) -> tuple[Snapshot, str]:
        """Also says what it builds on."""
        with scratch_folder(self.scratch) as tree:
            base = lay_out_answer(self.task, answer, self.sources, tree)
            return take_snapshot(tree), base

    def bases(self) -> dict[str, Snapshot]:
        return {
            base.label: self.of(base)[0] for base in (Answer("starter", "starter"), load_reference(self.task))
        }

    def of_worktree(self, worktree: Path) -> Snapshot:
        """What `grade` would take of it."""
        limits = Limits()
        freezer = Freezer(self.task.starter, limits, may_unlock=False, skip=[*LITTER - {".git"}])
        with scratch_folder(self.scratch) as tree:
            try:
                freezer.freeze(worktree.resolve(), tree)
            except OverLimit as over:
                raise InputError(
                    f"{worktree}: breaks {limits.describe(over.breach)}; remove what is no part of the answer"
                ) from None
            files = take_snapshot(tree)
        if freezer.dropped:
            raise InputError(
                f"{worktree / freezer.dropped[0]}: a patch can't hold it; move it out of the worktree"
            )
        return {
            name: replace(file, content=with_pinned_hashes(file.content, self.sources))
            for name, file in files.items()
        }


def lay_out_answer_worktree(task: Task, label: str, sources: Sources, folder: Path) -> OpenWorktree:
    """`start`'s worktree, with the answer as changes that aren't committed."""
    answer, in_use = load_answers(task).find(label), sources.require(task.sources, task.id)
    with scratch_root() as scratch:
        files, _ = _Trees(task, in_use, scratch).of(answer)
    worktree = lay_out_open_worktree(task, sources, folder)
    write_snapshot({**files, PROMPT_FILE: take_snapshot(folder)[PROMPT_FILE]}, folder)
    adjust_locks(folder, in_use)
    mark_new_files(folder.resolve())
    _note_held(folder, label, files)
    return worktree


def save_answer(task: Task, saving: Saving, others: Sequence[Task] = ()) -> SavedAnswer:
    """A change to a starter is also carried over to the answers of those `others` that share it."""
    label = saving.label
    _check_request(task, saving)
    # Whatever this command is allowed to grade on, the worktree may have been laid out on an unpinned tree.
    in_use = {name: source for name in task.sources if (source := Sources(allow_unpinned=True).find(name))}
    sharing = [other for other in others if other != task and other.starter == task.starter]
    with locked_folder(task.starter.parent), scratch_root() as scratch:
        trees = _Trees(task, in_use, scratch)
        tree = trees.of_worktree(saving.worktree)
        old = trees.bases()
        _check_tree(saving, tree, old)
        if not saving.replace:
            _check_nothing_is_lost(trees, saving, tree)
        if label in BASES:
            files, carried, left = _change_base(trees, old, label, tree)
            on, path = None, task.part(label)
        else:
            files, carried, left = AnswerFiles(task, old["starter"], old["reference"], scratch), [], {}
            on, path = files.put_patch(label, tree), task.path / "answers" / f"{label}.patch"
        for key, value in {"fails": saving.fails, "why": saving.why, "blind": saving.blind}.items():
            if value is not None:
                files.index.set(label, key, value)
        if saving.fails or label.startswith("wrong/"):
            _check_fails(task, label, files.index.get(label, "fails"))
        changes = [files]
        for other in sharing if label == "starter" else ():
            theirs = _Trees(other, in_use, new_folder(scratch))
            more, their_carried, their_left = _change_base(theirs, theirs.bases(), label, tree)
            changes.append(more)
            carried += [f"{other.id}'s {name}" for name in their_carried]
            left |= {f"{other.id}'s {name}": reason for name, reason in their_left.items()}
        if saving.history:
            repository = GitRepository(saving.worktree)
            write_history(repository, repository.commit("HEAD", "--history"), scratch / "history")
        for change in changes:
            change.commit()
        if saving.history:
            remove(task.starter.with_name("history"))
            lay_over(scratch / "history", task.starter.with_name("history"))
    _note_held(saving.worktree, label, tree)
    changed = differing(old[on or label], tree)
    return SavedAnswer(
        task_id=task.id, name=label, path=path, on=on, files=changed, carried=carried, left=left
    )


def _change_base(
    trees: _Trees, old: Mapping[str, Snapshot], base: str, tree: Snapshot
) -> tuple[AnswerFiles, list[str], dict[str, str]]:
    """Replace the starter or the reference, and make every patch anew. Also gives `carried` and `left`."""
    new, carried, left = {**old, base: tree}, [], {}

    def follow(label: str, own: Snapshot, on: str) -> Snapshot:
        merged, conflicts = carry_over(old[on], new[on], own, trees.scratch)
        if conflicts and base == "reference":
            # Half of a change to a solution is seldom one.
            left[label] = f"stays as it was, since its {', '.join(conflicts)} conflicts with the change"
            return own
        if conflicts:
            left[label] = f"keeps its own {', '.join(conflicts)}, which conflicts with the change"
        elif merged != own:
            carried.append(label)
        return merged

    if base == "starter":
        new["reference"] = follow("reference", old["reference"], "starter")
    files = AnswerFiles(trees.task, new["starter"], new["reference"], trees.scratch)
    files.put_reference()
    if base == "starter":
        files.put_starter()
    for answer in load_answers(trees.task).others:
        if answer.patch:
            try:
                own, on = trees.of(answer)
            except InputError as error:
                left[answer.label] = f"is not touched: {error}"
                continue
            # A blind answer owes nothing to the reference, even where its patch is on it.
            follows = "starter" if answer.blind or base == "starter" else on
            files.put_patch(answer.label, follow(answer.label, own, follows))
    return files, carried, left


def _check_request(task: Task, saving: Saving) -> None:
    label, kind = saving.label, saving.label.partition("/")[0]
    if not LABEL.fullmatch(label) or label.endswith(".patch"):
        raise InputError(
            f'"{label}" is not an answer\'s name; use reference, starter, right/NAME or wrong/NAME, '
            "with letters, digits and hyphens in NAME"
        )
    if not saving.worktree.is_dir():
        raise InputError(f"{saving.worktree}: no such folder; `nixbench start {task.id} DIR` lays one out")
    if task.path.resolve().is_relative_to(saving.worktree.resolve()):
        raise InputError(f"{saving.worktree}: holds the task itself; give the folder of a worktree")
    if saving.worktree.resolve().is_relative_to(task.path.resolve()):
        raise InputError(
            f"{saving.worktree}: is part of the task; save a worktree from `nixbench answer lay-out` instead"
        )
    if saving.fails is not None and kind in ("reference", "right"):
        raise InputError(f"{label} must fail nothing; leave out --fails, or save it as wrong/NAME")
    if saving.history and not (label == "starter" and (saving.worktree / ".git").exists()):
        raise InputError("--history keeps the commits before a starter; save a git repository as the starter")
    if label in BASES and (saving.why is not None or saving.blind is not None):
        raise InputError(
            f"--why and --blind describe right and wrong answers; leave them out for the {label}"
        )


def _check_fails(task: Task, label: str, fails: object) -> None:
    required = [criterion.id for criterion in task.criteria if criterion.required]
    if fails and not task.criteria:
        raise InputError(f"{task.id} has no criteria; leave out --fails")
    if task.criteria and fails not in required:
        fault = f'"{fails}" is no required criterion{did_you_mean(str(fails), required)}'
        raise InputError(
            f"{label}: {fault if fails else 'needs the criterion that rejects it'}; "
            f"give --fails with one of {', '.join(required)}"
        )


def _check_tree(saving: Saving, tree: Snapshot, old: Mapping[str, Snapshot]) -> None:
    if not tree:
        raise InputError(f"{saving.worktree}: has no files; give the folder of a worktree")
    if saving.label != "starter" and tree == old["starter"]:
        raise InputError(
            f"{saving.worktree}: is the same as the starter; make the answer's changes there first"
        )
    if saving.label.startswith(("wrong/", "starter")) and tree == old["reference"]:
        raise InputError(f"{saving.worktree}: is the same as the reference; make the mistake there first")


def _check_nothing_is_lost(trees: _Trees, saving: Saving, tree: Snapshot) -> None:
    """An answer is overwritten only from a worktree that has held it as it is now."""
    label, home = saving.label, trees.task.path / "answers"
    if label not in BASES and not any((home / name).exists() for name in (label, f"{label}.patch")):
        return
    answer = load_answers(trees.task).find(label)
    with suppress(InputError, OSError):
        present, _ = trees.of(answer)
        if present == tree or _digest(label, present) in (saving.worktree / HELD).read_text().split():
            return
    raise InputError(
        f"{trees.task.id} already has a {label}, and {saving.worktree} was not laid out from it as it is now; "
        f"add --replace to overwrite it{'' if label in BASES else ', or choose another name'}"
    )


def _note_held(worktree: Path, label: str, files: Snapshot) -> None:
    with suppress(OSError), (worktree / HELD).open("a") as held:
        held.write(f"{_digest(label, files)}\n")


def _digest(label: str, files: Snapshot) -> str:
    return hashlib.sha256(ascii([label, sorted(files.items())]).encode()).hexdigest()
