"""Find a program on the host, and the least of the host that it needs in order to start."""

import functools
import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from nixbench.errors import HostError
from nixbench.sandbox.job import View

STORE = Path("/nix/store")
SYSTEM = tuple(map(Path, ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")))


@functools.cache
def has_system_folders() -> bool:
    """False on NixOS, where every tool is in the store."""
    return Path("/usr/lib").is_dir()


def in_system(path: Path) -> bool:
    return has_system_folders() and any(map(path.is_relative_to, SYSTEM))


def which(name: str) -> Path | None:
    """The program that the user's shell would start, seen through version managers' shims."""
    if not (found := shutil.which(name)):
        return None
    path = Path(found).absolute()
    if path.parent.name == "shims":
        home = path.parent.parent
        manager = home.name.lstrip(".")
        if tool := shutil.which(manager, path=f"{home / 'bin'}{os.pathsep}{os.environ.get('PATH', '')}"):
            done = subprocess.run([tool, "which", path.name], capture_output=True, text=True, check=False)
            return Path(done.stdout.strip()) if done.returncode == 0 else None
    return path


@dataclass
class Needs:
    """Collects installations, then turns them into a view."""

    paths: set[Path] = field(default_factory=set)
    links: dict[Path, Path] = field(default_factory=dict)
    env: dict[str, str] = field(default_factory=dict)
    on_path: dict[str, Path] = field(default_factory=dict)
    """Programs that are started by bare name."""
    programs: set[Path] = field(default_factory=set)
    projects: set[Path] = field(default_factory=set)
    """The code of editable installs."""

    def add_named(self, name: str) -> Path | None:
        if program := which(name):
            self.on_path[name] = program
            self.add_program(program)
        return program

    def add_path(self, path: Path) -> Path:
        """Show a file or folder, with every link on the way to it."""
        real = path.resolve()
        step = path
        while step != real and step not in self.links:
            self.links[step] = real
            # A link inside a folder that is shown keeps its own target, which must then lead on.
            step = (
                Path(os.path.normpath(step.parent.resolve() / step.readlink())) if step.is_symlink() else real
            )
        self.paths.add(real)
        return real

    def add_program(self, program: Path) -> None:
        if program in self.programs:
            return
        self.programs.add(program)
        real = self.add_path(program)
        if not real.is_relative_to(STORE):
            for prefix in {program.parent.resolve().parent, real.parent.parent}:
                self._add_prefix(prefix)
            if outermost := [folder for folder in real.parents if folder.name == "node_modules"]:
                self.paths.add(outermost[-1])
        self._add_interpreter(real)

    def _add_prefix(self, prefix: Path) -> None:
        if in_system(prefix):
            return
        if (prefix / "pyvenv.cfg").is_file():
            self.paths.add(prefix)
            self.add_program(prefix / "bin/python")
            for listing in prefix.glob("lib/python*/site-packages/*.pth"):
                editable = map(Path, listing.read_text(errors="replace").splitlines())
                for project in (path.resolve() for path in editable if path.is_absolute() and path.is_dir()):
                    # Only what can be imported: the rest of a project's folder may hold its keys.
                    code = {module.resolve() for module in project.glob("*.py")}
                    code |= {marker.parent.resolve() for marker in project.glob("*/__init__.py")}
                    self.paths |= code
                    self.projects |= code
        elif (prefix / "conda-meta").is_dir() or any(prefix.glob("lib/python3*/os.py")):
            self.paths.update(
                (prefix / name).resolve() for name in ("bin", "lib") if (prefix / name).is_dir()
            )
        elif prefix.name == ".local" and (packages := list(prefix.glob("lib/python3*/site-packages"))):
            self.paths.update(folder.resolve() for folder in packages)
            self.env["PYTHONUSERBASE"] = str(prefix)

    def _add_interpreter(self, script: Path) -> None:
        try:
            with script.open("rb") as file:
                first, body = file.readline(512), file.read(4096)
        except OSError:
            return
        # pnpm starts a package through a script, where npm has a link.
        for relative in re.findall(
            rb'"\$basedir/([^"]*?node_modules)/', body if first.startswith(b"#!") else b""
        ):
            if (modules := script.parent / os.fsdecode(relative)).is_dir():
                self.paths.add(modules.resolve())
                self.paths.update(path.resolve() for path in modules.parent.glob(".pnpm"))
                self.add_named("node")
        words = os.fsdecode(first[2:]).split() if first.startswith(b"#!") else []
        if words and Path(words[0]).name == "env":
            if names := [word for word in words[1:] if not word.startswith("-") and "=" not in word]:
                self.add_named(names[0])
        elif words and words[0] != "/bin/sh" and Path(words[0]).is_absolute() and Path(words[0]).exists():
            self.add_program(Path(words[0]))

    def view(self, nix: Path) -> View:
        """Store paths bring their closure, and never the rest of the store."""
        roots = {Path(*path.parts[:4]) for path in self.paths if path.is_relative_to(STORE)}
        paths = {path for path in self.paths if not path.is_relative_to(STORE)}
        return View(frozenset(paths | _closure(nix, roots)), dict(self.links), dict(self.env))


def _closure(nix: Path, roots: set[Path]) -> set[Path]:
    if not roots:
        return set()
    argv = [str(nix), "--extra-experimental-features", "nix-command", "path-info", "--offline", "--recursive"]
    done = subprocess.run([*argv, *roots], capture_output=True, text=True, check=False)
    if done.returncode:
        raise HostError(
            f"{min(roots)}: Nix can't list what this depends on: {done.stderr.strip()}\n"
            "Check that `nix-store --query --requisites` works for it."
        )
    return set(map(Path, done.stdout.splitlines()))
