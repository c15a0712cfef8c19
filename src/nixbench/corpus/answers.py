"""A task's known solutions, right and wrong, and what `answers/answers.toml` says of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from nixbench.corpus.fields import Fields
from nixbench.corpus.task import Task
from nixbench.corpus.trees import lay_over, make_folder, remove
from nixbench.errors import InputError
from nixbench.files import read_toml

Kind = Literal["reference", "starter", "right", "wrong"]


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
    edits: Mapping[str, bytes | None] = field(default_factory=dict)
    """Files to replace or delete at the end; a mutant's."""

    @property
    def should_pass(self) -> bool:
        return self.kind in ("reference", "right")

    @property
    def label(self) -> str:
        return self.kind if self.kind == self.name else f"{self.kind}/{self.name}"

    def apply(self, tree: Path) -> None:
        """Turn a copy of the starter into this answer."""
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


def load_answers(task: Task) -> Answers:
    path = task.path / "answers/answers.toml"
    index = Fields(path, read_toml(path) if path.exists() else {})
    index.only("reference", "starter", "right", "wrong", "equivalent", "change")
    reference, starter, equivalent = map(index.section, ("reference", "starter", "equivalent"))
    reference.only("delete")
    starter.only("fails")
    return Answers(
        reference=Answer("reference", "reference", task.path / "reference", reference.paths("delete")),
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


def _others(task: Task, index: Fields, kind: Literal["right", "wrong"]) -> list[Answer]:
    home = task.path / "answers" / kind
    folders = {path.name: path for path in home.glob("*/") if path.is_dir()}
    answers = []
    for name in sorted({*folders, *index.section(kind).table}):
        entry = index.section(kind).section(name)
        entry.only("why", "delete", "blind", *(["fails"] if kind == "wrong" else []))
        if name not in folders and not entry.paths("delete"):
            raise InputError(f"{home / name}: no such folder, though answers.toml names it; add its files")
        fails = _fails(task, entry) if kind == "wrong" and task.criteria else None
        answers.append(
            Answer(kind, name, folders.get(name), entry.paths("delete"), fails, entry.flag("blind", False))
        )
    return answers


def _fails(task: Task, entry: Fields) -> str:
    return entry.choice("fails", [criterion.id for criterion in task.criteria if criterion.required])
