"""Fetch signed packages with a private apt state, without root and without changing the system."""

import os
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from nixbench.errors import HostError
from nixbench.files import cache_dir, locked, remove_tree
from nixbench.toolchain.unpacked import NIX_PROGRAMS, Unpacked


@dataclass(frozen=True)
class Archive:
    """A release that has Nix 2.18 or later, and the keys that sign it."""

    suite: str
    components: str
    keyring: Path
    needs_hook: bool = False
    """Its Nix refuses an empty `build-hook`."""


DEBIAN = Archive("trixie", "main", Path("/usr/share/keyrings/debian-archive-keyring.gpg"))
UBUNTU = Archive(
    "noble", "main universe", Path("/usr/share/keyrings/ubuntu-archive-keyring.gpg"), needs_hook=True
)
APT_PLACES = {
    "Etc::SourceList": "sources.list",
    "State": "state",
    "State::lists": "state/lists",
    "State::status": "status",
    "Cache": "cache",
    "Cache::archives": "cache/archives",
    "Log": "state",
}


def can_unpack() -> bool:
    return sys.platform == "linux" and all(map(shutil.which, ("apt-get", "dpkg-deb")))


def unpack() -> Unpacked:
    """The packages in the user's cache, fetched first if need be."""
    home = cache_dir() / "toolchain" / platform.machine()
    if not home.is_dir():
        try:
            with locked(home.with_suffix(".lock")):
                if not home.is_dir():
                    _install(home)
        except OSError as error:
            raise HostError(
                f"{home}: {error.strerror}; set NIXBENCH_CACHE to a writable folder with 300 MB free"
            ) from None
    return Unpacked(home)


def _install(home: Path) -> None:
    print(f"Fetching Nix and bubblewrap with apt into {home} (once, about 40 MB)", file=sys.stderr)
    release = platform.freedesktop_os_release()
    archive = UBUNTU if "ubuntu" in f"{release.get('ID')} {release.get('ID_LIKE')}".split() else DEBIAN
    work = home.with_suffix(".partial")
    remove_tree(work)
    try:
        root = work / "root"
        (root / "launchers").mkdir(parents=True)
        for package in _download(work, archive):
            _run(["dpkg-deb", "--extract", str(package), str(root)])
        if (root / "lib").is_dir() and not (root / "lib").is_symlink():
            # Some packages still keep their libraries outside /usr.
            shutil.copytree(root / "lib", root / "usr/lib", symlinks=True, dirs_exist_ok=True)
        for unused in ("lib", "etc", "var", "usr/share", "usr/sbin"):
            remove_tree(root / unused)
        if archive.needs_hook:
            shutil.copyfile(Path(__file__).with_name("decline.sh"), root / "decline.sh")
            (root / "decline.sh").chmod(0o755)
        for name in (*NIX_PROGRAMS, "bwrap"):
            Unpacked(root).write_launcher(root / "launchers" / name, seen_at=home)
        _run(["chmod", "-R", "a+rX,a-s", str(root)])
        root.rename(home)
    finally:
        remove_tree(work)


class PrivateApt:
    """apt with its state in a folder, and the system's proxies and credentials."""

    def __init__(self, work: Path) -> None:
        self._work = work
        for folder in ("state/lists/partial", "cache/archives/partial"):
            (work / folder).mkdir(parents=True)
        # An empty status file makes apt fetch every dependency, the C library included.
        (work / "status").touch()

    def update(self, source: str) -> None:
        """Read the index that this line of a `sources.list` names."""
        (self._work / "sources.list").write_text(source + "\n")
        self.run("apt-get", "update")

    def run(self, program: str, *words: str) -> str:
        options = [f"-oDir::{key}={self._work / name}" for key, name in APT_PLACES.items()]
        return _run([program, "-q", "-c", str(Path(__file__).with_name("apt.conf")), *options, *words])


def _download(work: Path, archive: Archive) -> list[Path]:
    apt = PrivateApt(work)
    cause = "apt's configuration names no mirror"
    for mirror in mirrors():
        try:
            apt.update(f"deb [signed-by={archive.keyring}] {mirror} {archive.suite} {archive.components}")
            apt.run("apt-get", "install", "--download-only", "--yes", "nix-bin", "bubblewrap")
        except HostError as error:
            # A third party's repository may use the same release name, so try the next.
            cause = str(error)
            continue
        return sorted((work / "cache/archives").glob("*.deb"))
    raise HostError(
        f"could not fetch Nix and bubblewrap from the {archive.suite} release: {cause}\n"
        "Check that `apt-get update` works, or install Nix 2.18 or later and bubblewrap yourself."
    )


def mirrors() -> list[str]:
    """The configured mirrors of the distribution itself."""
    listing = _run(["apt-get", "indextargets", "--no-release-info", "--format", "$(RELEASE) $(REPO_URI)"])
    pairs = [line.split(" ", 1) for line in listing.splitlines() if " " in line]
    release = platform.freedesktop_os_release()
    base = release.get("UBUNTU_CODENAME") or release.get("DEBIAN_CODENAME") or release.get("VERSION_CODENAME")
    own = {base, "stable", "oldstable", "testing", "unstable", "sid"}
    return list(dict.fromkeys(uri for suite, uri in pairs if suite in own))


def _run(argv: list[str]) -> str:
    done = subprocess.run(
        argv,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        env={**os.environ, "LC_ALL": "C"},
        check=False,
    )
    if done.returncode:
        raise HostError(f"{argv[0]} failed: {done.stderr.strip()[-600:]}")
    return done.stdout
