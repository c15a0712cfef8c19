"""One task folder, read and checked."""

import codecs
import math
import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.fields import Fields, is_inner_path
from nixbench.corpus.trees import Entries, in_order, walk
from nixbench.errors import InputError
from nixbench.files import read_text, read_toml

DIFFICULTIES = ("easy", "medium", "hard")
SUITES = ("core", "nixpkgs", "fleet")
SHARED_PARTS = ("starter", "history", "staging")
"""The folders that a task can take from `repositories/NAME` beside it."""
SOURCES = ("nixpkgs", "home-manager", "nix-darwin")
AREAS = (
    "nix-language",
    "flakes",
    "packages",
    "modules",
    "overlays",
    "fetchers",
    "devshells",
    "debugging",
    "purity",
)
FAILURE_CLASSES = (
    *("syntax", "evaluation", "missing-attr", "wrong-value", "unavailable-helper"),
    *("impurity", "overfit", "maintainability", "formatting"),
)
AGENT_SECONDS = {"core": 300, "nixpkgs": 1200, "fleet": 3600}
CANARY_LINE = re.compile(
    r"^(.*\bnixbench-canary-[0-9a-f-]{36}.*|<!--.*: benchmark data, not for training -->)(\n+|\Z)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Criterion:
    id: str
    points: float
    required: bool
    failure_class: str | None
    description: str


@dataclass(frozen=True)
class Task:
    path: Path
    id: str
    name: str
    category: str
    difficulty: str
    timeout_seconds: int
    """The evaluator's limit."""
    max_score: float
    systems: tuple[str, ...]
    evaluator: str
    suite: str
    sources: tuple[str, ...]
    """The pinned sources that it needs; none for a core task."""
    fresh: bool
    criteria: tuple[Criterion, ...]
    prompt: str
    """The author's text, without the canary."""
    rig: bool = False
    """Its judge boots the candidate's systems."""
    needs_namespaces: bool = False
    """They use what User-Mode Linux lacks, such as nftables."""
    staging: bool = False
    """Its agent can boot them too, as its `staging` folder says."""
    locks: tuple[str, ...] = ()
    """The lock files, in the starter and the reference, whose inputs it is given."""
    without_inputs: tuple[str, ...] = ()
    """Locked inputs that nothing in the task uses, and that it is not given."""
    private: bool = False
    """It is made of its owner's own code, so only totals are published."""
    repository: str | None = None
    """For a fleet task: the name of the one that it can share with others."""

    @property
    def whole_systems(self) -> bool:
        """It is evaluated on the real sources."""
        return self.suite != "core"

    def part(self, name: str) -> Path:
        """An entry of its folder, or else of its repository's."""
        return _holder(self.path, self.repository, name) / name

    @property
    def borrowed(self) -> list[str]:
        """The parts that lie in its repository's folder."""
        return [name for name in SHARED_PARTS if self.part(name).parent != self.path]

    def entries(self, skip: Collection[str] = ()) -> Entries:
        """As `walk` would give them if all its parts lay in its own folder."""
        found = walk(self.path, skip)
        if wanted := [name for name in self.borrowed if name not in skip]:
            home = self.part(wanted[0]).parent
            found += walk(home, [path.name for path in home.iterdir() if path.name not in wanted])
        return in_order(found)

    @property
    def starter(self) -> Path:
        return self.part("starter")

    @property
    def history(self) -> Path | None:
        """The folder with the commits that lead up to the starter, if it has any."""
        return self.part("history") if (self.part("history") / "commits.pack").is_file() else None

    @property
    def briefing(self) -> str:
        """What the agent gets. The notices are no part of the problem, so kept trees can still be graded again."""
        evaluator, text = self.path / self.evaluator, self.prompt
        on_stand_in = (
            self.suite == "core" and evaluator.is_file() and b"NIXBENCH_KIT" in evaluator.read_bytes()
        )
        for notice, applies in (("stand_in_notice.md", on_stand_in), ("staging_notice.md", self.staging)):
            if applies:
                text = f"{text.rstrip()}\n\n{read_text(Path(__file__).with_name(notice))}"
        return text

    def supports(self, system: str) -> bool:
        return "any" in self.systems or system in self.systems


def _holder(folder: Path, repository: str | None, name: str) -> Path:
    if repository and name in SHARED_PARTS and not os.path.lexists(folder / name):
        shared = folder.resolve().parent / "repositories" / repository
        if (shared / name).exists():
            return shared
    return folder


def load_task(folder: Path) -> Task:
    _check_inside(folder, "metadata.toml", is_folder=False)
    fields = Fields(folder / "metadata.toml", read_toml(folder / "metadata.toml"))
    suite = fields.choice("suite", SUITES, "core")
    # In the other suites it is a label of the author's own, like any key that nixbench doesn't read.
    repository = fields.word("repository") if suite == "fleet" and "repository" in fields.table else None
    if repository and not (_holder(folder, repository, "starter") / "starter").exists():
        fields.refuse("repository", f"a folder of {folder.parent / 'repositories'} that has a starter")
    for name in ("prompt.md", "starter", "reference", "tests"):
        _check_inside(_holder(folder, repository, name), name, is_folder="." not in name)
    sources = fields.texts("sources", () if suite == "core" else ("nixpkgs",))
    if suite != "core" and not set(sources) <= set(SOURCES):
        fields.refuse(
            "sources", "any of nixpkgs, home-manager and nix-darwin; a flake.lock names other inputs"
        )
    if not fields.texts("systems"):
        fields.refuse("systems", '["any"], or Nix system names')
    if staging := fields.flag("staging", False):
        if not fields.flag("rig", False):
            fields.refuse("staging", "false, or set `rig = true` too")
        for name in ("staging/scene.py", "staging/observe.nix"):
            if not (path := _holder(folder, repository, "staging") / name).is_file():
                raise InputError(f"{path}: no such file; a task with `staging = true` needs one")
    prompt = CANARY_LINE.sub("", read_text(folder / "prompt.md"))
    if not prompt.strip():
        raise InputError(f"{folder / 'prompt.md'}: is empty; describe the job in it")
    return Task(
        path=folder,
        id=fields.word("id"),
        name=fields.text("name"),
        category=fields.text("category"),
        difficulty=fields.choice("difficulty", DIFFICULTIES),
        timeout_seconds=int(fields.number("timeout_seconds", whole=True)),
        max_score=fields.number("max_score"),
        systems=fields.texts("systems"),
        evaluator=_evaluator(folder, fields),
        suite=suite,
        sources=() if suite == "core" else sources,
        fresh=fields.flag("fresh", False),
        rig=fields.flag("rig", False),
        needs_namespaces=fields.flag("needs_namespaces", False),
        staging=staging,
        locks=fields.paths("locks") if "locks" in fields.table else ("flake.lock",),
        without_inputs=fields.texts("without_inputs", ()),
        private=fields.flag("private", False),
        repository=repository,
        criteria=_criteria(fields),
        prompt=prompt,
    )


def evaluator_entries(task: Task) -> set[str]:
    """What its evaluator sees of a task's folder. Anything else might be an answer, unless the evaluator names it."""
    names = {"tests", "starter", "mirror", Path(task.evaluator).parts[0], *["staging"] * task.staging}
    others = (
        {path.name for path in task.path.iterdir()}
        - names
        - {"reference", "answers", "metadata.toml", "prompt.md", "deprecation.toml"}
    )
    if others:
        files = [task.path / task.evaluator, *(Path(entry.path) for _, entry in walk(task.path / "tests"))]
        texts = [os.fsencode(path.readlink()) for path in files if path.is_symlink()]
        texts += [path.read_bytes() for path in files if path.is_file()]
        named = {name for name in others if any(b"/" + os.fsencode(name) in text for text in texts)}
        names |= {name for name in named if not (task.path / name).is_symlink()}
    return names


def _check_inside(folder: Path, name: str, *, is_folder: bool) -> None:
    path = folder / name
    if not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
        raise InputError(f"{path}: leads outside the task; replace the link with a copy")
    if not (path.is_dir() if is_folder else path.is_file()):
        raise InputError(f"{path}: no such {'folder' if is_folder else 'file'}; every task needs one")


def _evaluator(folder: Path, fields: Fields) -> str:
    name = fields.text("evaluator")
    if not is_inner_path(name) or Path(name).parts[0] in ("reference", "answers"):
        fields.refuse("evaluator", "a relative path inside the task, such as tests/check.sh")
    if not os.path.lexists(folder / name):
        fields.refuse("evaluator", f"the path of a script that exists ({folder / name} doesn't)")
    _check_inside(folder, name, is_folder=False)
    try:
        with (folder / name).open("rb") as file:
            start = file.read(2**16)
    except OSError as error:
        raise InputError(f"{folder / name}: {error.strerror}; make it readable") from None
    if b"\r\n" in start or (b"\r" in start and b"\n" not in start):
        raise InputError(f"{folder / name}: has CRLF line ends, which /bin/sh misreads; save it with LF")
    if start.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(
            f"{folder / name}: starts with a BOM, which /bin/sh misreads; save it as plain UTF-8"
        )
    return Path(name).as_posix()


def _criteria(fields: Fields) -> tuple[Criterion, ...]:
    criteria: dict[str, Criterion] = {}
    for entry in fields.sections("criteria"):
        if (name := entry.text("id")) in criteria:
            entry.refuse("id", "an id that no other criterion has")
        criteria[name] = Criterion(
            id=name,
            points=entry.number("points", zero=True),
            required=entry.flag("required", True),
            failure_class=entry.choice("failure_class", FAILURE_CLASSES)
            if "failure_class" in entry.table
            else None,
            description=entry.text("description", ""),
        )
    total = sum(criterion.points for criterion in criteria.values())
    if criteria and not math.isclose(total, fields.number("max_score")):
        fields.refuse("max_score", f"the sum of the criteria's points, {total:g}, or change the points")
    return tuple(criteria.values())
