"""Observe: all that a judge can learn about a tree. The judge's own process never reads or loads the tree."""

from __future__ import annotations

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from .checks import require
from .confinement import TASK, Stage, confirm_start, end
from .errors import NOT_BUILT, EvaluatorFault, Unjudged, Unmet
from .evaluation import Evaluator, NixError
from .gaps import check_output, check_refusal

TYPE_CHECKING = False  # `typing` takes longer to import than the rest of the kit.
if TYPE_CHECKING:
    from typing import Any

Files = Mapping[str, str | bytes | Path | None]
"""Contents by name. A `Path` is the target of a symbolic link."""


class Ran:
    """How a program ended."""

    def __init__(self, argv: Sequence[str], code: int, stdout: str, stderr: str) -> None:
        self.argv, self.code, self.stdout, self.stderr = argv, code, stdout, stderr

    def ok(self) -> str:
        """Its output. The criterion is unmet unless it exited 0."""
        said = " ".join((self.stderr or self.stdout).split())[-700:]
        require(self.code == 0, f"{Path(self.argv[0]).name} exited {self.code}: {said}")
        return self.stdout


class Candidate:
    def __init__(
        self, stage: Stage, tree: Path, *, trusted: bool = False, evaluator: Evaluator | None = None
    ) -> None:
        """`evaluator` is that of the tree whose variant this one is."""
        self._stage, self._tree, self._trusted = stage, tree, trusted
        self._evaluator = evaluator or Evaluator(stage, tree)
        self._variant = tree if evaluator else None
        self.baseline: Any = None
        """What the judge's `@baseline` function saw in the starter."""
        self._built: dict[Path, Ran] = {}
        self._needs: dict[tuple[str, ...], str] = {}
        self._retries: dict[tuple[str, ...], Evaluator] = {}
        self._variants: dict[object, Candidate] = {}
        self._starter: Candidate | None = None
        self.repo = stage.seen(tree)
        """The tree's path, read-only, for `run`, `nix` and `read`."""
        self.inputs = TASK / "tests/inputs"
        self.can_build = stage.can_build
        """False on the real sources."""

    def value(self, probe: str, *arguments: object) -> Any:
        """A probe of `observe.nix`, applied to the arguments, as JSON. Unmet if it doesn't evaluate."""
        return self._probe(probe, arguments, "value")

    def error(self, probe: str, *arguments: object) -> str:
        """The cause that Nix gives for refusing a probe, without the stack. Unmet if it evaluates."""
        try:
            self._evaluator.probe(probe, arguments, view="value", variant=self._variant)
        except NixError as error:
            self._rule_out_gap(error, probe, arguments, "value")
            return error.cause()
        raise Unmet(f"{_call(probe, arguments)} evaluates, but should be refused")

    def _probe(self, probe: str, arguments: tuple[object, ...], view: str) -> object:
        try:
            return self._evaluator.probe(probe, arguments, view=view, variant=self._variant)
        except NixError as error:
            print(f"--- {_call(probe, arguments)}\n{error}", flush=True)
            # A build can wreck the store, and must not turn its own failure into the evaluator's.
            if self._trusted and not self._stage.has_built:
                raise EvaluatorFault(f"{probe} doesn't evaluate on the starter") from None
            self._rule_out_gap(error, probe, arguments, view)
            raise Unmet(f"{_call(probe, arguments)} doesn't evaluate: {error.cause()[:600]}") from None

    def _rule_out_gap(self, error: NixError, probe: str, arguments: tuple[object, ...], view: str) -> None:
        def retry(suspects: tuple[str, ...]) -> str:
            if suspects not in self._retries:
                self._retries[suspects] = Evaluator(self._stage, self._tree, suspects)
            try:
                self._retries[suspects].probe(probe, arguments, view=view, variant=None)
            except NixError as again:
                return again.cause()
            return ""

        check_refusal(error.cause(), retry)

    def refers(self, probe: str, *arguments: object) -> tuple[Path, list[str]]:
        """The probe as a path, and the derivations and files that it depends on directly. Nothing is built."""
        plan = self._probe(probe, arguments, "plan")
        assert isinstance(plan, dict)
        return Path(plan["path"]), plan["needs"]

    def needs(self, probe: str, *arguments: object) -> set[str]:
        """Every derivation and file that building the probe would take, at any depth."""
        direct = tuple(self.refers(probe, *arguments)[1])
        if direct not in self._needs:
            self._needs[direct] = self._run(
                ["nix-store", "--query", "--requisites", *direct], store=True
            ).ok()
        return set(self._needs[direct].split())

    def derivation_path(self, probe: str, *arguments: object) -> str:
        return str(self._probe(probe, arguments, "drvPath"))

    def try_build(self, probe: str, *arguments: object) -> tuple[Path, Ran]:
        """Build a probe that is a derivation, or a path or string made of some. Its path, and how Nix ended."""
        path, needs = self.refers(probe, *arguments)
        if not self._stage.can_build:
            raise Unjudged(NOT_BUILT)
        if path not in self._built:
            argv = ["nix-store", "--realise", *needs]
            ran = self._built[path] = self._run(argv, store=True)
            if ran.code:
                print(f"--- building {_call(probe, arguments)}\n{ran.stderr[-8000:]}", flush=True)
        return path, self._built[path]

    def build(self, probe: str, *arguments: object) -> Path:
        """The path of the probe's output. Unmet if it doesn't build."""
        path, ran = self.try_build(probe, *arguments)
        ran.ok()
        return path

    def run(
        self,
        argv: Sequence[str | Path],
        *,
        stdin: str = "",
        env: Mapping[str, str | Path] | None = None,
        cwd: Path | None = None,
        seconds: float = 15,
    ) -> Ran:
        """Run a program. It can write only to its own /tmp and to folders made by `folder`."""
        return self._run(argv, store=False, seconds=seconds, stdin=stdin, env=env, cwd=cwd)

    def nix(self, argv: Sequence[str | Path], *, env: Mapping[str, str | Path] | None = None) -> Ran:
        """Run a command that may write to the store, such as `nix flake check` or `nix-shell --run`."""
        if not (self._stage.can_build or self._stage.whole_systems):
            raise Unjudged(NOT_BUILT)
        return self._run(argv, store=True, env=env, cwd=self.repo)

    def _run(
        self,
        argv: Sequence[str | Path],
        *,
        store: bool,
        seconds: float | None = None,
        stdin: str = "",
        env: Mapping[str, str | Path] | None = None,
        cwd: Path | None = None,
    ) -> Ran:
        words = list(map(str, argv))
        self._stage.has_built |= store and self._stage.can_build
        variables = {name: str(value) for name, value in (env or {}).items()}
        process = self._stage.start(words, self._tree, store=store, cwd=cwd, env=variables, merge=False)
        confirm_start(process)
        try:
            output, errors = process.communicate(stdin.encode(), timeout=seconds)
        except subprocess.TimeoutExpired:
            end(process)
            self._stage.timed_out = True
            raise Unmet(f"{Path(words[0]).name} was still running after {seconds:g} s") from None
        ran = Ran(words, process.returncode, output.decode(errors="replace"), errors.decode(errors="replace"))
        if ran.code:
            check_output(ran.stderr)
        return ran

    def read(self, path: Path) -> str:
        """A file's text. Read in the sandbox, since a link in an output could lead to the expected values."""
        return self.run(["cat", "--", path]).ok()

    def files(self, folder: Path) -> list[str]:
        """The relative paths of the files under a folder, sorted, following links."""
        listing = self.run(["find", "-L", f"{folder}/", "!", "-type", "d", "-print0"]).ok()
        return sorted(name.removeprefix(f"{folder}/") for name in listing.split("\0") if name)

    def store_paths(self) -> list[str]:
        """The names of all that this grading has put in the Nix store so far, without their hashes."""
        if self._stage.whole_systems:
            raise EvaluatorFault("the store starts with the starter's files in it; ask `needs` instead")
        return sorted(name[33:] for name in self._stage.store_entries() - self._stage.store_at_start)

    def folder(self, files: Files | None = None) -> Path:
        """A new folder that programs may write to. Files that start with `#!` are executable."""
        folder = self._stage.new_folder()
        _write(folder, files or {})
        self._stage.shared.append(self._stage.hand_over(folder))
        return folder

    def variant(self, files: Files) -> Candidate:
        """The same tree with files added, replaced or (given None) deleted: a host or input never seen before."""
        key = tuple(files.items())
        if key not in self._variants:
            self._variants[key] = self._vary(files)
            self._variants[key].baseline = self.baseline
        return self._variants[key]

    def _vary(self, files: Files) -> Candidate:
        if not self._stage.whole_systems:
            return self._copy(self._tree, files, trusted=self._trusted)
        import hashlib

        # Named by its files alone, so that it has one path in the baseline and in every grading.
        name = hashlib.sha256(repr((self._variant and self._variant.parent.name, files)).encode()).hexdigest()
        tree = self._stage.variants / name[:16] / self._stage.workdir.name
        _copy_tree(self._tree, tree, files)
        return Candidate(self._stage, tree, trusted=self._trusted, evaluator=self._evaluator)

    @property
    def starter(self) -> Candidate:
        """The starter, under the same probes, in a Nix process of its own."""
        self._starter = self._starter or self._copy(TASK / "starter", {}, trusted=True)
        return self._starter

    def _copy(self, source: Path, files: Files, *, trusted: bool) -> Candidate:
        tree = self._stage.new_folder() / self._stage.workdir.name
        _copy_tree(source, tree, files)
        return Candidate(self._stage, tree, trusted=trusted)


def _copy_tree(source: Path, target: Path, files: Files) -> None:
    import shutil

    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target, symlinks=True)
    _write(target, files)


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        path = folder / name
        require(
            path.resolve().is_relative_to(folder.resolve()), f"{name} is a link that leaves the repository"
        )
        if content is None:
            path.unlink(missing_ok=True)
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            path.unlink(missing_ok=True)
            path.symlink_to(content)
            continue
        data = content.encode() if isinstance(content, str) else content
        path.write_bytes(data)
        if data.startswith(b"#!"):
            path.chmod(0o755)


def _call(probe: str, arguments: tuple[object, ...]) -> str:
    return " ".join([probe, *map(repr, arguments)])[:200]
