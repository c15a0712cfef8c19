"""What to run in a sandbox, and how it ended."""

import socket
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol, get_args

import msgspec

Isolation = Literal["bubblewrap", "none"]
Breach = Literal["memory", "processes", "worktree-size", "worktree-files", "worktree-depth"]
Disturbance = Literal[
    "the disk of the scratch folders was full (No space left on device)",
    "the harness was suspended past the time limit",
    "the machine was too busy to give the job its time",
]
"""What the machine did to a job that may have changed how it ended."""
DISK_FULL, SUSPENDED, TOO_BUSY = get_args(Disturbance)
BREACHES: tuple[Breach, ...] = get_args(Breach)
HOME = Path("/home/agent")
MIB = 2**20
A_YEAR = 365 * 24 * 3600
"""The time limit of a job that serves another, and ends with it."""
MAX_PATH_BYTES = 1024
MAX_DEPTH = 200


class Limits(msgspec.Struct, frozen=True, kw_only=True):
    memory_mib: int = 8192
    processes: int = 1024
    worktree_mib: int = 256
    worktree_files: int = 20_000
    log_mib: int = 16

    def describe(self, breach: Breach) -> str:
        return {
            "memory": f"the memory limit of {self.memory_mib:,} MiB",
            "processes": f"the limit of {self.processes:,} processes",
            "worktree-size": f"the worktree size limit of {self.worktree_mib:,} MiB",
            "worktree-files": f"the worktree limit of {self.worktree_files:,} files",
            "worktree-depth": f"the path limit of {MAX_PATH_BYTES:,} bytes and {MAX_DEPTH} levels",
        }[breach]


@dataclass(frozen=True)
class Mount:
    source: Path
    target: Path
    writable: bool = False


@dataclass(frozen=True)
class View:
    """The part of the host that some programs need, each piece at its own path."""

    paths: frozenset[Path] = frozenset()
    links: Mapping[Path, Path] = field(default_factory=dict)
    """Symbolic links to make, and where each leads."""
    env: Mapping[str, str] = field(default_factory=dict)

    def __or__(self, other: "View") -> "View":
        return View(self.paths | other.paths, {**self.links, **other.links}, {**self.env, **other.env})


class Stop:
    """A request to end jobs early. Stopping a parent stops its children too."""

    def __init__(self, parent: "Stop | None" = None) -> None:
        self._parent = parent
        self._event = threading.Event()

    def set(self) -> None:
        self._event.set()

    def is_set(self) -> bool:
        return self._event.is_set() or (self._parent is not None and self._parent.is_set())


@dataclass(frozen=True, kw_only=True)
class Job:
    argv: Sequence[str]
    workdir: Mount
    """The working directory. Its size is watched."""
    log: Path
    timeout_seconds: float
    limits: Limits = field(default_factory=Limits)
    env: Mapping[str, str] = field(default_factory=dict)
    mounts: Sequence[Mount] = ()
    view: View = field(default_factory=View)
    search_first: Path | None = None
    """A folder, as the job sees it, to put at the front of PATH."""
    search_last: str = ""
    """Folders to put at its end."""
    home: Mount | None = None
    """A home folder with files in it, in place of the empty one."""
    source_store: Mount | None = None
    """Trees to register in its Nix store, as `register_sources.sh` takes them."""
    open_network: bool = False
    listeners: Mapping[int, Callable[[socket.socket], None]] = field(default_factory=dict)
    """Ports on the sandbox's own loopback; each callable is given the listening socket to serve."""
    secrets: Sequence[bytes] = ()
    """Masked in the log."""
    stop: Stop = field(default_factory=Stop)


@dataclass(frozen=True)
class Exit:
    returncode: int
    seconds: float
    """Its own, without those that the machine took from it."""
    timed_out: bool = False
    stopped: bool = False
    breach: Breach | None = None
    disturbance: Disturbance | None = None
    held_up: bool = False
    """The machine took a good part of its time."""


class Sandbox(Protocol):
    @property
    def isolation(self) -> Isolation: ...

    def path(self, mount: Mount) -> Path:
        """Where a job finds what is mounted."""

    def run(self, job: Job) -> Exit:
        """Run a job. When this returns, none of its processes is left."""
