"""esbuild, React, three.js and the brand icons: pinned npm packages, installed once into the cache."""

import hashlib
import shutil
import subprocess
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from nixbench.errors import HostError, InputError
from nixbench.files import cache_dir, locked, remove_tree

NODE = Path(__file__).with_name("node")
MANIFESTS = ("package.json", "package-lock.json")
INSTALL = ("ci", "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=0", "--fetch-timeout=30000")
INSTALL_SECONDS = 180


class NpmPackages:
    """Nothing is installed until `folder` is asked for."""

    def __init__(self, chosen: Path | None, say: Callable[[str], None]) -> None:
        if chosen and not chosen.is_dir():
            raise InputError(f"{chosen}: no such folder; give --node-modules a node_modules folder")
        self._chosen, self._say = chosen, say

    @cached_property
    def folder(self) -> Path | None:
        try:
            return self._chosen or _install(self._say)
        except (HostError, OSError) as error:
            self._say(
                f"React artifacts and brand icons are left out: {error}. Install Node.js with npm and "
                f"build again online, or give --node-modules a folder with the packages in {NODE / MANIFESTS[0]}"
            )
            return None


def _install(say: Callable[[str], None]) -> Path:
    home = cache_dir() / "node" / hashlib.sha256((NODE / MANIFESTS[1]).read_bytes()).hexdigest()[:16]
    with locked(home.with_suffix(".lock")):
        if not home.is_dir():
            if not (npm := shutil.which("npm")):
                raise HostError("npm is not on PATH")
            say(f"Installing esbuild, React, three.js and the brand icons into {home}")
            draft = home.with_suffix(".partial")
            draft.mkdir(exist_ok=True)
            try:
                for name in MANIFESTS:
                    shutil.copyfile(NODE / name, draft / name)
                _run(npm, draft)
                draft.rename(home)
            finally:
                if draft.exists():
                    remove_tree(draft)
    return home / "node_modules"


def _run(npm: str, folder: Path) -> None:
    try:
        done = subprocess.run(
            [npm, *INSTALL],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=INSTALL_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise HostError(f"`npm ci` took more than {INSTALL_SECONDS} s") from None
    # npm can exit 0 after a failed download, and esbuild's program is only an optional package.
    if done.returncode or not any(folder.glob("node_modules/@esbuild/*/bin/esbuild")):
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise HostError(f"`npm ci` failed ({cause or 'it installed no esbuild'})")
