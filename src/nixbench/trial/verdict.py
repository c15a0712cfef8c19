"""From what an agent left, and how it ended, to a verdict."""

import shutil
from dataclasses import replace
from pathlib import Path

from nixbench.sandbox.job import DISK_FULL
from nixbench.trial.check import Stopped, Verdict
from nixbench.trial.edit import Agent, Assignment, Edit, Trouble
from nixbench.trial.freeze import Freezer, OverLimit
from nixbench.trial.git import write_diff
from nixbench.trial.grading import grade_tree
from nixbench.trial.workshop import Workshop


def freeze_edit(
    workshop: Workshop, agent: Agent, assignment: Assignment, edit: Edit, worktree: Path, frozen: Path
) -> Edit:
    """Copies the worktree to `frozen` and writes its patch. Gives the edit with what that showed."""
    starter, patch = assignment.prepared.starter, assignment.evidence / "diff.patch"
    freezer = Freezer(
        starter,
        agent.config.limits,
        edit.secrets,
        may_unlock=edit.tree is None,
        leave_out=edit.leave_out,
        given=edit.given,
    )
    try:
        freezer.freeze(worktree, frozen)
    except OverLimit as over:
        return replace(edit, limit=edit.limit or over.breach)
    write_diff(workshop.neutral_repository, starter, frozen, patch)
    if assignment.keep_workdir:
        # The graded tree, not the agent's own: git would run what the agent put in that one's configuration.
        shutil.copytree(frozen, assignment.evidence / "workdir", symlinks=True)
    edit = replace(edit, dropped=edit.dropped or tuple(sorted(freezer.dropped)))
    unchanged = not (patch.stat().st_size or edit.dropped)
    if not (unchanged and edit.process and edit.process.returncode and not _has_cause(edit)):
        return edit
    if edit.cannot_start:
        said = _last_line(assignment.evidence / "agent.log")
        return replace(edit, trouble=Trouble("command", f"the command can't start: {said}"))
    return replace(edit, idle=True)


def _has_cause(edit: Edit) -> bool:
    """Whether an idle, failed agent is explained: by a limit, an outage, or a model that answered it."""
    answered = edit.wire is not None and edit.wire.answered
    return bool(edit.limit or edit.trouble or answered or (edit.process and edit.process.timed_out))


def _last_line(log: Path) -> str:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - 300))
        return file.read().decode(errors="replace").strip().rpartition("\n")[2]


def judge_edit(workshop: Workshop, agent: Agent, assignment: Assignment, edit: Edit, frozen: Path) -> Verdict:
    limits = agent.config.limits
    if edit.limit:
        return Verdict("fail", f"the agent broke {limits.describe(edit.limit)}", limit=edit.limit)
    if edit.trouble:
        return Verdict("error", edit.trouble.reason, error_kind=edit.trouble.kind)
    if edit.disturbance not in (None, DISK_FULL):
        return Verdict("error", f"while the agent worked, {edit.disturbance}", error_kind="machine")
    try:
        verdict = grade_tree(workshop, assignment, frozen, limits)
    except Stopped:
        if not edit.process or edit.is_kept or edit.disturbance:
            raise
        return Verdict("error", "grading was interrupted; the agent's work is kept")
    if verdict.outcome != "pass" and edit.disturbance:
        return Verdict("error", f"while the agent worked, {edit.disturbance}", error_kind="machine")
    if verdict.outcome != "pass" and (damage := workshop.damage(assignment.prepared, look_again=True)):
        # The agent had the same tree to work with.
        return Verdict("error", damage, error_kind="evaluator" if edit.is_kept else "machine")
    if edit.wire and edit.wire.safety_stop and verdict.outcome != "error":
        return replace(verdict, outcome="fail", reason=f"{edit.wire.safety_stop}; {verdict.reason}")
    if edit.idle and edit.process and verdict.outcome == "fail":
        said = _last_line(assignment.evidence / "agent.log")
        gave_up = f"the command exited {edit.process.returncode} and changed nothing{said and ': '}{said}"
        return replace(verdict, reason=f"{gave_up}; {verdict.reason}")
    if edit.process and edit.process.timed_out:
        reason = f"the agent ran out of time after {edit.process.duration_seconds:.0f} s; {verdict.reason}"
        return replace(verdict, outcome="timeout", reason=reason, limit="agent-time")
    return verdict
