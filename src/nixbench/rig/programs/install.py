"""Put the programs in the user's cache, whole or not at all."""

import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import httpx

from nixbench.errors import HostError
from nixbench.files import locked, remove_tree, write_whole
from nixbench.rig.programs import unpack
from nixbench.rig.programs.cache import Programs, find_programs, home, is_supported, unpinned_lock
from nixbench.rig.programs.fetch import VARIABLE, PackageGone, fetch, mirrors
from nixbench.rig.programs.lock import DebianPackage, Group, pinned_lock
from nixbench.rig.programs.resolve import resolve

DOWNLOADS_AT_ONCE = 4
OnPackage = Callable[[int, int], None]
"""Given the bytes that are fetched and unpacked so far, and their total."""


def install_programs(
    groups: tuple[Group, ...], *, allow_unpinned: bool, progress: OnPackage = lambda *_: None
) -> Programs:
    """The pinned programs. Where no mirror has them any more, `allow_unpinned` takes the mirror's newest."""
    if not is_supported():
        raise HostError("the rig's programs are for Linux on x86-64; grade its tasks on such a machine")
    try:
        with locked(home() / "lock"):
            programs = (allow_unpinned and find_programs()) or Programs(pinned_lock())
            try:
                _install(programs, groups, progress)
            except PackageGone as gone:
                if not allow_unpinned:
                    raise HostError(
                        f"{gone}; add an archive of Debian as of {programs.lock.date} to {VARIABLE}, "
                        "or pass --allow-unpinned to take the newest versions"
                    ) from None
                _install(programs := Programs(resolve()), groups, progress)
            if programs.pinned:
                unpinned_lock().unlink(missing_ok=True)
            else:
                write_whole(unpinned_lock(), programs.lock.text().encode())
            return programs
    except (OSError, subprocess.CalledProcessError) as error:
        cause = error.strerror if isinstance(error, OSError) else "its programs don't run"
        raise HostError(
            f"{home()}: {cause}; set NIXBENCH_CACHE to a folder with 1 GB free, where programs may run"
        ) from None


def _install(programs: Programs, groups: tuple[Group, ...], progress: OnPackage) -> None:
    for group in groups:
        if programs.has(group):
            continue
        draft = home() / "partial"
        remove_tree(draft)
        try:
            unpack.lay_out(_fetch_all(programs.lock.of(group), progress), draft)
            draft.rename(programs.folder(group))
        finally:
            remove_tree(draft)


def _fetch_all(packages: list[DebianPackage], progress: OnPackage) -> Iterator[tuple[str, bytes]]:
    bases, done, total = mirrors(), 0, sum(package.size for package in packages)
    with httpx.Client() as client, ThreadPoolExecutor(DOWNLOADS_AT_ONCE) as pool:
        debs = pool.map(lambda package: fetch(client, package, bases), packages)
        try:
            for package, deb in zip(packages, debs, strict=True):
                yield package.name, deb
                progress(done := done + package.size, total)
        finally:
            pool.shutdown(cancel_futures=True)
