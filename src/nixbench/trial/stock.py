"""The real sources as a job's Nix finds them: in its store, so that a locked flake needs no network or hashing."""

import base64
import json
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.digest import combine
from nixbench.corpus.trees import lay_over, make_folder, walk, write_text
from nixbench.errors import HostError
from nixbench.files import cache_dir, locked, remove_tree
from nixbench.sandbox.job import Job, Mount, Sandbox
from nixbench.sandbox.scratch import scratch_folder
from nixbench.toolchain import Toolchain
from nixbench.toolchain.sources import Source, find_pin

PLACE = Path("/opt/stock")
LOCK = "flake.lock"
WARM = Path(__file__).with_name("warm")


@dataclass(frozen=True)
class Stock:
    folder: Mount
    """What `sandbox/stock.sh` takes."""
    trees: dict[str, Mount]
    env: dict[str, str]


def write_list(folder: Path, sources: Mapping[str, Source]) -> None:
    make_folder(folder)
    write_text(folder / "trees", "".join(f"{_hex(s)} {s.path}\n" for s in sources.values()))


def write_registry(folder: Path, places: Mapping[str, Path], sources: Mapping[str, Source]) -> Path:
    """A flake registry in which each source's name leads to its tree."""
    flakes = [
        {
            "from": {"type": "indirect", "id": name},
            "to": {"type": "path", "path": str(places[name]), "narHash": source.nar_hash},
        }
        for name, source in sources.items()
    ]
    write_text(folder / "flakes.json", json.dumps({"version": 2, "flakes": flakes}))
    return folder / "flakes.json"


def lay_out_stock(folder: Path, sources: Mapping[str, Source], toolchain: Toolchain) -> Stock:
    """For a sandbox, whose store is /nix/store."""
    write_list(folder, sources)
    trees = {name: Mount(source.path, _store_path(toolchain, source)) for name, source in sources.items()}
    write_registry(folder, {name: tree.target for name, tree in trees.items()}, sources)
    return Stock(Mount(folder, PLACE), trees, {"NIX_CONFIG": f"flake-registry = {PLACE}/flakes.json"})


def add_fetcher_cache(
    stock: Stock, sources: Mapping[str, Source], toolchain: Toolchain, sandbox: Sandbox, scratch: Path
) -> None:
    """Nix hashes a flake input once in each new home. That is done once here, and every job gets the note of it."""
    home = cache_dir() / "fetcher" / combine([toolchain.nix_version])[:16]
    with locked(home.with_suffix(".lock")):
        for source in sources.values():
            if (home / "cache").is_dir():
                lay_over(home / "cache", stock.folder.source / "cache")
            # Nix files its note under the revision, so it knows one tree of each source at a time.
            known = home / source.name
            if not known.exists() or known.read_text() != source.nar_hash:
                with scratch_folder(scratch) as folder:
                    learnt = _warm(stock, source, sandbox, folder)
                    remove_tree(home / "cache")
                    lay_over(learnt, home / "cache")
                known.write_text(source.nar_hash)
        lay_over(home / "cache", stock.folder.source / "cache")


def _write_warming_flake(folder: Path, source: Source) -> None:
    pin = find_pin(source.name)
    lay_over(WARM, folder)
    place = {"type": "github", "owner": pin.owner, "repo": pin.repo}
    node = {
        "flake": False,
        "locked": {**place, "rev": pin.rev, "narHash": source.nar_hash},
        "original": {"type": "indirect", "id": "source"},
    }
    nodes = {"root": {"inputs": {"source": "source"}}, "source": node}
    write_text(folder / LOCK, json.dumps({"nodes": nodes, "root": "root", "version": 7}))


def _warm(stock: Stock, source: Source, sandbox: Sandbox, folder: Path) -> Path:
    work = Mount(folder / "work", Path("/work"), writable=True)
    _write_warming_flake(work.source / "flake", source)
    script = 'nix eval path:./flake#path && nix flake prefetch "$0" && cp -R ~/.cache/nix cache'
    job = Job(
        argv=["sh", "-c", script, source.name],
        workdir=work,
        mounts=list(stock.trees.values()),
        stock=stock.folder,
        env=stock.env,
        log=folder / "log",
        timeout_seconds=900,
    )
    if sandbox.run(job).returncode:
        said = job.log.read_text(errors="replace").strip()[-600:]
        raise HostError(f"{source.path}: Nix can't use it as a flake input: {said}; run `nixbench setup`")
    return work.source / "cache"


def adjust_locks(tree: Path, sources: Mapping[str, Source]) -> None:
    """Lock files name the pins. Make them name the trees that are in use. Follows no link."""
    unpinned = [source for source in sources.values() if not source.pinned]
    for _, entry in walk(tree) if unpinned else ():
        if entry.name == LOCK and entry.is_file(follow_symlinks=False):
            text = Path(entry.path).read_bytes()
            for source in unpinned:
                text = text.replace(find_pin(source.name).nar_hash.encode(), source.nar_hash.encode())
            Path(entry.path).write_bytes(text)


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
