"""What no job may see, even where it lies inside something that is shown."""

import functools
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from nixbench.errors import InputError
from nixbench.files import PACKAGE, cache_dir, shipped
from nixbench.sandbox.answer_search import PACKAGE_FILE, find_answers, holds_answers

RESERVED = (
    "/nix/store",
    "/nix/var/nix",
    "/proc",
    "/sys",
    "/dev",
    "/etc",
    "/tmp",
    "/run",
    "/opt/nixbench",
    "/home/agent",
)


def hidden_paths(tasks_dirs: Iterable[Path], others: Iterable[Path]) -> frozenset[Path]:
    """Task folders, with their archive and the git history that holds them too."""
    hidden = {PACKAGE, cache_dir(), *others}
    for folder in {shipped("tasks"), *tasks_dirs}:
        folder = folder.resolve()
        hidden |= {folder, folder.with_name("archive"), *(parent / ".git" for parent in folder.parents)}
    return frozenset(path.resolve() for path in hidden)


@functools.cache
def within(shown: Path, hidden: frozenset[Path]) -> frozenset[Path]:
    """The folders and files to cover inside one that is shown."""
    covers = {path for path in hidden if path.is_relative_to(shown) and path.is_dir()}
    found = set(find_answers(shown)) if shown.is_dir() else set()
    for parent in {path.parent for path in found if path != shown}:
        # Each cover slows every job's start, so a corpus or a folder of results gets just one.
        if (
            (parent / "corpus.toml").exists()
            or (parent / "summary.json").exists()
            or parent.name == "studies"
        ):
            found |= {parent} - {shown}
            beside = list(parent.parent.iterdir()) if (parent.parent / "studies").is_dir() else []
            if (
                beside
                and parent != shown
                and all(p.name == "studies" or (p / "summary.json").exists() for p in beside)
            ):
                found |= {parent.parent} - {shown}
    # The history of a repository has what its folders have.
    histories = {parent / ".git" for path in found for parent in path.parents if parent.is_relative_to(shown)}
    covers |= found | {path for path in histories if path.is_dir() and not path.is_symlink()}
    return frozenset(cover for cover in covers if covers.isdisjoint(cover.parents))


def is_hidden(path: Path, hidden: frozenset[Path]) -> bool:
    """Whether it is, or lies in, something that no job may see."""
    real = path.resolve()
    if any(map(real.is_relative_to, hidden)) or PACKAGE_FILE.fullmatch(real.name):
        return True
    for folder in (real, *real.parents):
        with suppress(OSError):
            if holds_answers(str(folder), os.listdir(folder)):  # noqa: PTH208
                return True
    return False


def check_mount(path: Path, hidden: frozenset[Path]) -> None:
    real = path.resolve()
    if not real.exists():
        raise InputError(f"--mount {path}: no such file or folder; check the path")
    if is_hidden(real, hidden):
        raise InputError(
            f"--mount {path}: holds tasks, results or the harness, which agents may not see; move it"
        )
    covers = any(Path(place).is_relative_to(real) for place in RESERVED)
    if covers or any(map(real.is_relative_to, ("/nix/var", "/proc", "/etc"))):
        raise InputError(f"--mount {path}: the sandbox has its own; name a narrower path, or a copy")
