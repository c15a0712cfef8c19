"""Reading what users write, and writing what must survive a crash."""

import errno
import fcntl
import os
import re
import shutil
import subprocess
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import webencodings

from nixbench.errors import InputError

MAX_TEXT_BYTES = 4 * 2**20
LEAST_ROOM = 2**20
"""A disk with fewer bytes free is taken for full."""
ROOM_SECONDS = 6
SETTLING_NS = 2 * 10**9
"""A file system's clock ticks too slowly to tell a file that is this new from the same file changed once more."""
PACKAGE = Path(__file__).resolve().parent
KIT = PACKAGE / "kit"
STAND_INS = PACKAGE / "standin"
"""Has a small tree for each source, under the source's name."""


def shipped(name: str) -> Path:
    """`tasks` or `vendor`: inside the package in a wheel, beside `src` in a checkout."""
    installed = PACKAGE / "_data"
    return (installed if installed.is_dir() else PACKAGE.parent.parent) / name


def cache_dir() -> Path:
    """Where everything that can be made again is kept."""
    if chosen := os.environ.get("NIXBENCH_CACHE"):
        return Path(chosen).resolve()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "nixbench"


def read_text(path: Path) -> str:
    """A text file as any editor saves it: UTF-8 or UTF-16, with or without a BOM, with any line ends."""
    if not path.is_file():
        raise InputError(f"{path}: no such file; create it")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; make it readable") from None
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"{path}: larger than {MAX_TEXT_BYTES // 2**20} MiB; shorten it")
    return decode_text(data, path)


def decode_text(data: bytes, path: Path | str) -> str:
    """The same for a file's content. `path` names it in messages."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}: line {line} is not UTF-8; save the file as UTF-8") from None
    if "\0" in text:
        raise InputError(f"{path}: holds NUL bytes; save the file as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        # Quoted in ASCII, since the cause is often a character that looks like a plain space or quote.
        place = re.search(r"at line (\d+)", str(error))
        line = f" in {text.split(chr(10))[int(place[1]) - 1][:80]!a}" if place else ""
        raise InputError(f"{path}: not valid TOML: {error}{line}; correct that line") from None


def entries_under(
    root: Path, skip: Callable[[str], bool] = lambda name: False
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Each entry with its relative name, parents first and in a fixed order, following no link."""
    pending = [("", str(root))]
    while pending:
        prefix, folder = pending.pop()
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        for entry in entries:
            if not skip(name := prefix + entry.name):
                yield name, entry
                if entry.is_dir(follow_symlinks=False):
                    pending.append((f"{name}/", entry.path))


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def require_room(folder: Path) -> None:
    """Call it after a failure that a full disk would explain."""
    if free_bytes(folder) < LEAST_ROOM:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder))


def wait_for_room(folder: Path) -> None:
    """Another process may have filled the disk for a moment. Raises if it stays full."""
    deadline = time.monotonic() + ROOM_SECONDS
    while free_bytes(folder) < LEAST_ROOM and time.monotonic() < deadline:
        time.sleep(0.1)
    require_room(folder)


def sync(path: Path) -> None:
    """Flush a file, or a folder's entries, to the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file so that a reader, even after a power cut, finds the old content or the new."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        draft.write_bytes(data)
        sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def keep_in_cache(path: Path, data: bytes) -> None:
    """A cache that can't be written only costs time."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Hold an exclusive lock that ends with the process. Without `wait`, raises BlockingIOError if taken."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Like `locked`, on the folder itself, which leaves no file among the user's."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def worktrees_home() -> Path:
    """Where each worktree that was laid out with no sandbox has its own Nix store."""
    return cache_dir() / "worktrees"


def remove_tree(path: Path) -> None:
    """Delete a folder whatever was done in it, following no link."""
    try:
        shutil.rmtree(path)
    except (OSError, RecursionError):
        # Unreadable or very deep folders defeat shutil; these two tools handle both.
        if path.is_dir() and not path.is_symlink():
            subprocess.run(["chmod", "-R", "u+rwX", "--", path], stderr=subprocess.DEVNULL, check=False)
        subprocess.run(["rm", "-rf", "--", path], stderr=subprocess.DEVNULL, check=False)
