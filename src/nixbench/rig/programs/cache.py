"""The programs in the user's cache."""

import hashlib
import platform
import sys
from dataclasses import dataclass
from pathlib import Path

from nixbench.files import cache_dir
from nixbench.rig.programs.lock import Group, ProgramLock, fingerprint, pinned_lock

LAYOUT = [Path(__file__).with_name(name) for name in ("unpack.py", "relocation.toml")]
"""They decide where a package's files lie."""


@dataclass(frozen=True)
class Programs:
    lock: ProgramLock

    @property
    def pinned(self) -> bool:
        return self.fingerprint == fingerprint(pinned_lock().of("programs"))

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.lock.of("programs"))

    def folder(self, group: Group = "programs") -> Path:
        """Holds `usr`. Its name changes with the packages, and with the way that they are laid out."""
        recipe = b"".join(path.read_bytes() for path in LAYOUT)
        key = hashlib.sha256(fingerprint(self.lock.of(group)).encode() + recipe).hexdigest()
        return home() / f"{group}-{key[:16]}"

    def has(self, group: Group) -> bool:
        return self.folder(group).is_dir()


def is_supported() -> bool:
    return (sys.platform, platform.machine()) == ("linux", "x86_64")


def home() -> Path:
    return cache_dir() / "rig"


def unpinned_lock() -> Path:
    """Of the programs that `--allow-unpinned` took in place of today's pins."""
    return home() / f"instead-of-{fingerprint(pinned_lock().packages)[:16]}.lock"


def find_programs() -> Programs | None:
    """What `nixbench setup` has installed."""
    locks = [pinned_lock()]
    if unpinned_lock().exists():
        locks.insert(0, ProgramLock.parse(unpinned_lock().read_text()))
    return next((programs for programs in map(Programs, locks) if programs.has("programs")), None)
