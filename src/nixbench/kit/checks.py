"""Comparisons that leave a criterion unmet when an observation is not what it should be."""

from collections.abc import Iterable, Iterator

from .errors import Unmet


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


def unchanged(found: object, before: object, what: str) -> None:
    """`equal` for large values: it names the places that differ."""
    changes = list(_changes(found, before, what, may_grow=False))
    require(not changes, "; ".join(changes[:5]))


def kept(found: object, before: object, what: str) -> None:
    """Like `unchanged`, but a set may gain keys, and a list may gain items or change its order."""
    changes = list(_changes(found, before, what, may_grow=True))
    require(not changes, "; ".join(changes[:5]))


def _changes(found: object, before: object, place: str, *, may_grow: bool) -> Iterator[str]:
    if isinstance(found, dict) and isinstance(before, dict):
        for key, value in before.items():
            if key in found:
                yield from _changes(found[key], value, f"{place}.{key}", may_grow=may_grow)
            else:
                yield f"{place}.{key} is gone"
        yield from (f"{place}.{key} is new" for key in found if key not in before and not may_grow)
    elif may_grow and isinstance(found, list | tuple) and isinstance(before, list | tuple):
        if lost := [item for item in before if not any(_same(item, other) for other in found)]:
            yield f"{place} lost {lost!r:.200}"
    elif not _same(found, before):
        yield f"{place} was {before!r:.200} and is {found!r:.200}"


def _same(one: object, other: object) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(value, other[key]) for key, value in one.items())
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)
