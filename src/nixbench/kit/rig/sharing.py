"""Share work between criteria."""

from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import TypeVar

from ..criteria import AFTER_BASELINE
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

    # The starter's machines are gone by then, and an exported task goes on to grade in the same process.
    AFTER_BASELINE.append(outcome.cache_clear)

    @wraps(work)
    def remembered(*arguments: Hashable) -> T:
        if isinstance(known := outcome(*arguments), Unmet | Unjudged):
            raise known
        return known

    return remembered
