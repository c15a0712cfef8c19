"""The real sources as a job's Nix finds them: in its store, so that a locked flake needs no network or hashing."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.task import Task
from nixbench.corpus.trees import make_folder, walk, write_text
from nixbench.sandbox.base import flake_registry
from nixbench.sandbox.job import Mount
from nixbench.sources.cache import in_hex
from nixbench.sources.lock import LOCK
from nixbench.sources.nar import store_path
from nixbench.sources.pins import Source, find_pin
from nixbench.toolchain import Toolchain, find_toolchain
from nixbench.trial.sources import TaskInputs

PLACE = Path("/opt/source-store")


@dataclass(frozen=True)
class SourceStore:
    folder: Mount
    """What `sandbox/register_sources.sh` takes."""
    trees: dict[str, Mount]
    env: dict[str, str]


def write_list(folder: Path, sources: Mapping[str, Source]) -> None:
    make_folder(folder)
    write_text(folder / "trees", "".join(f"{in_hex(s.nar_hash)} {s.path}\n" for s in sources.values()))


def write_registry(folder: Path, places: Mapping[str, Path], sources: Mapping[str, Source]) -> Path:
    """A flake registry in which each source's name leads to its tree."""
    trees = {
        name: {"type": "path", "path": str(places[name]), "narHash": s.nar_hash}
        for name, s in sources.items()
    }
    write_text(folder / "flakes.json", flake_registry(trees))
    return folder / "flakes.json"


def lay_out_source_store(
    folder: Path, task: Task, sources: Mapping[str, Source], inputs: TaskInputs, toolchain: Toolchain | None
) -> SourceStore:
    """With a toolchain it is for a sandbox, whose store is /nix/store. Without, each job links the files itself."""
    write_list(folder, every := {**sources, **inputs.trees})
    trees, settings = {}, [allowed_addresses(inputs)] if inputs.locked else []
    if toolchain:
        trees = {
            name: Mount(tree.path, store_path(toolchain.nix, tree.nar_hash)) for name, tree in every.items()
        }
    # A core task keeps the registry that leads to the stand-ins.
    if toolchain and task.whole_systems:
        write_registry(folder, {name: tree.target for name, tree in trees.items()}, inputs.searched(sources))
        settings.append(f"flake-registry = {PLACE}/flakes.json")
    return SourceStore(Mount(folder, PLACE), trees, {"NIX_CONFIG": "\n".join(settings)} if settings else {})


def allowed_addresses(inputs: TaskInputs) -> str:
    """The setting without which `restrict-eval` refuses a locked input, even one that is in the store."""
    schemes = {each.address.partition(":")[0] for each in inputs.locked}
    # Nix writes the address of an archive without its type.
    schemes |= {scheme.rpartition("+")[2] for scheme in schemes if scheme.startswith(("tarball+", "file+"))}
    return "allowed-uris = " + " ".join(f"{scheme}:" for scheme in sorted(schemes))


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
