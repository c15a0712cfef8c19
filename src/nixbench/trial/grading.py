"""Grade a tree until its verdict is its own, and not the machine's or a passing fault's."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from nixbench.corpus.trees import lay_over
from nixbench.errors import HostError
from nixbench.files import wait_for_room
from nixbench.sandbox.job import Limits, Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.check import Verdict, check
from nixbench.trial.edit import Assignment
from nixbench.trial.git import apply_diff
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.score import Score
from nixbench.trial.workshop import WORKSPACE, Workshop


def grade_tree(workshop: Workshop, assignment: Assignment, frozen: Path, limits: Limits) -> Verdict:
    """A time-out, a broken grading or a disturbed one counts only if a second, with no other beside it, agrees."""
    prepared, stop = assignment.prepared, assignment.stop
    log, patch = assignment.evidence / "check.log", assignment.evidence / "diff.patch"
    with workshop.gradings.together():
        first = _guarded(lambda: check(workshop, prepared, frozen, log, limits, stop))
    if first.outcome == "pass" or not (first.outcome == "error" or first.doubt or first.ran_out_of_time):
        return first
    with workshop.gradings.alone():
        second = _guarded(lambda: _check_copy(workshop, prepared, patch, log, limits, stop))
    if second.outcome != "pass" and second.doubt:
        return Verdict("error", f"grading was disturbed: {second.doubt}", process=second.process)
    if first.outcome != "error" or first.doubt or second.outcome != "error":
        return second
    starter = grade_starter(workshop, prepared, stop)
    if starter.outcome == "error" or starter.doubt or starter.limit:
        return second
    # Were this an error, a candidate could dodge its failure by wrecking its grading.
    names = tuple(criterion.id for criterion in prepared.task.criteria)
    reason = f"grading broke twice on this tree, though not on the starter: {second.reason}"
    return replace(
        second,
        outcome="fail",
        reason=reason,
        score=Score(criteria=dict.fromkeys(names, False), unjudged=names),
    )


def grade_starter(workshop: Workshop, prepared: PreparedTask, stop: Stop) -> Verdict:
    with workshop.gradings.together():
        return _guarded(lambda: _check_copy(workshop, prepared, None, None, Limits(), stop))


def _check_copy(
    workshop: Workshop,
    prepared: PreparedTask,
    patch: Path | None,
    log: Path | None,
    limits: Limits,
    stop: Stop,
) -> Verdict:
    wait_for_room(workshop.scratch)
    with scratch_folder(workshop.scratch) as folder:
        lay_over(prepared.starter, tree := folder / WORKSPACE.name)
        if patch:
            apply_diff(workshop.neutral_repository, patch, tree)
        return check(workshop, prepared, tree, log or folder / "check.log", limits, stop)


def _guarded(grade: Callable[[], Verdict]) -> Verdict:
    """The agent's work is done and paid for, so a machine that fails now must not lose it."""
    try:
        return grade()
    except (HostError, OSError) as error:
        return Verdict("error", str(error), doubt=str(error))
