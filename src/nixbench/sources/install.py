"""Putting a verified tree into the cache, whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from nixbench.errors import HostError, InputError
from nixbench.files import locked, remove_tree
from nixbench.sources.cache import (
    OnProgress,
    Pin,
    Progress,
    Source,
    home,
    register,
    require_allowed,
    source_for,
)
from nixbench.sources.damage import note_intact
from nixbench.sources.nar import nar_hash
from nixbench.sources.tree import BadTree, TreeWriter
from nixbench.sources.unpack import unpack


@contextmanager
def workspace(trees: Path, name: str) -> Iterator[Path]:
    """The source's lock, and an empty folder beside its trees. What a killed process left there is swept."""
    draft = trees / "partial"
    try:
        with locked(trees / "lock"):
            for folder in (trees, trees.parent):
                if folder.stat().st_mode & 0o055 != 0o055:
                    folder.chmod(0o755)
            remove_tree(draft)
            draft.mkdir(mode=0o700)
            try:
                yield draft
            finally:
                remove_tree(draft)
    except OSError as error:
        raise HostError(
            f"{error.filename or trees}: {error.strerror}, while installing {name}; "
            "mend that path's permissions, free some space, or set NIXBENCH_CACHE to another folder"
        ) from None


def require_tree(origin: Path, label: str) -> None:
    if not (os.path.isdir(origin) or os.path.isfile(origin)):  # noqa: PTH112, PTH113 (these never raise)
        raise InputError(f"{label}: no such folder or archive; give a folder, a tar archive or a zip archive")


@dataclass(frozen=True)
class Installer:
    pin: Pin
    nix: Path
    allow_unpinned: bool
    progress: OnProgress = lambda _: None

    def install(self, origin: Path | None) -> Source:
        if origin is not None:
            require_tree(origin, str(origin))
        with workspace(home(self.pin), self.pin.name) as draft:
            source = self._download(draft) if origin is None else self.add(origin, str(origin), draft)
            note_intact(source)
            register(self.pin, source)
        return source

    def add(
        self, origin: Path, label: str, draft: Path, hashed: Callable[[str], None] = lambda _: None
    ) -> Source:
        """Copy `origin` and hash the copy, which is what tasks read. `hashed` hears of refused trees too."""
        writer = TreeWriter(draft / "tree", self.progress)
        try:
            tree = unpack(origin, writer)
        except BadTree as error:
            raise InputError(f"{label}: {error}; get a clean copy of {self.pin.name}") from None
        source = source_for(self.pin, self._hash(tree))
        hashed(source.nar_hash)
        require_allowed(self.pin, source.nar_hash, label, allow_unpinned=self.allow_unpinned)
        # The pin vouches for its own links. In another tree they would bring in files that no hash covers.
        if not source.pinned and (links := writer.links_out_of(tree)):
            raise InputError(f"{label}: the link {links[0]!r} leads out of the tree; remove it")
        if not self._intact(source):
            # One flush of everything is far cheaper than one for each of nixpkgs' files.
            os.sync()
            if os.path.lexists(source.path):
                source.path.rename(draft / "damaged")
            tree.rename(source.path)
        return source

    def _download(self, draft: Path) -> Source:
        if self._intact(source := source_for(self.pin, self.pin.nar_hash)):
            return source
        from nixbench.sources.download import download

        address = download(self.pin, draft / "archive", self.progress)
        return self.add(draft / "archive", address, draft)

    def _intact(self, source: Source) -> bool:
        return source.path.is_dir() and self._hash(source.path) == source.nar_hash

    def _hash(self, tree: Path) -> str:
        self.progress(Progress("verify"))
        return nar_hash(self.nix, tree)
