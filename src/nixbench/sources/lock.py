"""The inputs that a `flake.lock` names."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from nixbench.errors import InputError
from nixbench.files import read_text
from nixbench.sources.cache import NAR_HASH

LOCK = "flake.lock"


@dataclass(frozen=True)
class LockedInput:
    name: str
    """As Nix writes it: `disko`, or `disko/nixpkgs` for an input's own input."""
    locked: Mapping[str, str | int | bool]
    """The lock file's entry."""

    @property
    def nar_hash(self) -> str:
        return str(self.locked["narHash"])

    @property
    def address(self) -> str:
        """Its flake reference."""
        locked, kind = self.locked, self.locked["type"]
        if "owner" in locked:
            return f"{kind}:{locked['owner']}/{locked.get('repo')}/{locked.get('rev')}"
        if kind == "path":
            return f"path:{locked.get('path')}"
        url = f"{'hg' if kind == 'mercurial' else kind}+{locked.get('url')}"
        return f"{url}?rev={locked['rev']}" if "rev" in locked and kind != "tarball" else url


class _LockNode(msgspec.Struct):
    inputs: dict[str, str | list[str]] = {}
    """A list says which other input it follows."""
    locked: dict[str, str | int | bool] = {}


class _LockFile(msgspec.Struct):
    nodes: dict[str, _LockNode]
    root: str


def read_lock(path: Path) -> list[LockedInput]:
    """The flake's own inputs first. Folders of the flake itself are left out."""
    try:
        lock = msgspec.json.decode(read_text(path), type=_LockFile)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: is no lock file ({error}); write it with `nix flake lock`") from None
    found, reached = [], [("", lock.root)]
    for name, key in reached:
        node = lock.nodes.get(key, _LockNode())
        for inner, target in node.inputs.items():
            if isinstance(target, str) and all(target != known for _, known in reached):
                reached.append((f"{name}/{inner}".lstrip("/"), target))
        inside = node.locked.get("type") == "path" and not str(node.locked.get("path")).startswith("/")
        if "type" in node.locked and NAR_HASH.fullmatch(str(node.locked.get("narHash"))) and not inside:
            found.append(LockedInput(name, node.locked))
    return found
