"""What a rig is started with, and the two kernels that it can run on."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from nixbench.rig.programs.cache import Programs
from nixbench.sandbox.job import Breach, Limits

Kernel = Literal["namespaces", "user-mode-linux"]
SOCKET = "socket"


@dataclass(frozen=True, kw_only=True)
class RigJob:
    programs: Programs
    code: Path
    """A copy of `inside` that any user can read."""
    folder: Path
    """An empty one, which gets the socket."""
    log: Path
    trees: Mapping[str, Path] = field(default_factory=dict)
    """The sources, by their names in the Nix store. They are mounted there, and never sent."""
    limits: Limits = field(default_factory=Limits)


@dataclass
class RigEnd:
    breach: Breach | None = None
    """The limit at which a rig was ended."""


class RigKernel(Protocol):
    @property
    def name(self) -> Kernel: ...

    @property
    def patience(self) -> int:
        """How many times longer than usual every time limit is."""

    def offer(self, job: RigJob) -> AbstractContextManager[RigEnd]:
        """Give each connection to the socket a new rig. When the block ends, nothing is left of any."""
