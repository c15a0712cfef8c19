"""Share work between criteria."""

from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import TypeVar

from ..errors import Unjudged, Unmet

T = TypeVar("T")


def once(work: Callable[..., T]) -> Callable[..., T]:
    """Like `functools.cache`, but a failure is remembered too, so that a host that doesn't boot is tried once."""

    @cache
    def outcome(*arguments: Hashable) -> T | Unmet | Unjudged:
        try:
            return work(*arguments)
        except (Unmet, Unjudged) as failure:
            return failure

    @wraps(work)
    def remembered(*arguments: Hashable) -> T:
        if isinstance(known := outcome(*arguments), Unmet | Unjudged):
            raise known
        return known

    return remembered
