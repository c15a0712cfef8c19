"""A verdict as the Python API gives it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from nixbench.results.records import Outcome, TrialResult


@dataclass(frozen=True, kw_only=True)
class Grade:
    outcome: Outcome
    """`error` means that the evaluator broke, and is no verdict on the folder."""
    reason: str
    score: float
    max_score: float
    progress: float | None
    """Partial credit, from 0 at the starter's points to 1 at full marks. None for an error."""
    criteria: Mapping[str, bool]
    unjudged: tuple[str, ...]
    """The criteria that the judge couldn't decide. They are unmet."""
    notes: tuple[str, ...]
    """Why each criterion is unmet. They can quote hidden inputs, so don't show them to the agent."""
    patch: bytes
    """From the starter to the tree that was graded."""
    task_digest: str

    @property
    def passed(self) -> bool:
        return self.outcome == "pass"

    @classmethod
    def of(cls, result: TrialResult) -> Self:
        """While the result's patch is still there."""
        return cls(
            outcome=result.outcome,
            reason=result.reason,
            score=result.score,
            max_score=result.max_score,
            progress=result.progress,
            criteria=result.criteria,
            unjudged=result.unjudged,
            notes=tuple(result.notes),
            patch=Path(result.diff_path).read_bytes(),
            task_digest=result.task_digest,
        )
