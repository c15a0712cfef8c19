"""Judge: criteria are functions that raise `Unmet` when an observation is not what it should be."""

from __future__ import annotations

from collections.abc import Callable, Iterable

TYPE_CHECKING = False  # `typing` takes longer to import than the rest of the kit.
if TYPE_CHECKING:
    from .candidate import Candidate

    Judge = Callable[[Candidate], None]

NOT_BUILT = "not judged, since it needs a build"
JUDGES: dict[str, Judge] = {}


class Unmet(Exception):
    """The candidate fails the criterion."""


class EvaluatorFault(BaseException):
    """The evaluator is broken, whatever the candidate. No handler in a judge may swallow this."""


class NotBuilt(BaseException):
    """The criterion needs a build, and this grading is on a tree where nothing can be built."""


def criterion(name: str) -> Callable[[Judge], Judge]:
    """Register a function as the judge of the criterion with this id in `metadata.toml`."""

    def register(judge: Judge) -> Judge:
        if name in JUDGES:
            raise EvaluatorFault(f"tests/judge.py judges {name} twice; merge the two functions")
        JUDGES[name] = judge
        return judge

    return register


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unmet(otherwise)


def equal(found: object, wanted: object, what: str) -> None:
    """As strict as Nix: true is not 1."""
    require(_same(found, wanted), f"{what} is {found!r:.400}, not {wanted!r:.400}")


def same_items(found: Iterable[object], wanted: Iterable[object], what: str) -> None:
    """Equal but for order and repeats."""
    have, want = list(found), list(wanted)
    missing = [item for item in want if not any(_same(item, other) for other in have)]
    extra = [item for item in have if not any(_same(item, other) for other in want)]
    require(not missing, f"{what} lacks {missing!r:.400}")
    require(not extra, f"{what} also has {extra!r:.400}")


def _same(one: object, other: object) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(value, other[key]) for key, value in one.items())
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)
