"""What no job may see, even where it lies inside something that is shown."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from nixbench.errors import InputError
from nixbench.files import PACKAGE, cache_dir, shipped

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
OTHER_INSTALLS = ("{}lib/python3*/*-packages/nixbench", "{}python3*/*-packages/nixbench", "{}nixbench/_data")


def hidden_paths(tasks_dirs: Iterable[Path], others: Iterable[Path]) -> frozenset[Path]:
    """Task folders, with their archive and the git history that holds them too."""
    hidden = {PACKAGE, cache_dir(), *others}
    for folder in {shipped("tasks"), *tasks_dirs}:
        folder = folder.resolve()
        hidden |= {folder, folder.with_name("archive"), *(parent / ".git" for parent in folder.parents)}
    return frozenset(path.resolve() for path in hidden)


def within(shown: Path, hidden: frozenset[Path]) -> Iterator[Path]:
    """The folders to cover inside one that is shown, other installations of nixbench among them."""
    yield from (path for path in hidden if path.is_relative_to(shown) and path.is_dir())
    for pattern in OTHER_INSTALLS:
        for depth in ("", "local/", ".venv/", "venv/"):
            for found in shown.glob(pattern.format(depth)):
                if (real := found.resolve()).is_relative_to(shown) and real.is_dir():
                    yield real


def check_mount(path: Path, hidden: frozenset[Path]) -> None:
    real = path.resolve()
    if not real.exists():
        raise InputError(f"--mount {path}: no such file or folder; check the path")
    if any(map(real.is_relative_to, hidden)):
        raise InputError(
            f"--mount {path}: holds tasks, results or the harness, which agents may not see; move it"
        )
    covers = any(Path(place).is_relative_to(real) for place in RESERVED)
    if covers or any(map(real.is_relative_to, ("/nix/var", "/proc", "/etc"))):
        raise InputError(f"--mount {path}: the sandbox has its own; name a narrower path, or a copy")
