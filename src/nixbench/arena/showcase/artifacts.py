"""Artifacts on disk: whether they are sound, and what their content is."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from nixbench.arena.showcase.format import CaseKind
from nixbench.files import entries_under


def leaves(path: Path, folder: Path) -> bool:
    """Whether following links takes `path` out of `folder`, which must itself be resolved."""
    return not Path(os.path.realpath(path)).is_relative_to(folder)


def files_under(folder: Path) -> Iterator[Path]:
    """Everything but real folders."""
    return (folder / name for name, entry in entries_under(folder) if not entry.is_dir(follow_symlinks=False))


def is_own(name: Path) -> bool:
    """Dot files are where a project keeps its keys and history, and installed packages are not its work."""
    return not any(part.startswith(".") or part == "node_modules" for part in name.parts)


def artifact_files(path: Path) -> list[Path]:
    """The file itself, or a project's own files."""
    if not path.is_dir():
        return [path]
    return [file for file in files_under(path) if is_own(file.relative_to(path)) and file.is_file()]


def artifact_problems(path: Path, kind: CaseKind) -> Iterator[str]:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        yield f"{path}: no such artifact; add it, or remove its run"
    elif kind == "react":
        if not (path / "package.json").is_file():
            yield f"{path}: not a folder with a package.json; give the whole React project"
            return
        for file in files_under(path):
            if leaves(file, path.resolve()):
                yield f"{file}: a link that leaves the project's folder; put the file itself there"
            elif not (file.is_file() or file.is_symlink()):
                yield f"{file}: not a regular file; remove it"
    elif not path.is_file():
        yield f"{path}: not a regular file; give the {kind} file itself"
    elif not path.stat().st_size:
        yield f"{path}: empty; give the {kind} that the agent made"


def digest(path: Path) -> str:
    """Of content alone: the artifact's own name and place don't enter."""
    total = hashlib.sha256()
    for file in artifact_files(path):
        with file.open("rb") as content:
            total.update(os.fsencode(file.relative_to(path)) + b"\0")
            total.update(hashlib.file_digest(content, "sha256").digest())
    return f"sha256:{total.hexdigest()}"
