"""Nix hashes a flake input once in each new home. That is done once here, and every job gets the note of it."""

import json
from collections.abc import Mapping
from pathlib import Path

from nixbench.corpus.digest import combine, tree_digest
from nixbench.corpus.trees import lay_over, write_text
from nixbench.errors import HostError
from nixbench.files import cache_dir, locked, remove_tree
from nixbench.sandbox.job import Job, Mount, Sandbox
from nixbench.sandbox.scratch import scratch_folder
from nixbench.sources.pins import Source, find_pin
from nixbench.toolchain import Toolchain
from nixbench.trial.source_store import LOCK, SourceStore, adjust_locks

WARM = Path(__file__).with_name("warm")


def add_fetcher_cache(
    source_store: SourceStore,
    sources: Mapping[str, Source],
    toolchain: Toolchain,
    sandbox: Sandbox,
    scratch: Path,
) -> None:
    home = cache_dir() / "fetcher" / combine([toolchain.nix_version])[:16]
    with locked(home.with_suffix(".lock")):
        seal = home / "digest"
        if not ((home / "cache").is_dir() and seal.exists() and seal.read_bytes() == _digest(home)):
            remove_tree(home)
        for source in sources.values():
            if (home / "cache").is_dir():
                lay_over(home / "cache", source_store.folder.source / "cache")
            # Nix files its note under the revision, so it knows one tree of each source at a time.
            known = home / source.name
            if not known.exists() or known.read_text() != source.nar_hash:
                with scratch_folder(scratch) as folder:
                    learnt = _warm(source_store, source, sandbox, folder)
                    remove_tree(home / "cache")
                    lay_over(learnt, home / "cache")
                known.write_text(source.nar_hash)
                seal.write_bytes(_digest(home))
        lay_over(home / "cache", source_store.folder.source / "cache")


def _digest(home: Path) -> bytes:
    """A damaged cache would make Nix refuse a right flake."""
    return tree_digest(home, skip=("digest",)).encode()


def _write_warming_flake(folder: Path, source: Source) -> None:
    lay_over(WARM, folder)
    node = {
        "flake": False,
        "locked": find_pin(source.name).locked(source.nar_hash),
        "original": {"type": "indirect", "id": "source"},
    }
    nodes = {"root": {"inputs": {"source": "source"}}, "source": node}
    write_text(folder / LOCK, json.dumps({"nodes": nodes, "root": "root", "version": 7}))
    adjust_locks(folder, {source.name: source})


def _warm(source_store: SourceStore, source: Source, sandbox: Sandbox, folder: Path) -> Path:
    work = Mount(folder / "work", Path("/work"), writable=True)
    _write_warming_flake(work.source / "flake", source)
    script = 'nix eval path:./flake#path && nix flake prefetch "$0" && cp -R ~/.cache/nix cache'
    job = Job(
        argv=["sh", "-c", script, source.name],
        workdir=work,
        mounts=list(source_store.trees.values()),
        source_store=source_store.folder,
        env=source_store.env,
        log=folder / "log",
        timeout_seconds=900,
    )
    if sandbox.run(job).returncode:
        said = job.log.read_text(errors="replace").strip()[-600:]
        raise HostError(f"{source.path}: Nix can't use it as a flake input: {said}; run `nixbench setup`")
    return work.source / "cache"
