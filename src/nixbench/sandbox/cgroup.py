"""A memory limit that the kernel enforces, where a cgroup is delegated to the harness."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from nixbench.errors import HostError


@dataclass(frozen=True)
class Cgroup:
    path: Path

    def add(self, pid: int) -> None:
        (self.path / "cgroup.procs").write_text(str(pid))

    def ran_out(self) -> bool:
        events = _first(self.path, "memory.events", "memory.oom_control")
        return any(
            line.startswith("oom_kill ") and line != "oom_kill 0" for line in events.read_text().split("\n")
        )


def delegated() -> Path | None:
    """The cgroup named by NIXBENCH_CGROUP, or the harness's own if systemd has delegated it."""
    if named := os.environ.get("NIXBENCH_CGROUP"):
        try:
            with limited(Path(named), 2**30):
                return Path(named)
        except OSError as error:
            raise HostError(
                f"NIXBENCH_CGROUP={named}: can't limit memory there ({error.strerror}); name a writable "
                "cgroup whose children get the memory controller, or unset the variable"
            ) from None
    with suppress(OSError, IndexError):
        own = Path("/sys/fs/cgroup" + Path("/proc/self/cgroup").read_text().split("0::")[1].strip())
        if own.name == "nixbench-harness":
            return own.parent
        alone = (own / "cgroup.procs").read_text().split() == [str(os.getpid())]
        if alone and os.getxattr(own, "user.delegate") == b"1":
            # A cgroup that shares out a controller may hold no process itself.
            (own / "nixbench-harness").mkdir(exist_ok=True)
            Cgroup(own / "nixbench-harness").add(os.getpid())
            (own / "cgroup.subtree_control").write_text("+memory")
            return own
    return None


@contextmanager
def limited(parent: Path, memory_bytes: int) -> Iterator[Cgroup]:
    path = Path(tempfile.mkdtemp(prefix="nixbench-", dir=parent))
    try:
        _first(path, "memory.max", "memory.limit_in_bytes").write_text(str(memory_bytes))
        for name, value in (("memory.swap.max", 0), ("memory.memsw.limit_in_bytes", memory_bytes)):
            if (path / name).exists():
                (path / name).write_text(str(value))
        yield Cgroup(path)
    finally:
        with suppress(OSError):
            path.rmdir()


def _first(folder: Path, *names: str) -> Path:
    """The file under its name in version 2 or version 1 of cgroups."""
    for name in names:
        if (folder / name).exists():
            return folder / name
    raise FileNotFoundError(2, "no memory controller")
