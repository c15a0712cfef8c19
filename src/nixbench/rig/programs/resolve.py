"""Ask apt what a mirror has today. Run as a program, this writes the lock."""

import email
import tempfile
import tomllib
from email.utils import parsedate_to_datetime
from pathlib import Path

from nixbench.errors import HostError
from nixbench.rig.programs.fetch import mirrors
from nixbench.rig.programs.lock import LOCK, DebianPackage, ProgramLock
from nixbench.toolchain.debian import DEBIAN, PrivateApt, can_unpack

WANTED = Path(__file__).with_name("wanted.toml")


def resolve() -> ProgramLock:
    """The newest versions of the wanted packages and their dependencies, from a signed index."""
    if not (can_unpack() and DEBIAN.keyring.exists()):
        raise HostError(
            "unpinned programs are checked with apt and Debian's keys, which this machine lacks; "
            "install `apt` and `debian-archive-keyring`, or use a mirror that has the pinned versions"
        )
    wanted = tomllib.loads(WANTED.read_text())
    found = [_resolve(name, **group, alone=wanted["alone"]) for name, group in wanted["groups"].items()]
    return ProgramLock(found[0].date, tuple(package for part in found for package in part.packages))


def _resolve(group: str, release: str, packages: list[str], alone: list[str]) -> ProgramLock:
    cause = ""
    for mirror in mirrors():
        with tempfile.TemporaryDirectory() as work:
            apt = PrivateApt(Path(work))
            # An archive of old versions serves indexes whose time has run out.
            options = f"arch=amd64 check-valid-until=no signed-by={DEBIAN.keyring}"
            try:
                apt.update(f"deb [{options}] {mirror} {release} main")
                return ProgramLock(_date(Path(work)), tuple(_closure(apt, group, packages, alone)))
            except HostError as error:
                cause = str(error)
    raise HostError(f"no mirror gave Debian's {release} release: {cause}; check `apt-get update`")


def _closure(apt: PrivateApt, group: str, names: list[str], alone: list[str]) -> list[DebianPackage]:
    plan = apt.run("apt-get", "install", "--simulate", *(name for name in names if name not in alone))
    needed = {*names, *(line.split()[1] for line in plan.splitlines() if line.startswith("Inst "))}
    records = apt.run("apt-cache", "show", "--no-all-versions", *sorted(needed)).strip().split("\n\n")
    return [
        DebianPackage(group, it["Package"], it["Version"], int(it["Size"]), it["SHA256"], it["Filename"])
        for it in map(email.message_from_string, records)
    ]


def _date(work: Path) -> str:
    release = next(work.glob("state/lists/*InRelease")).read_text()
    date = next(line for line in release.splitlines() if line.startswith("Date: "))
    return parsedate_to_datetime(date.removeprefix("Date: ")).strftime("%Y%m%dT%H%M%SZ")


if __name__ == "__main__":
    LOCK.write_text(resolve().text())
