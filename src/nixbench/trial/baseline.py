"""What a task's evaluator takes from the starter, once, in a sandbox that holds no candidate.

That is the baseline, and warm Nix stores for the evaluator and the rig. All are kept in the user's cache, which
no sandbox sees, and each grading gets read-only copies.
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
from nixbench.trial.rigged import run_evaluator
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
RIG_STORE = "rig-store.tar.zst"
"""What the rig built for the baseline. The kit writes it beside that."""


def ensure_baseline(workshop: Workshop, prepared: PreparedTask, log: Path, stop: Stop) -> bool:
    """False if the evaluator can't take one; `log` says why."""
    if not prepared.task.whole_systems or not (prepared.view / "tests/judge.py").is_file():
        return True
    nix, isolation = workshop.toolchain.nix_version, workshop.sandbox.isolation
    with prepared.baseline_lock:
        if (prepared.view / BASELINE.name).exists():
            return True
        if not _provide(workshop, prepared, BASELINE, [prepared.digest, nix, isolation], log, stop):
            return False
        # With no sandbox each store lies at another path, so no two share a derivation.
        if isolation != "none":
            trees = {name: source.nar_hash for name, source in prepared.trees.items()}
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
    kept = {product.name: cache_dir() / product.folder / combine(setting)}
    if product is BASELINE and prepared.task.rig:
        kept = {RIG_STORE: cache_dir() / WARM_STORE.folder / combine([*setting, RIG_STORE]), **kept}
    contents = {name: content for name, path in kept.items() if (content := _recall(path)) is not None}
    if len(contents) < len(kept):
        if not (contents := _take(workshop, prepared, product, log, stop)):
            return False
        for name, path in kept.items():
            keep_in_cache(path, hashlib.sha256(contents[name]).digest() + contents[name])
    for name in kept:
        write_whole(prepared.view / name, contents[name])
        (prepared.view / name).chmod(0o644)
    return True


def _recall(kept: Path) -> bytes | None:
    """The file starts with the hash of the rest, so that damage to it only costs time."""
    with suppress(OSError):
        if hashlib.sha256((data := kept.read_bytes())[32:]).digest() == data[:32]:
            return data[32:]
    return None


def _take(
    workshop: Workshop, prepared: PreparedTask, product: Product, log: Path, stop: Stop
) -> dict[str, bytes]:
    """The product and what the rig built on the way, by name. Nothing if that failed."""
    with scratch_folder(workshop.scratch) as folder:
        lay_over(prepared.starter, tree := folder / WORKSPACE.name)
        job, scores = evaluator_job(workshop, prepared, tree, log), scores_beside(tree)
        wanted = {product.variable: str(workshop.sandbox.path(scores) / product.name)}
        ended = run_evaluator(workshop, prepared, replace(job, env={**job.env, **wanted}, stop=stop))
        content = product.read(scores.source / product.name)
        if ended.returncode or ended.disturbance == DISK_FULL or content is None:
            return {}
        built = scores.source / RIG_STORE
        return {product.name: content, RIG_STORE: built.read_bytes() if built.exists() else b""}
