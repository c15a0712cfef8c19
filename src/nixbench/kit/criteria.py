"""How a judge registers its criteria and its baseline."""

from collections.abc import Callable

from .candidate import Candidate
from .confinement import Stage
from .errors import EvaluatorFault

Judge = Callable[[Candidate], None]
JUDGES: dict[str, Judge] = {}
BASELINES: list[Callable[[Candidate], object]] = []
AFTER_BASELINE: list[Callable[[], None]] = []
AFTER_CRITERION: list[Callable[[Stage], None]] = []
"""Each may still find the criterion unjudged, whether it held or not."""
INSTEAD_OF_GRADING: list[Callable[[Candidate, Stage], int]] = []


def criterion(name: str) -> Callable[[Judge], Judge]:
    """Register a function as the judge of the criterion with this id in `metadata.toml`."""

    def register(judge: Judge) -> Judge:
        if name in JUDGES:
            raise EvaluatorFault(f"tests/judge.py judges {name} twice; merge the two functions")
        JUDGES[name] = judge
        return judge

    return register


def baseline(observe: Callable[[Candidate], object]) -> Callable[[Candidate], object]:
    """Register the function that observes the starter. The JSON that it returns is `candidate.baseline`."""
    if BASELINES:
        raise EvaluatorFault("tests/judge.py has two baselines; merge the two functions")
    BASELINES.append(observe)
    return observe
