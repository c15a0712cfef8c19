"""What a task's `tests/judge.py` imports. It runs in the evaluator's sandbox, on the standard library alone."""

from .candidate import Candidate, Ran
from .criteria import Unmet, baseline, criterion, equal, kept, require, same_items, unchanged

__all__ = [
    "Candidate",
    "Ran",
    "Unmet",
    "baseline",
    "criterion",
    "equal",
    "kept",
    "require",
    "same_items",
    "unchanged",
]
