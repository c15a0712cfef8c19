"""A private folder for one harness process, swept by a later one if this one is killed."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nixbench.files import locked, remove_tree
from nixbench.sandbox.account import dropped_id

PREFIX = "nixbench-scratch-"


@contextmanager
def scratch_root() -> Iterator[Path]:
    parent = Path(tempfile.gettempdir()).resolve()
    _sweep(parent)
    root = Path(tempfile.mkdtemp(prefix=PREFIX, dir=parent))
    try:
        with locked(root / "lock.new"):
            # The lock takes its name once it is held, so a sweep never takes a new folder for a dead one.
            (root / "lock.new").rename(root / "lock")
            if (account := dropped_id()) is not None:
                os.chown(root, 0, account)
                root.chmod(0o710)
            yield root
    finally:
        remove_tree(root)


@contextmanager
def scratch_folder(root: Path) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(dir=root))
    folder.chmod(0o755)
    try:
        yield folder
    finally:
        remove_tree(folder)


def _sweep(parent: Path) -> None:
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):
            if folder.lstat().st_uid == os.geteuid() and not folder.is_symlink():
                if (folder / "lock").exists():
                    with locked(folder / "lock", wait=False):
                        remove_tree(folder)
                elif _age(folder) > 60:
                    remove_tree(folder)


def _age(folder: Path) -> float:
    return time.time() - folder.stat().st_mtime
