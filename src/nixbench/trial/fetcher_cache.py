"""Nix hashes a flake input once in each new home. That is done once here, and every job gets the note of it."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from nixbench.corpus.digest import combine, tree_digest
from nixbench.corpus.trees import lay_over, write_text
from nixbench.errors import HostError
from nixbench.files import cache_dir, locked, remove_tree
from nixbench.sandbox.job import Job, Mount, Sandbox
from nixbench.sandbox.scratch import scratch_folder
from nixbench.sources.lock import LOCK
from nixbench.sources.pins import Source, find_pin
from nixbench.toolchain import Toolchain
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.source_store import SourceStore, adjust_locks

WARM = Path(__file__).with_name("warm")


def add_fetcher_cache(
    source_store: SourceStore, prepared: PreparedTask, toolchain: Toolchain, sandbox: Sandbox, scratch: Path
) -> None:
    sources, inputs, given = prepared.sources, prepared.inputs, source_store.folder.source / "cache"

    def learn(home: Path, entries: Sequence[Mapping[str, object]], names: Sequence[str]) -> None:
        with scratch_folder(scratch) as folder:
            for number, entry in enumerate(entries):
                _write_warming_flake(folder / "work/flakes" / str(number), entry, sources)
            learnt = _warm(source_store, names, sandbox, folder)
            remove_tree(home / "cache")
            lay_over(learnt, home / "cache")

    home = cache_dir() / "fetcher" / combine([toolchain.nix_version])[:16]
    with locked(home.with_suffix(".lock")):
        if not _is_whole(home):
            remove_tree(home)
        for source in sources.values():
            if (home / "cache").is_dir():
                lay_over(home / "cache", given)
            # Nix files its note under the revision, so it knows one tree of each source at a time.
            known = home / source.name
            if not known.exists() or known.read_text() != source.nar_hash:
                learn(home, [find_pin(source.name).locked(source.nar_hash)], [source.name])
                known.write_text(source.nar_hash)
                (home / "digest").write_bytes(_digest(home))
        if sources:
            lay_over(home / "cache", given)
    if not inputs.locked:
        return
    entries = [
        {key: each.locked[key] for key in sorted(each.locked) if key != "dir"} for each in inputs.locked
    ]
    names = [name for name in inputs.trees if name == "nixpkgs"]
    hashes = sorted(source.nar_hash for source in sources.values())
    home = home.with_name(combine([toolchain.nix_version, hashes, entries, names])[:16])
    with locked(home.with_suffix(".lock")):
        if not _is_whole(home):
            learn(home, entries, names)
            (home / "digest").write_bytes(_digest(home))
        remove_tree(given)
        lay_over(home / "cache", given)


def _is_whole(home: Path) -> bool:
    """A damaged cache would make Nix refuse a right flake."""
    seal = home / "digest"
    return (home / "cache").is_dir() and seal.exists() and seal.read_bytes() == _digest(home)


def _digest(home: Path) -> bytes:
    return tree_digest(home, skip=("digest",)).encode()


def _write_warming_flake(folder: Path, entry: Mapping[str, object], sources: Mapping[str, Source]) -> None:
    lay_over(WARM, folder, skip=["warm.sh"])
    node = {"flake": False, "locked": entry, "original": {"type": "indirect", "id": "source"}}
    nodes = {"root": {"inputs": {"source": "source"}}, "source": node}
    write_text(folder / LOCK, json.dumps({"nodes": nodes, "root": "root", "version": 7}))
    adjust_locks(folder, sources)


def _warm(source_store: SourceStore, names: Sequence[str], sandbox: Sandbox, folder: Path) -> Path:
    """`names` are entries of the flake registry."""
    work = Mount(folder / "work", Path("/work"), writable=True)
    job = Job(
        argv=["sh", "-c", (WARM / "warm.sh").read_text(), "warm", *names],
        workdir=work,
        mounts=list(source_store.trees.values()),
        source_store=source_store.folder,
        env=source_store.env,
        log=folder / "log",
        timeout_seconds=900,
    )
    if sandbox.run(job).returncode:
        said = job.log.read_text(errors="replace").strip()[-600:]
        raise HostError(f"Nix can't use a tree in the cache as a flake input: {said}; run `nixbench setup`")
    return work.source / "cache"
