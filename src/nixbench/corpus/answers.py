"""A task's known solutions, right and wrong, and what `answers/answers.toml` says of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from nixbench.corpus.fields import Fields
from nixbench.corpus.task import Task
from nixbench.corpus.trees import lay_over, make_folder, remove
from nixbench.errors import InputError, did_you_mean
from nixbench.files import read_toml

Kind = Literal["reference", "starter", "right", "wrong"]
BASES = ("reference", "starter")
"""What a patch can be on."""


@dataclass(frozen=True)
class Answer:
    kind: Kind
    name: str
    folder: Path | None = None
    """Laid over the starter."""
    delete: tuple[str, ...] = ()
    fails: str | None = None
    """The criterion that must reject it."""
    blind: bool = False
    """Written by a model that saw only the prompt and the starter."""
    patch: Path | None = None
    """In place of `folder` and `delete`."""
    on: str | None = None
    """Which of `BASES` the patch changes; None if answers.toml doesn't say."""
    edits: Mapping[str, bytes | None] = field(default_factory=dict)
    """Files to replace or delete at the end; a mutant's."""

    @property
    def should_pass(self) -> bool:
        return self.kind in ("reference", "right")

    @property
    def label(self) -> str:
        return self.kind if self.kind == self.name else f"{self.kind}/{self.name}"

    def apply(self, tree: Path) -> None:
        """Turn a copy of the starter into this answer, which is no patch. `trial.answer_tree` lays out any."""
        assert self.patch is None
        for name in self.delete:
            if (tree / name).parent.resolve().is_relative_to(tree.resolve()):
                remove(tree / name)
        if self.folder:
            lay_over(self.folder, tree)
        for name, content in self.edits.items():
            if content is None:
                remove(tree / name)
            else:
                make_folder((tree / name).parent)
                (tree / name).write_bytes(content)


@dataclass(frozen=True, kw_only=True)
class Change:
    """An upstream change that a fresh task rests on. `note` and `source` start with a source's name."""

    name: str
    check: Path
    """A Nix file that gives `old` and `new`."""
    release: str
    note: str
    mentions: str
    """Words of the note."""
    source: str
    error: str | None
    """Words of the error that `old` throws; None if it is just false."""


@dataclass(frozen=True)
class Answers:
    reference: Answer
    starter: Answer
    others: tuple[Answer, ...]
    equivalent: Mapping[str, str]
    """Why each of these mutants, by id, is as right as the reference."""
    changes: tuple[Change, ...] = ()

    @property
    def all(self) -> tuple[Answer, ...]:
        return (self.reference, self.starter, *self.others)

    def find(self, label: str) -> Answer:
        known = {answer.label: answer for answer in self.all}
        if label not in known:
            raise InputError(
                f'there is no answer "{label}"{did_you_mean(label, known)}; use one of {", ".join(known)}'
            )
        return known[label]


def index_path(task: Task) -> Path:
    return task.path / "answers/answers.toml"


def _index(task: Task) -> Fields:
    path = index_path(task)
    index = Fields(path, read_toml(path) if path.exists() else {})
    index.only("reference", "starter", "right", "wrong", "equivalent", "change")
    return index


def load_reference(task: Task) -> Answer:
    entry = _index(task).section("reference")
    entry.only("delete")
    return Answer("reference", "reference", task.path / "reference", entry.paths("delete"))


def load_answers(task: Task) -> Answers:
    index = _index(task)
    starter, equivalent = index.section("starter"), index.section("equivalent")
    starter.only("fails")
    return Answers(
        reference=load_reference(task),
        starter=Answer("starter", "starter", fails=_fails(task, starter) if starter.table else None),
        others=(*_others(task, index, "right"), *_others(task, index, "wrong")),
        equivalent={mutant: equivalent.text(mutant) for mutant in equivalent.table},
        changes=tuple(_change(task, index.section("change"), name) for name in index.section("change").table),
    )


def _change(task: Task, changes: Fields, name: str) -> Change:
    entry = changes.section(name)
    entry.only("release", "note", "mentions", "source", "error")
    if not (check := task.path / "answers/change" / f"{name}.nix").is_file():
        raise InputError(f"{check}: no such file, though answers.toml names it; add the paired check")
    return Change(
        name=name,
        check=check,
        release=entry.text("release"),
        note=entry.text("note"),
        mentions=entry.text("mentions"),
        source=entry.text("source"),
        error=entry.text("error") if "error" in entry.table else None,
    )


def _others(task: Task, index: Fields, kind: Kind) -> list[Answer]:
    home = task.path / "answers" / kind
    folders = {path.name for path in home.glob("*/") if path.is_dir()}
    patches = {path.stem for path in home.glob("[!.]*.patch") if not path.is_dir()}
    if misnamed := sorted(path for path in home.glob("[!.]*.diff") if not path.is_dir()):
        raise InputError(f"{misnamed[0]}: would not be graded; rename it to {misnamed[0].stem}.patch")
    return [
        _other(task, kind, name, index.section(kind).section(name), name in folders, name in patches)
        for name in sorted({*folders, *patches, *index.section(kind).table})
    ]


def _other(task: Task, kind: Kind, name: str, entry: Fields, is_folder: bool, is_patch: bool) -> Answer:
    folder = task.path / "answers" / kind / name
    patch = folder.with_name(f"{name}.patch") if is_patch else None
    entry.only("on", "why", "delete", "blind", *(["fails"] if kind == "wrong" else []))
    if patch and is_folder:
        raise InputError(f"{patch}: {kind}/{name} is both this patch and a folder; remove or rename one")
    if not (patch or is_folder or entry.paths("delete")):
        raise InputError(
            f"{folder}.patch: no such folder or patch, though answers.toml names it; "
            f"save one with `nixbench answer save {task.id} {kind}/{name} DIR`, or remove the entry"
        )
    if patch and "delete" in entry.table:
        entry.refuse("delete", f"it only with a folder; remove it, and let {patch.name} delete the files")
    if not patch and entry.table.get("on", "starter") != "starter":
        entry.refuse("on", "it only with a patch; remove it, since a folder is laid over the starter")
    return Answer(
        kind,
        name,
        folder=folder if is_folder else None,
        delete=entry.paths("delete"),
        fails=_fails(task, entry) if kind == "wrong" and task.criteria else None,
        blind=entry.flag("blind", False),
        patch=patch,
        on=entry.choice("on", BASES) if patch and "on" in entry.table else None,
    )


def _fails(task: Task, entry: Fields) -> str:
    return entry.choice("fails", [criterion.id for criterion in task.criteria if criterion.required])
