"""What the rig needs to run on this machine's own kernel: a range of ids, and a cgroup to make others in."""

import os
import pwd
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nixbench.errors import HostError
from nixbench.rig.inside.layout import IDS
from nixbench.sandbox import cgroup
from nixbench.sandbox.account import dropped_id

# Above the ranges that distributions and systemd hand to users and containers.
ROOTS_RANGE = 0x7000_0000
NEWIDMAP = {"uid": "newuidmap", "gid": "newgidmap"}


@dataclass(frozen=True)
class IdMap:
    kind: str
    """`uid` or `gid`."""
    own: int
    """The id that the rig's root has outside."""
    first: int
    """The first of those that its machines have."""

    def apply(self, pid: int) -> None:
        ranges = [(0, self.own, 1), (1, self.first, IDS)]
        if os.geteuid() == 0:
            Path(f"/proc/{pid}/{self.kind}_map").write_text("".join(f"{a} {b} {n}\n" for a, b, n in ranges))
            return
        argv = [NEWIDMAP[self.kind], str(pid), *(str(number) for entry in ranges for number in entry)]
        done = subprocess.run(argv, capture_output=True, text=True, check=False)
        if done.returncode:
            raise HostError(done.stderr.strip())


def id_maps() -> list[IdMap]:
    if os.geteuid() == 0:
        if (account := dropped_id()) is None:
            raise HostError("this root has too few ids, as in a container without privileges")
        return [IdMap(kind, account, ROOTS_RANGE) for kind in NEWIDMAP]
    if not all(map(shutil.which, NEWIDMAP.values())):
        raise HostError(
            "newuidmap is not installed; install `uidmap`, which some distributions call `shadow`"
        )
    return [IdMap("uid", os.geteuid(), _subordinate("uid")), IdMap("gid", os.getegid(), _subordinate("gid"))]


def _subordinate(kind: str) -> int:
    names = {str(os.geteuid())}
    with suppress(KeyError):
        names.add(pwd.getpwuid(os.geteuid()).pw_name)
    with suppress(OSError, ValueError):
        for line in Path(f"/etc/sub{kind}").read_text().split():
            owner, first, count = line.split(":")
            if owner in names and int(count) >= IDS:
                return int(first)
    raise HostError(
        f"/etc/sub{kind} gives you no range of {IDS:,} ids; have root add one with `usermod --add-sub{kind}s`"
    )


def cgroup_parent() -> Path:
    """The delegated cgroup if there is one, since the kernel can then limit memory. Otherwise the harness's own."""
    if (delegated := cgroup.delegated()) and (delegated / "cgroup.controllers").exists():
        return delegated
    own = Path("/proc/self/cgroup").read_text().partition("0::/")[2].strip()
    for top in (Path("/sys/fs/cgroup"), Path("/sys/fs/cgroup/unified")):
        if (top / "cgroup.controllers").exists():
            if all(os.access(top / own / name, os.W_OK) for name in ("", "cgroup.procs")):
                return top / own
            raise HostError(
                "you can't make cgroups here; start nixbench with `systemd-run --user --scope -p Delegate=yes`"
            )
    raise HostError("version 2 of cgroups is not mounted")
