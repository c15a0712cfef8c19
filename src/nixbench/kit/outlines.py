"""Check that a repair has left the rest of a host alone."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from .checks import kept, unchanged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAY_GROW = ("units", "users", "wrappers", "fileSystems", "packages")


def intact(
    found: Mapping[str, Any],
    before: Mapping[str, Any],
    host: str,
    *,
    replaced: str | None = None,
    free: Collection[str] = (),
) -> None:
    """Compare two values of `kit.outline`. What may grow loses nothing, and every other key stays as it was.

    `replaced` is a regular expression for the names that the repair may take away, and `free` lists keys to skip.
    """
    for key, old in before.items():
        if key in MAY_GROW and key not in free:
            kept(found[key], _without(old, replaced) if replaced else old, f"{host}'s {key}")
        elif key not in free:
            unchanged(found[key], old, f"{host}'s {key}")


def _without(names: object, pattern: str) -> object:
    if isinstance(names, dict):
        return {name: _without(more, pattern) for name, more in names.items() if not re.search(pattern, name)}
    return [name for name in names if not re.search(pattern, name)] if isinstance(names, list) else names
