"""Partial credit: how far a tree has come from the starter's points towards full marks.

The starter's points are what its own evaluator gives it. It is graded when first needed, and remembered in the
user's cache.
"""

from contextlib import suppress

from nixbench.corpus.digest import combine
from nixbench.files import cache_dir, keep_in_cache
from nixbench.sandbox.job import Stop
from nixbench.trial.check import Stopped, Verdict
from nixbench.trial.edit import Assignment
from nixbench.trial.grading import grade_starter
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import Workshop


def progress_of(workshop: Workshop, assignment: Assignment, verdict: Verdict) -> float | None:
    """None for an error, and where the evaluator gives no verdict on the starter."""
    points, most = verdict.score.points, assignment.prepared.task.max_score
    if verdict.outcome == "error":
        return None
    if points >= most:
        return 1.0
    if not points or not (assignment.evidence / "diff.patch").stat().st_size:
        return 0.0
    start = None
    # The trial's own verdict is in, and is worth keeping through an interruption.
    with suppress(Stopped):
        start = _starter_points(workshop, assignment.prepared, assignment.stop)
    if start is None:
        return None
    return (points - start) / (most - start) if points > start else 0.0


def _starter_points(workshop: Workshop, prepared: PreparedTask, stop: Stop) -> float | None:
    setting = [prepared.digest, workshop.toolchain.nix_version, workshop.sandbox.isolation]
    kept = cache_dir() / "starters" / combine(setting)
    with prepared.starter_lock:
        with suppress(OSError, ValueError):
            prepared.starter_points = float(kept.read_bytes())
        if prepared.starter_points is not None:
            return prepared.starter_points
        verdict = grade_starter(workshop, prepared, stop)
        if verdict.outcome == "error" or verdict.doubt:
            return None
        prepared.starter_points = verdict.score.points
        # A limit may have been broken only because the machine was busy.
        if not (verdict.limit or verdict.ran_out_of_time or verdict.score.unjudged):
            keep_in_cache(kept, repr(verdict.score.points).encode())
        return verdict.score.points
