"""A source named by an environment variable: read once, then watched through its files' sizes and times."""

import hashlib
import os
from pathlib import Path

from nixbench.errors import InputError
from nixbench.files import write_whole
from nixbench.sources.cache import NAR_HASH, Pin, Source, home, require_allowed, source_for
from nixbench.sources.install import Installer, require_tree, workspace
from nixbench.sources.unpack import source_entries


def from_variable(pin: Pin, value: str, *, allow_unpinned: bool, nix: Path | None) -> Source:
    label = f"{pin.variable}={value}"
    origin = Path(os.path.realpath(value))
    require_tree(origin, label)
    try:
        # Taken before the copy, so that an edit during the copy shows next time.
        note = home(pin) / "seen" / _fingerprint(origin)
    except OSError as error:
        raise InputError(f"{label}: {error.filename}: {error.strerror}; make it readable") from None

    def known() -> Source | None:
        try:
            nar_hash = note.read_text(errors="replace")
        except OSError:
            return None
        if not NAR_HASH.fullmatch(nar_hash):
            return None
        require_allowed(pin, nar_hash, label, allow_unpinned=allow_unpinned)
        source = source_for(pin, nar_hash)
        return source if source.path.is_dir() else None

    if source := known():
        return source
    installer = Installer(pin, nix or _default_nix(), allow_unpinned)
    with workspace(home(pin), pin.name) as draft:
        note.parent.mkdir(exist_ok=True)
        return known() or installer.add(origin, label, draft, lambda found: write_whole(note, found.encode()))


def _fingerprint(origin: Path) -> str:
    """Changes with any edit: unlike the modification time, a file's change time can't be set back."""
    digest = hashlib.sha256(os.fsencode(origin))

    def include(name: str, status: os.stat_result) -> None:
        facts = (status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        digest.update(os.fsencode(name) + b"\0%d %d %d %d\0" % facts)

    if not origin.is_dir():
        include("", origin.stat())
        return digest.hexdigest()
    for name, entry in source_entries(origin):
        if entry.is_dir(follow_symlinks=False):
            digest.update(os.fsencode(name) + b"/\0")
        else:
            include(name, entry.stat(follow_symlinks=False))
    return digest.hexdigest()


def _default_nix() -> Path:
    from nixbench.toolchain import find_toolchain

    return find_toolchain().nix
