"""A private folder for one harness process, swept by a later one if this one is killed.

The lock is on the folder itself, so that one which is half made or half removed is known to be dead too.
"""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nixbench.files import remove_tree
from nixbench.sandbox.account import dropped_id

PREFIX = "nixbench-tmp-"


@contextmanager
def scratch_root() -> Iterator[Path]:
    parent = Path(tempfile.gettempdir()).resolve()
    _sweep(parent)
    while True:
        root = Path(tempfile.mkdtemp(prefix=PREFIX, dir=parent))
        with _claimed(root) as ours:
            # Another process's sweep may have come between making the folder and locking it.
            if not ours:
                continue
            try:
                if (account := dropped_id()) is not None:
                    os.chown(root, 0, account)
                    root.chmod(0o710)
                yield root
            finally:
                remove_tree(root)
        return


def new_folder(root: Path) -> Path:
    folder = Path(tempfile.mkdtemp(dir=root))
    folder.chmod(0o755)
    return folder


@contextmanager
def scratch_folder(root: Path) -> Iterator[Path]:
    folder = new_folder(root)
    try:
        yield folder
    finally:
        remove_tree(folder)


@contextmanager
def _claimed(folder: Path) -> Iterator[bool]:
    """Whether the folder is there, and no other process has it."""
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    except FileNotFoundError:
        yield False
        return
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            ours = folder.exists()
        except BlockingIOError:
            ours = False
        yield ours
    finally:
        os.close(descriptor)


def _sweep(parent: Path) -> None:
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):
            if folder.lstat().st_uid == os.geteuid():
                with _claimed(folder) as dead:
                    if dead:
                        remove_tree(folder)
