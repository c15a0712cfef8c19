"""The lock: every package that the rig runs, by version and hash."""

import hashlib
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Literal

Group = Literal["programs", "kernel"]
LOCK = Path(__file__).with_name("amd64.lock")
DATED = "# Debian as of "


@dataclass(frozen=True)
class DebianPackage:
    group: str
    name: str
    version: str
    size: int
    sha256: str
    path: str
    """Below a mirror's address."""


@dataclass(frozen=True)
class ProgramLock:
    date: str
    """Of the archive that had these versions, such as 20261030T080801Z."""
    packages: tuple[DebianPackage, ...]

    @classmethod
    def parse(cls, text: str) -> "ProgramLock":
        head, *lines = text.splitlines()
        rows = (line.split() for line in lines)
        packages = (DebianPackage(g, name, v, int(size), sha, path) for g, name, v, size, sha, path in rows)
        return cls(head.removeprefix(DATED), tuple(packages))

    def text(self) -> str:
        rows = (" ".join(map(str, astuple(package))) for package in self.packages)
        return "\n".join([DATED + self.date, *rows]) + "\n"

    def of(self, group: Group) -> list[DebianPackage]:
        return [package for package in self.packages if package.group == group]


def pinned_lock() -> ProgramLock:
    return ProgramLock.parse(LOCK.read_text())


def fingerprint(packages: Iterable[DebianPackage]) -> str:
    return hashlib.sha256(" ".join(sorted(package.sha256 for package in packages)).encode()).hexdigest()
