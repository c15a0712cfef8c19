"""Choose Nix and bubblewrap: the host's where they will do, else unpacked packages."""

import functools
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from nixbench.errors import HostError
from nixbench.files import worktrees_home
from nixbench.toolchain import debian
from nixbench.toolchain.unpacked import Unpacked

OLDEST = {"nix": (2, 18), "bwrap": (0, 4)}
HOW_TO_GET = {
    "nix": "install Nix 2.18 or later (https://nixos.org/download) and put `nix` on PATH",
    "bwrap": "install your distribution's `bubblewrap` package (on NixOS: `nix-shell -p bubblewrap`)",
}


@dataclass(frozen=True)
class Toolchain:
    nix: Path
    nix_version: str
    bwrap: Path | None
    """None when there is none to be had; only `--isolation none` works then."""
    unpacked: Unpacked | None

    @property
    def needs_last_modified(self) -> bool:
        """Whether it takes a locked input from its store only if the lock has `lastModified`.

        Nix did until 2.19. So does Lix, a fork of 2.18 whose versions start at 2.90.
        """
        version = tuple(map(int, re.findall(r"\d+", self.nix_version)[:2]))
        return version < (2, 19) or (2, 90) <= version < (3, 0)

    def is_unpacked(self, program: Path) -> bool:
        return self.unpacked is not None and program.is_relative_to(self.unpacked.root)


@functools.cache
def find_toolchain() -> Toolchain:
    nix, bwrap = _usable("nix", _on_path("nix")), _usable("bwrap", _on_path("bwrap"))
    unpacked = None
    if not (nix and bwrap) and debian.can_unpack():
        try:
            unpacked = debian.unpack()
        except HostError:
            if not nix:
                raise
        else:
            nix = nix or _usable("nix", unpacked.root / "launchers/nix")
            bwrap = bwrap or _usable("bwrap", unpacked.root / "launchers/bwrap")
            if not nix:
                raise HostError(f"{unpacked.root}: the Nix in it doesn't start; delete that folder and retry")
    if not nix:
        found = _on_path("nix")
        cause = f"{found} is too old or doesn't start" if found else "Nix is not installed"
        raise HostError(f"{cause}; {HOW_TO_GET['nix']}")
    return Toolchain(*nix, bwrap[0] if bwrap and sys.platform == "linux" else None, unpacked)


def _on_path(name: str) -> str | None:
    """The shell of someone who works on a task has that worktree's own starters first, which no sandbox can use."""
    folders = [each for each in os.get_exec_path() if not Path(each).is_relative_to(worktrees_home())]
    return shutil.which(name, path=os.pathsep.join(folders))


def _usable(name: str, program: str | Path | None) -> tuple[Path, str] | None:
    """The program and its version, if it starts and is new enough."""
    if program is None:
        return None
    try:
        done = subprocess.run([program, "--version"], capture_output=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    # Determinate Nix puts its own version first: "nix (Determinate Nix 3.22.2) 2.35.1".
    line = re.sub(r"\(.*?\)", "", done.stdout.partition(b"\n")[0].decode(errors="replace"))
    version = re.search(r"(\d+)\.(\d+)\S*", line)
    if version and (int(version[1]), int(version[2])) >= OLDEST[name]:
        return Path(program).absolute(), version[0]
    return None
