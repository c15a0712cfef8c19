"""Copy what an agent left into a tree that can be trusted to be plain: files, folders and unfollowed links."""

import os
import re
import stat
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nixbench.corpus.trees import make_folder
from nixbench.sandbox.job import MAX_DEPTH, MAX_PATH_BYTES, MIB, Breach, Limits
from nixbench.sandbox.log import CHUNK, Masker, mask
from nixbench.trial.git import PROMPT_FILE

# Names that `git apply` refuses, since some file system takes each for git's own.
GIT_FOLDER = re.compile(r"(^|\\)(\.git|git~1)[. ]*($|[:\\])", re.IGNORECASE)
GIT_MODULES = re.compile(r"(^|\\)(\.gitmodules|gitmod~\d|gi7eba~\d)[. ]*($|:)", re.IGNORECASE)
MOST_DROPPED = 50


class OverLimit(Exception):
    def __init__(self, breach: Breach) -> None:
        self.breach = breach


@dataclass
class Freezer:
    """Every process that could change the source has ended, or it is the user's own folder."""

    starter: Path
    limits: Limits
    secrets: Sequence[bytes] = ()
    may_unlock: bool = True
    """Whether unreadable entries may be made readable; not in a user's own folder."""
    leave_out: Path | None = None
    skip: Sequence[str] = ()
    """Names to pass over at any depth."""
    given: Collection[str] = ()
    """Paths to pass over, unless the agent has made folders of them."""
    dropped: list[str] = field(default_factory=list)
    _bytes: int = 0
    _entries: int = 0

    def freeze(self, source: Path, target: Path) -> None:
        make_folder(target)
        if source.is_dir() and not source.is_symlink():
            self._folder(source, target, Path())

    def _folder(self, source: Path, root: Path, under: Path) -> None:
        self._unlock(source, 0o500)
        with os.scandir(source) as listing:
            for entry in listing:
                if not under.parts and entry.name in (".git", PROMPT_FILE):
                    continue
                if entry.name in self.skip or entry.path == str(self.leave_out):
                    continue
                if (
                    self.given
                    and str(under / entry.name) in self.given
                    and not entry.is_dir(follow_symlinks=False)
                ):
                    continue
                self._entry(entry, root, under / os.fsdecode(mask(os.fsencode(entry.name), self.secrets)))

    def _entry(self, entry: os.DirEntry[str], root: Path, name: Path) -> None:
        status = entry.stat(follow_symlinks=False)
        self._count(name, status)
        source, target = Path(entry.path), root / name
        is_link = stat.S_ISLNK(status.st_mode)
        refused = GIT_FOLDER.search(entry.name) or (is_link and any(map(GIT_MODULES.search, name.parts)))
        if refused or os.path.lexists(target):
            self._drop(name)
        elif stat.S_ISDIR(status.st_mode):
            make_folder(target)
            self._folder(source, root, name)
            # A patch can't make an empty folder, so only those that the starter has may stay.
            if _is_empty(target) and not _is_empty(self.starter / name):
                target.rmdir()
        elif is_link:
            # Bytes, since a Path would tidy the target.
            os.symlink(mask(os.readlink(os.fsencode(source)), self.secrets), target)  # noqa: PTH115, PTH211
        elif stat.S_ISREG(status.st_mode):
            self._file(source, target, executable=bool(status.st_mode & 0o100))
        else:
            self._drop(name)

    def _count(self, name: Path, status: os.stat_result) -> None:
        self._entries += 1
        self._bytes += status.st_size if stat.S_ISREG(status.st_mode) else 0
        if self._entries > self.limits.worktree_files:
            raise OverLimit("worktree-files")
        if self._bytes > self.limits.worktree_mib * MIB:
            raise OverLimit("worktree-size")
        if len(os.fsencode(name)) > MAX_PATH_BYTES or len(name.parts) > MAX_DEPTH:
            raise OverLimit("worktree-depth")

    def _file(self, source: Path, target: Path, *, executable: bool) -> None:
        self._unlock(source, 0o400)
        masker = Masker(self.secrets)
        descriptor = os.open(source, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        with os.fdopen(descriptor, "rb", buffering=0) as reader, target.open("wb") as writer:
            while chunk := reader.read(CHUNK):
                writer.write(masker.feed(chunk))
            writer.write(masker.flush())
            os.fchmod(writer.fileno(), 0o755 if executable else 0o644)

    def _unlock(self, path: Path, bits: int) -> None:
        if self.may_unlock and (mode := path.lstat().st_mode) & bits != bits:
            path.chmod(stat.S_IMODE(mode) | bits)

    def _drop(self, name: Path) -> None:
        if len(self.dropped) < MOST_DROPPED:
            self.dropped.append(os.fsencode(name).decode(errors="replace"))


def _is_empty(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink() and not any(path.iterdir())
