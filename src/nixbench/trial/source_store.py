"""The real sources as a job's Nix finds them: in its store, so that a locked flake needs no network or hashing."""

import base64
import json
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.trees import make_folder, walk, write_text
from nixbench.errors import HostError
from nixbench.sandbox.base import flake_registry
from nixbench.sandbox.job import Mount
from nixbench.sources.pins import Source, find_pin
from nixbench.toolchain import Toolchain, find_toolchain

PLACE = Path("/opt/source-store")
LOCK = "flake.lock"


@dataclass(frozen=True)
class SourceStore:
    folder: Mount
    """What `sandbox/register_sources.sh` takes."""
    trees: dict[str, Mount]
    env: dict[str, str]


def write_list(folder: Path, sources: Mapping[str, Source]) -> None:
    make_folder(folder)
    write_text(folder / "trees", "".join(f"{_hex(s)} {s.path}\n" for s in sources.values()))


def write_registry(folder: Path, places: Mapping[str, Path], sources: Mapping[str, Source]) -> Path:
    """A flake registry in which each source's name leads to its tree."""
    trees = {
        name: {"type": "path", "path": str(places[name]), "narHash": s.nar_hash}
        for name, s in sources.items()
    }
    write_text(folder / "flakes.json", flake_registry(trees))
    return folder / "flakes.json"


def lay_out_source_store(folder: Path, sources: Mapping[str, Source], toolchain: Toolchain) -> SourceStore:
    """For a sandbox, whose store is /nix/store."""
    write_list(folder, sources)
    trees = {name: Mount(source.path, _store_path(toolchain, source)) for name, source in sources.items()}
    write_registry(folder, {name: tree.target for name, tree in trees.items()}, sources)
    return SourceStore(Mount(folder, PLACE), trees, {"NIX_CONFIG": f"flake-registry = {PLACE}/flakes.json"})


def adjust_locks(tree: Path, sources: Mapping[str, Source]) -> None:
    """Lock files name the pins. Make them name the trees in use, as this machine's Nix needs. Follows no link."""
    unpinned = [source for source in sources.values() if not source.pinned]
    dated = bool(sources) and find_toolchain().needs_last_modified
    for _, entry in walk(tree) if unpinned or dated else ():
        if entry.name == LOCK and entry.is_file(follow_symlinks=False):
            text = Path(entry.path).read_bytes()
            for source in unpinned:
                text = text.replace(find_pin(source.name).nar_hash.encode(), source.nar_hash.encode())
            Path(entry.path).write_bytes(_with_dates(text, sources) if dated else text)


def _with_dates(text: bytes, sources: Mapping[str, Source]) -> bytes:
    """A source that has no date gets 0, which is what later versions of Nix take it for."""
    hashes, undated = [source.nar_hash for source in sources.values()], list[object]()

    def date(fields: dict[str, object]) -> dict[str, object]:
        if fields.get("narHash") in hashes and "rev" in fields and "lastModified" not in fields:
            undated.append(fields)
            return {"lastModified": 0, **fields}
        return fields

    try:
        lock = json.loads(text, object_hook=date)
        return (json.dumps(lock, indent=2) + "\n").encode() if undated else text
    except (ValueError, RecursionError):
        # It is for Nix to say what is wrong with it.
        return text


def with_pinned_hashes(text: bytes, sources: Mapping[str, Source]) -> bytes:
    """Undo `adjust_locks` in a text, since a task's own files name only the pins."""
    for source in sources.values():
        text = text.replace(source.nar_hash.encode(), find_pin(source.name).nar_hash.encode())
    return text


def _hex(source: Source) -> str:
    return base64.b64decode(source.nar_hash.removeprefix("sha256-")).hex()


def _store_path(toolchain: Toolchain, source: Source) -> Path:
    program = toolchain.nix.with_name("nix-store")
    asked = ["--store", "dummy://?store=/nix/store", "--print-fixed-path", "--recursive", "sha256"]
    done = subprocess.run(
        [program.name, *asked, _hex(source), "source"],
        executable=program if program.exists() else toolchain.nix,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise HostError(f"{program}: {done.stderr.strip()}; run `nixbench doctor`")
    return Path(done.stdout.strip())
