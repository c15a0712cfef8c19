"""What a task's `tests/judge.py` imports. It runs in the evaluator's sandbox, on the standard library alone."""

from .candidate import Candidate, Ran
from .checks import equal, kept, require, same_items, unchanged
from .criteria import baseline, criterion
from .errors import Unjudged, Unmet

__all__ = [
    "Candidate",
    "Ran",
    "Unjudged",
    "Unmet",
    "baseline",
    "criterion",
    "equal",
    "kept",
    "require",
    "same_items",
    "unchanged",
]
