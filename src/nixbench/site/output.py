"""The site's folder. A manifest in it lists what was written, and nothing else is ever replaced or deleted."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import msgspec

from nixbench.errors import InputError
from nixbench.files import locked, write_whole

MANIFEST = ".nixbench-site.json"
# Names are added here before their files exist, so that a killed build leaves no file without an owner.
JOURNAL = ".nixbench-site.journal"
DRAFT = ".nixbench-site.partial"


class Manifest(msgspec.Struct):
    files: dict[str, str] = {}
    """Each file's fingerprint."""
    batches: dict[str, list[str]] = {}
    """The files that were made from the inputs with this fingerprint."""
    values: dict[str, str] = {}


def fingerprint(*parts: object) -> str:
    return _hash(msgspec.json.encode(parts, enc_hook=str))


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


class Output:
    def __init__(self, root: Path, journal: TextIO) -> None:
        self.root, self._journal = root, journal
        self.written = 0
        self._draft = root / DRAFT
        self._draft.unlink(missing_ok=True)
        self._old, self._new = _read_manifest(root), Manifest()
        self._batch: list[str] = []
        self._folders = {""}

    @property
    def files(self) -> int:
        return len(self._new.files)

    def owns(self, name: str) -> bool:
        return name in self._old.files or name in self._new.files

    def write(self, name: str, content: str | bytes) -> None:
        """`name` is relative, with slashes. A file that already has this content is left alone."""
        if not _is_inner(name):
            raise ValueError(f"{name!r} is not a path inside the site")
        data = content.encode(errors="replace") if isinstance(content, str) else content
        path, mark = self.root / name, _hash(data)
        self._batch.append(name)
        if self._new.files.get(name, self._old.files.get(name)) != mark or not path.is_file():
            self._make_folder(name.rpartition("/")[0])
            if not self.owns(name) and os.path.lexists(path):
                raise InputError(f"{path}: nixbench did not write it; move it, or build in another folder")
            self._journal.write(f"{name}\n")
            self._journal.flush()
            self._draft.write_bytes(data)
            self._draft.replace(path)
            self.written += 1
        self._new.files[name] = mark

    def batch(self, inputs: str, make: Callable[[], None]) -> None:
        """Call `make`, unless the files that it wrote for these inputs last time are still there."""
        names, old = self._old.batches.get(inputs), self._old.files
        if names is not None and all(old.get(n) and os.access(f"{self.root}/{n}", os.F_OK) for n in names):
            self._new.files.update((name, old[name]) for name in names)
        else:
            names = self._batch = []
            make()
            self._batch = []
        self._new.batches[inputs] = names

    def remember(self, inputs: str, compute: Callable[[], str]) -> str:
        """A value that is kept from one build to the next. The manifest is published, so it must be public."""
        value = self._new.values[inputs] = self._old.values.get(inputs) or compute()
        return value

    def _make_folder(self, name: str) -> None:
        if name not in self._folders:
            self._make_folder(name.rpartition("/")[0])
            folder = self.root / name
            if folder.is_symlink() or folder.is_file():
                raise InputError(
                    f"{folder}: the site needs a folder here; move it, or build in another folder"
                )
            folder.mkdir(exist_ok=True)
            self._folders.add(name)

    def finish(self) -> None:
        root = self.root.resolve()
        for name in filter(_is_inner, self._old.files.keys() - self._new.files.keys()):
            path = root / name
            if path.parent.resolve() == path.parent and path.is_file():
                path.unlink()
                with suppress(OSError):
                    for folder in Path(name).parents[:-1]:
                        (root / folder).rmdir()
        write_whole(root / MANIFEST, msgspec.json.encode(self._new))
        self._journal.truncate(0)


@contextmanager
def open_output(root: Path) -> Iterator[Output]:
    """On a clean exit, what an earlier build wrote and this one didn't is removed."""
    if root.exists() and not root.is_dir():
        raise InputError(f"{root}: is not a folder; give a folder for the site")
    with locked(root / JOURNAL), (root / JOURNAL).open("a", encoding="utf-8") as journal:
        output = Output(root, journal)
        yield output
        output.finish()


def _read_manifest(root: Path) -> Manifest:
    try:
        manifest = msgspec.json.decode((root / MANIFEST).read_bytes(), type=Manifest)
    except FileNotFoundError:
        manifest = Manifest()
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise InputError(f"{root / MANIFEST}: is damaged; build in an empty folder") from None
    manifest.files.update(dict.fromkeys((root / JOURNAL).read_text("utf-8", "replace").splitlines(), ""))
    return manifest


def _is_inner(name: str) -> bool:
    return name.isprintable() and not {"", ".", ".."} & set(name.split("/"))
