"""What a task's `tests/judge.py` imports. It runs in the evaluator's sandbox, on the standard library alone."""

from .candidate import Candidate, Ran
from .criteria import Unmet, criterion, equal, require, same_items

__all__ = ["Candidate", "Ran", "Unmet", "criterion", "equal", "require", "same_items"]
