"""One trial."""

import errno
import os
from dataclasses import replace
from pathlib import Path

from nixbench.errors import HostError
from nixbench.files import require_room, wait_for_room
from nixbench.results.records import TrialResult
from nixbench.sandbox.job import DISK_FULL
from nixbench.trial.edit import Assignment, Edit, Editor, Trouble
from nixbench.trial.kept import KeptEditor
from nixbench.trial.lacking import settle_lacking_inputs
from nixbench.trial.progress import progress_of
from nixbench.trial.record import GradedOn, record
from nixbench.trial.verdict import freeze_edit, judge_edit
from nixbench.trial.workshop import WORKSPACE, Workshop


def run_trial(workshop: Workshop, editor: Editor, assignment: Assignment) -> TrialResult:
    """Fills the evidence folder. Raises `Stopped` if interrupted before the agent has finished."""
    if assignment.draft.kept:
        editor = KeptEditor(editor.agent, workshop, assignment.draft.kept)
    wait_for_room(workshop.scratch)
    settle_lacking_inputs(workshop, assignment.prepared, assignment.stop)
    with workshop.room_for(assignment.prepared), workshop.trial_folder() as folder:
        frozen = folder / "check" / WORKSPACE.name
        edit = _edit(workshop, editor, assignment, folder / "agent" / WORKSPACE.name, frozen)
        verdict = judge_edit(workshop, editor.agent, assignment, edit, frozen)
        on = GradedOn.of(assignment.prepared, workshop.toolchain.nix_version)
        progress = progress_of(workshop, assignment, verdict)
        return record(on, editor.agent, assignment.draft, edit, verdict, progress)


def _edit(workshop: Workshop, editor: Editor, assignment: Assignment, worktree: Path, frozen: Path) -> Edit:
    """Copy, edit and freeze. What the machine spoils is an error, unless the agent's work is already kept."""
    edit, is_kept = Edit(), isinstance(editor, KeptEditor)
    if not is_kept and (damage := workshop.damage(assignment.prepared)):
        return Edit(trouble=Trouble("machine", damage))
    try:
        assignment.prepared.lay_out(worktree)
        edit = editor.edit(assignment, worktree)
        if edit.disturbance == DISK_FULL:
            wait_for_room(workshop.scratch)
        return freeze_edit(workshop, editor.agent, assignment, edit, edit.tree or worktree, frozen)
    except (OSError, HostError) as error:
        if is_kept or os.strerror(errno.ENOSPC) not in str(error):
            raise
    # The study can't go on if the disk stays full, or is that of the results.
    wait_for_room(workshop.scratch)
    require_room(assignment.evidence)
    return replace(edit, trouble=Trouble("machine", DISK_FULL))
