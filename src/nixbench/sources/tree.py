"""Writing a tree from entries that nobody has vouched for yet."""

import os
from pathlib import Path
from typing import IO

from nixbench.sources.cache import OnProgress, Progress

MAX_ENTRIES = 1_000_000
MAX_BYTES = 4 * 2**30


class BadTree(Exception):
    """Says what is wrong with an entry; the caller knows where it came from."""


class TreeWriter:
    """Writes only into folders that it made itself and replaces nothing, so no link is ever followed.

    Modes keep just what a NAR holds, the executable bit, and let every user read.
    """

    def __init__(self, root: Path, progress: OnProgress) -> None:
        self.root = root
        self._progress = progress
        self._folders = {""}
        self._files: set[str] = set()
        self._links: set[str] = set()
        self._bytes = 0
        root.mkdir()
        root.chmod(0o755)

    def folder(self, name: str) -> None:
        if (name := _inside(name)) not in self._folders:
            path = self._claim(name, self._folders)
            path.mkdir()
            path.chmod(0o755)

    def file(self, name: str, content: IO[bytes], mode: int, size: int) -> None:
        """`size` is only a claim, which lets one huge file be refused unread."""
        self._check_size(self._bytes + size)
        with self._claim(_inside(name), self._files).open("xb") as file:
            os.fchmod(file.fileno(), 0o555 if mode & 0o100 else 0o444)
            while chunk := content.read(2**16):
                self._bytes += len(chunk)
                self._check_size(self._bytes)
                file.write(chunk)

    def link(self, name: str, target: str) -> None:
        if not target or "\0" in target:
            raise BadTree(f"the link {name!r} has no valid target")
        self._claim(_inside(name), self._links).symlink_to(target)

    def hard_link(self, name: str, target: str) -> None:
        if _inside(target) not in self._files:
            raise BadTree(f"{name!r} is a hard link to {target!r}, which is no file of the tree")
        with (self.root / _inside(target)).open("rb") as file:
            status = os.fstat(file.fileno())
            self.file(name, file, status.st_mode, status.st_size)

    def links_out_of(self, tree: Path) -> list[str]:
        """The links that lead out of `tree`, which is the root or a folder in it."""
        real = tree.resolve()
        paths = (self.root / name for name in sorted(self._links))
        return [
            str(path.relative_to(tree))
            for path in paths
            if not Path(os.path.realpath(path)).is_relative_to(real)
        ]

    @staticmethod
    def _check_size(total: int) -> None:
        if total > MAX_BYTES:
            raise BadTree(f"it holds more than {MAX_BYTES // 2**30} GiB")

    def _claim(self, name: str, kind: set[str]) -> Path:
        if name in self._folders or name in self._files or name in self._links:
            raise BadTree(f"{name or '.'!r} appears twice, or is written through a link")
        if (parent := name.rpartition("/")[0]) not in self._folders:
            self.folder(parent)
        kind.add(name)
        count = len(self._folders) + len(self._files) + len(self._links)
        if count > MAX_ENTRIES:
            raise BadTree(f"it holds more than {MAX_ENTRIES:,} entries")
        if count % 500 == 2:
            self._progress(Progress("unpack", count))
        return self.root / name


def _inside(name: str) -> str:
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if name.startswith("/") or ".." in parts:
        raise BadTree(f"{name!r} leads out of the tree")
    if "\0" in name or len(parts) > 100 or any(len(os.fsencode(part)) > 255 for part in parts):
        raise BadTree(f"{name[:100]!r} is no usable file name")
    return "/".join(parts)
