"""Getting a locked input: from a path that the user names, from the machine's Nix store, or from its address."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nixbench.errors import HostError, InputError
from nixbench.files import remove_tree
from nixbench.sources.cache import OnProgress, Pin, Progress, Source, inputs_home
from nixbench.sources.damage import damage_to, note_intact
from nixbench.sources.inputs import find_input, place_of
from nixbench.sources.install import require_tree, workspace
from nixbench.sources.lock import LockedInput
from nixbench.sources.nar import nar_hash, store_path
from nixbench.sources.tree import BadTree, TreeWriter
from nixbench.sources.unpack import unpack

FETCH = '(builtins.fetchTree (builtins.fromJSON (builtins.getEnv "LOCKED"))).outPath'


class WrongTree(InputError):
    """It doesn't have the hash that the lock names."""


@dataclass(frozen=True)
class InputInstaller:
    nix: Path
    progress: OnProgress = lambda _: None

    def fetch(self, wanted: LockedInput) -> Source:
        """One that is in the cache, and whole, stays."""
        with workspace(inputs_home(), wanted.name) as draft:
            if (known := find_input(wanted)) and not damage_to(known, self.nix):
                return known
            for store in {"/nix/store", os.environ.get("NIX_STORE_DIR") or "/nix/store"}:
                if (stored := store_path(self.nix, wanted.nar_hash, store)).exists():
                    with suppress(WrongTree):
                        return self._add([wanted], stored, str(stored), draft)
            return self._add([wanted], self._download(wanted, draft), wanted.address, draft)

    def take(self, namesakes: Sequence[LockedInput], origin: Path) -> list[Source]:
        """Install those of the inputs that `origin` is. A git repository gives each revision that it has."""
        require_tree(origin, str(origin))
        found = []
        with workspace(inputs_home(), namesakes[0].name) as draft:
            for wanted, archive in _revisions(namesakes, origin, draft / "archive"):
                with suppress(WrongTree):
                    found.append(self._add([wanted], archive, str(origin), draft))
            return found or [self._add(namesakes, origin, str(origin), draft)]

    def _add(self, candidates: Sequence[LockedInput], origin: Path, label: str, draft: Path) -> Source:
        tree = self._copy(candidates[0], origin, label, draft / "tree")
        self.progress(Progress("verify"))
        found = nar_hash(self.nix, tree)
        if not (wanted := next((each for each in candidates if each.nar_hash == found), None)):
            locked = candidates[0]
            raise WrongTree(
                f"{label}: not the locked {locked.name}: its hash is {found} and the lock's is "
                f"{locked.nar_hash}; use a clean copy of {locked.address}"
            )
        source = place_of(wanted)
        os.sync()
        if os.path.lexists(source.path):
            source.path.rename(draft / f"replaced-{source.path.name}")
        tree.rename(source.path)
        note_intact(source)
        return source

    def _copy(self, wanted: LockedInput, origin: Path, label: str, target: Path) -> Path:
        remove_tree(target)
        if wanted.locked["type"] == "file" and origin.is_file():
            shutil.copyfile(origin, target)
            target.chmod(0o444)
            return target
        try:
            return unpack(origin, TreeWriter(target, self.progress))
        except BadTree as error:
            raise WrongTree(f"{label}: {error}; get a clean copy of {wanted.address}") from None

    def _download(self, wanted: LockedInput, draft: Path) -> Path:
        locked = wanted.locked
        if locked["type"] != "github" or "host" in locked:
            return self._ask_nix(wanted, draft)
        from nixbench.sources.download import download

        pin = Pin(wanted.name, *(str(locked.get(key)) for key in ("owner", "repo", "rev", "narHash")))
        try:
            download(pin, draft / "archive", self.progress)
        except HostError:
            # Nix may have a token for a private repository. Whoever names a mirror wants no other host asked.
            if os.environ.get("NIXBENCH_GITHUB_URL"):
                raise
            return self._ask_nix(wanted, draft)
        return draft / "archive"

    def _ask_nix(self, wanted: LockedInput, draft: Path) -> Path:
        """With the user's own settings and credentials, into a store that is thrown away."""
        locked = {key: value for key, value in wanted.locked.items() if key != "dir"}
        argv = [
            str(self.nix),
            "--extra-experimental-features",
            "nix-command flakes",
            "eval",
            "--raw",
            "--impure",
        ]
        argv += ["--store", str(draft / "store"), "--expr", FETCH]
        env = {**os.environ, "LOCKED": json.dumps(locked), "XDG_CACHE_HOME": str(draft / "cache")}
        self.progress(Progress("download"))
        done = subprocess.run(argv, env=env, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        if done.returncode:
            cause = " ".join(done.stderr.decode(errors="replace").rpartition("error:")[2].split())[:300]
            raise HostError(
                f"{wanted.address}: Nix can't fetch it ({cause}); try again, or pass --source {wanted.name}=PATH"
            )
        return draft / "store/nix/store" / Path(os.fsdecode(done.stdout)).name


def _revisions(
    inputs: Sequence[LockedInput], repository: Path, archive: Path
) -> Iterator[tuple[LockedInput, Path]]:
    """Writes each input's revision to `archive` in turn, if the folder is a git repository that has it."""
    if not ((repository / ".git").exists() or (repository / "objects").is_dir()):
        return
    for wanted in (each for each in inputs if str(each.locked.get("rev", "")).isalnum()):
        argv = ["git", "-c", "core.autocrlf=false", "archive", "--format=tar", "--prefix=source/"]
        argv += [f"--output={archive}", str(wanted.locked["rev"])]
        if not subprocess.run(argv, cwd=repository, capture_output=True, check=False).returncode:
            yield wanted, archive
