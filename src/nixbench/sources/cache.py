"""The records of sources, and their place in the cache.

sources/<name>/<hash>/      a verified tree, named by its content and never changed
sources/<name>/<hash>.entries   the sizes and times of its files, as they were when it was verified
sources/<name>/setup.json   which tree `setup` chose, and the unpinned hashes that it was told to allow
sources/<name>/seen/        the hash that each folder or archive named by a variable had when last read
sources/inputs/<hash>       a flake input that a task locks, with its `.entries`
"""

import base64
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from nixbench.errors import InputError
from nixbench.files import cache_dir, write_whole

NAR_HASH = re.compile(r"sha256-[A-Za-z0-9+/]{43}=")


@dataclass(frozen=True)
class Pin:
    """One revision of a GitHub repository, and the hash of its tree."""

    name: str
    owner: str
    repo: str
    rev: str
    nar_hash: str

    @property
    def variable(self) -> str:
        """The environment variable that names a local copy."""
        return "NIXBENCH_" + self.name.upper().replace("-", "_")

    def locked(self, nar_hash: str) -> dict[str, str]:
        """Its flake reference as a lock file has it, for the tree with this hash."""
        return {
            "type": "github",
            "owner": self.owner,
            "repo": self.repo,
            "rev": self.rev,
            "narHash": nar_hash,
        }


@dataclass(frozen=True)
class Source:
    """A tree in the cache. `nar_hash` is its true hash, whether or not that is the pin's."""

    name: str
    path: Path
    nar_hash: str
    pinned: bool


@dataclass(frozen=True)
class Progress:
    """How far an installation is: bytes while downloading, entries while unpacking."""

    stage: Literal["download", "unpack", "verify"]
    done: int = 0
    total: int | None = None


OnProgress = Callable[[Progress], None]


@dataclass(frozen=True)
class Registration:
    """What `setup` has recorded for one source."""

    current: str | None = None
    allowed: tuple[str, ...] = ()


def home(pin: Pin) -> Path:
    return cache_dir() / "sources" / pin.name


def inputs_home() -> Path:
    return cache_dir() / "sources/inputs"


def in_hex(nar_hash: str) -> str:
    return base64.b64decode(nar_hash.removeprefix("sha256-")).hex()


def folder_name(nar_hash: str) -> str:
    return in_hex(nar_hash)[:32]


def source_for(pin: Pin, nar_hash: str) -> Source:
    """Where the tree with this hash lies once it is installed."""
    return Source(pin.name, home(pin) / folder_name(nar_hash), nar_hash, nar_hash == pin.nar_hash)


def registration(pin: Pin) -> Registration:
    """A missing or damaged record registers nothing, so `setup` is asked for and writes a new one."""
    try:
        record = json.loads((home(pin) / "setup.json").read_bytes())
        if NAR_HASH.fullmatch(record["current"]):
            return Registration(record["current"], tuple(record["allowed"]))
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return Registration()


def register(pin: Pin, source: Source) -> None:
    """The caller holds the source's lock."""
    allowed = {*registration(pin).allowed, *([] if source.pinned else [source.nar_hash])}
    record = {"current": source.nar_hash, "allowed": sorted(allowed)}
    write_whole(home(pin) / "setup.json", json.dumps(record).encode())


def require_allowed(pin: Pin, nar_hash: str, origin: str, *, allow_unpinned: bool) -> None:
    if nar_hash == pin.nar_hash or allow_unpinned or nar_hash in registration(pin).allowed:
        return
    raise InputError(
        f"{origin}: not the pinned {pin.name}: its hash is {nar_hash} and the pin's is {pin.nar_hash}; "
        f"use a clean copy of {pin.owner}/{pin.repo} at {pin.rev}, "
        'or pass --allow-unpinned to accept it and have results marked "unpinned"'
    )
