"""One trial."""

from nixbench.files import require_room
from nixbench.results.records import TrialResult
from nixbench.trial.edit import Assignment, Editor
from nixbench.trial.progress import progress_of
from nixbench.trial.record import GradedOn, record
from nixbench.trial.verdict import freeze_edit, judge_edit
from nixbench.trial.workshop import WORKSPACE, Workshop


def run_trial(workshop: Workshop, editor: Editor, assignment: Assignment) -> TrialResult:
    """Fills the evidence folder. Raises `Stopped` if interrupted."""
    with workshop.room_for(assignment.prepared), workshop.trial_folder() as folder:
        worktree, frozen = folder / "agent" / WORKSPACE.name, folder / "check" / WORKSPACE.name
        assignment.prepared.lay_out(worktree)
        edit = editor.edit(assignment, worktree)
        edit = freeze_edit(workshop, editor.agent, assignment, edit, edit.tree or worktree, frozen)
        verdict = judge_edit(workshop, editor.agent, assignment, edit, frozen)
        if verdict.outcome != "pass":
            # On a full disk a right answer fails too, so there is no verdict to record.
            require_room(workshop.scratch.parent)
        on = GradedOn.of(assignment.prepared, workshop.toolchain.nix_version)
        progress = progress_of(workshop, assignment, verdict)
        return record(on, editor.agent, assignment.draft, edit, verdict, progress)
