"""What a task's evaluator sees in the starter, taken once in a sandbox that holds no candidate.

It is kept in the user's cache, which no sandbox sees, and each grading gets a read-only copy.
"""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from nixbench.corpus.digest import combine
from nixbench.corpus.trees import lay_over, write_text
from nixbench.files import cache_dir, write_whole
from nixbench.sandbox.job import Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.evaluator import evaluator_job, scores_beside
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import WORKSPACE, Workshop


def ensure_baseline(workshop: Workshop, prepared: PreparedTask, log: Path, stop: Stop) -> str | None:
    """Put the baseline where the evaluator looks for it. Returns what went wrong, if anything; `log` says more."""
    if prepared.task.suite != "nixpkgs" or not (prepared.view / "tests/judge.py").is_file():
        return None
    setting = [prepared.digest, workshop.toolchain.nix_version, workshop.sandbox.isolation]
    kept = cache_dir() / "baselines" / f"{combine(setting)}.json"
    with prepared.baseline_lock:
        if prepared.has_baseline:
            return None
        if (text := _read(kept)) is None:
            if (text := _take(workshop, prepared, log, stop)) is None:
                return "it gave no baseline of the starter"
            # A cache that can't be written only costs time.
            with suppress(OSError):
                kept.parent.mkdir(parents=True, exist_ok=True)
                write_whole(kept, text.encode())
        write_text(prepared.baseline, text)
        prepared.has_baseline = True
    return None


def _take(workshop: Workshop, prepared: PreparedTask, log: Path, stop: Stop) -> str | None:
    with scratch_folder(workshop.scratch) as folder:
        lay_over(prepared.starter, tree := folder / WORKSPACE.name)
        job, scores = evaluator_job(workshop, prepared, tree, log), scores_beside(tree)
        wanted = {"NIXBENCH_WRITE_BASELINE": str(workshop.sandbox.path(scores) / "baseline.json")}
        ended = workshop.sandbox.run(replace(job, env={**job.env, **wanted}, stop=stop))
        return None if ended.returncode else _read(scores.source / "baseline.json")


def _read(path: Path) -> str | None:
    try:
        text = path.read_text(encoding="utf-8")
        json.loads(text)
    except (OSError, ValueError):
        return None
    return text
