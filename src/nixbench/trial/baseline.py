"""What a task's evaluator takes from the starter, once, in a sandbox that holds no candidate.

That is the baseline, and a warm Nix store. Both are kept in the user's cache, which no sandbox sees, and each
grading gets read-only copies.
"""

import gzip
import hashlib
import json
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from nixbench.corpus.digest import combine, tree_digest
from nixbench.corpus.trees import lay_over
from nixbench.files import cache_dir, keep_in_cache, write_whole
from nixbench.sandbox.job import DISK_FULL, Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.evaluator import evaluator_job, scores_beside
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import WORKSPACE, Workshop


@dataclass(frozen=True)
class Product:
    name: str
    """In the task's folder, where the kit looks for it."""
    folder: str
    """In the cache."""
    variable: str
    """Tells the kit to write it."""
    decode: Callable[[bytes], object]

    def read(self, path: Path) -> bytes | None:
        try:
            self.decode(content := path.read_bytes())
        except (OSError, ValueError, EOFError, zlib.error):
            return None
        return content


BASELINE = Product("baseline.json", "baselines", "NIXBENCH_WRITE_BASELINE", json.loads)
WARM_STORE = Product("store.tar.gz", "stores", "NIXBENCH_WRITE_STORE", gzip.decompress)


def ensure_baseline(workshop: Workshop, prepared: PreparedTask, log: Path, stop: Stop) -> bool:
    """False if the evaluator can't take one; `log` says why."""
    if prepared.task.suite != "nixpkgs" or not (prepared.view / "tests/judge.py").is_file():
        return True
    nix, isolation = workshop.toolchain.nix_version, workshop.sandbox.isolation
    with prepared.baseline_lock:
        if (prepared.view / BASELINE.name).exists():
            return True
        if not _provide(workshop, prepared, BASELINE, [prepared.digest, nix, isolation], log, stop):
            return False
        # With no sandbox each store lies at another path, so no two share a derivation.
        if isolation != "none":
            trees = {name: source.nar_hash for name, source in prepared.sources.items()}
            setting = [prepared.task.id, tree_digest(prepared.starter), trees, nix]
            _provide(workshop, prepared, WARM_STORE, setting, log, stop)
    return True


def _provide(
    workshop: Workshop,
    prepared: PreparedTask,
    product: Product,
    setting: Sequence[object],
    log: Path,
    stop: Stop,
) -> bool:
    kept = cache_dir() / product.folder / combine(setting)
    if (content := _recall(kept)) is None:
        if (content := _take(workshop, prepared, product, log, stop)) is None:
            return False
        keep_in_cache(kept, hashlib.sha256(content).digest() + content)
    write_whole(prepared.view / product.name, content)
    (prepared.view / product.name).chmod(0o644)
    return True


def _recall(kept: Path) -> bytes | None:
    """The file starts with the hash of the rest, so that damage to it only costs time."""
    with suppress(OSError):
        if hashlib.sha256((data := kept.read_bytes())[32:]).digest() == data[:32]:
            return data[32:]
    return None


def _take(
    workshop: Workshop, prepared: PreparedTask, product: Product, log: Path, stop: Stop
) -> bytes | None:
    with scratch_folder(workshop.scratch) as folder:
        lay_over(prepared.starter, tree := folder / WORKSPACE.name)
        job, scores = evaluator_job(workshop, prepared, tree, log), scores_beside(tree)
        wanted = {product.variable: str(workshop.sandbox.path(scores) / product.name)}
        ended = workshop.sandbox.run(replace(job, env={**job.env, **wanted}, stop=stop))
        return (
            None
            if ended.returncode or ended.disturbance == DISK_FULL
            else product.read(scores.source / product.name)
        )
