"""An agent's work done again from its patch, with what was recorded of it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from nixbench.errors import HostError, InputError
from nixbench.results.records import TrialResult
from nixbench.results.store import decode
from nixbench.sandbox.job import BREACHES
from nixbench.trial.edit import Agent, Assignment, Edit, Trouble
from nixbench.trial.git import apply_diff
from nixbench.trial.workshop import Workshop


@dataclass(frozen=True)
class KeptEditor:
    agent: Agent
    workshop: Workshop
    folder: Path
    """The earlier trial's."""

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        kept, patch = decode(self.folder / "result.json", TrialResult), self.folder / "diff.patch"
        try:
            apply_diff(self.workshop.neutral_repository, patch, worktree)
        except HostError as error:
            raise InputError(f"{patch}: doesn't apply ({error}); restore it from a copy") from None
        for name in ("agent.log", "trajectory.json"):
            if (self.folder / name).is_file():
                shutil.copyfile(self.folder / name, assignment.evidence / name)
        return recorded_edit(kept)


def recorded_edit(kept: TrialResult) -> Edit:
    """What befell the agent stands. Only the evaluator's part is done again."""
    graded = kept.check.returncode is not None
    return Edit(
        process=kept.agent,
        limit=next((breach for breach in BREACHES if breach == kept.limit and not graded), None),
        trouble=Trouble(kept.error_kind, kept.reason)
        if kept.error_kind and kept.error_kind != "evaluator"
        else None,
        usage=kept.usage,
        wire=kept.wire,
        dropped=kept.dropped,
        is_kept=True,
    )
