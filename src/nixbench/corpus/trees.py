"""Walking and copying a task's own folders, which are trusted."""

import os
import shutil
from collections.abc import Collection
from pathlib import Path

from nixbench.errors import InputError
from nixbench.files import entries_under, remove_tree

# Left behind by installers and file managers; a wheel and a checkout must give the same task.
LITTER = frozenset({".git", "__pycache__", ".DS_Store", "Thumbs.db"})
Entries = list[tuple[str, os.DirEntry[str]]]


def walk(root: Path, skip: Collection[str] = ()) -> Entries:
    """A task's entries without litter. `skip` names entries at the top."""
    try:
        entries = list(entries_under(root, lambda name: name in skip or name.rpartition("/")[2] in LITTER))
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}; make it a readable folder") from None
    for _, entry in entries:
        if not (entry.is_symlink() or entry.is_dir() or entry.is_file()):
            raise InputError(f"{entry.path}: is not a file, folder or link; remove it")
    return in_order(entries)


def in_order(entries: Entries) -> Entries:
    """The order that stored digests rest on."""
    return sorted(entries, key=lambda named: os.fsencode(named[0]).split(b"/"))


def is_executable(entry: os.DirEntry[str]) -> bool:
    return bool(entry.stat(follow_symlinks=False).st_mode & 0o100)


def lay_over(source: Path, target: Path, skip: Collection[str] = ()) -> None:
    """Copy a folder's content over another's, replacing links rather than writing through them."""
    make_folder(target)
    for name, entry in walk(source, skip):
        path = target / name
        if entry.is_dir(follow_symlinks=False):
            make_folder(path)
            continue
        try:
            _copy_entry(entry, path)
        except FileExistsError:
            remove(path)
            _copy_entry(entry, path)


def _copy_entry(entry: os.DirEntry[str], path: Path) -> None:
    """Raises FileExistsError if anything is there."""
    if entry.is_symlink():
        path.symlink_to(Path(entry.path).readlink())
        return
    with open(entry.path, "rb", buffering=0) as reader, open(path, "xb") as writer:  # noqa: PTH123
        shutil.copyfileobj(reader, writer)
        os.fchmod(writer.fileno(), 0o755 if is_executable(entry) else 0o644)


def make_folder(path: Path) -> None:
    """A folder that every user can read, whatever the umask, in place of any file or link."""
    try:
        path.mkdir()
    except FileExistsError:
        if path.is_dir() and not path.is_symlink():
            return
        path.unlink()
        path.mkdir()
    except (FileNotFoundError, NotADirectoryError):
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
    path.chmod(0o755)


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except (IsADirectoryError, PermissionError):
        remove_tree(path)


def write_text(path: Path, text: str) -> None:
    remove(path)
    path.write_text(text, encoding="utf-8")
    path.chmod(0o644)


def read_files(root: Path) -> dict[str, bytes]:
    return {name: Path(e.path).read_bytes() for name, e in walk(root) if e.is_file(follow_symlinks=False)}
