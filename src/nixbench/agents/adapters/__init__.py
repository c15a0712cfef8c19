"""Descriptions of agent CLIs. A module here, or an entry point in `nixbench.agents`, gives one `Adapter`."""

import importlib
import pkgutil
from functools import cache

from nixbench.agents.adapters.base import Adapter, Invocation, LaunchRequest, Login, Target
from nixbench.agents.gateway.providers import LoginToken
from nixbench.errors import InputError, did_you_mean

__all__ = [
    "INSTRUCTION",
    "Adapter",
    "Invocation",
    "LaunchRequest",
    "Login",
    "LoginToken",
    "Target",
    "adapter",
    "adapters",
]

ENTRY_POINTS = "nixbench.agents"
INSTRUCTION = (
    "Read NIXBENCH_PROMPT.md in the working directory and do the task that it describes by editing the "
    "files there. Nobody will answer questions. Stop when you are done."
)
"""What every adapter's agent is told."""


@cache
def _shipped() -> dict[str, Adapter]:
    modules = (importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    return {module.ADAPTER.name: module.ADAPTER for module in modules if hasattr(module, "ADAPTER")}


def adapters() -> dict[str, Adapter]:
    """By name, in order of name."""
    from importlib.metadata import entry_points

    found = dict(_shipped())
    for point in entry_points(group=ENTRY_POINTS):
        where = f'entry point "{point.name}" ({point.value})'
        try:
            loaded = point.load()
        except (ImportError, AttributeError, SyntaxError) as error:
            raise InputError(f"{where}: {error}; repair or uninstall its package") from None
        if not isinstance(loaded, Adapter):
            raise InputError(f"{where}: not an Adapter; point it at a nixbench.agents.adapters.Adapter")
        if loaded.name in found:
            raise InputError(f'{where}: there is already an agent "{loaded.name}"; give it another name')
        found[loaded.name] = loaded
    return dict(sorted(found.items()))


def adapter(name: str) -> Adapter:
    known = _shipped() if name in _shipped() else adapters()
    if name not in known:
        raise InputError(
            f'--agent is "{name}"{did_you_mean(name, known)}; use one of {", ".join(known)}, or --agent-cmd'
        )
    return known[name]
