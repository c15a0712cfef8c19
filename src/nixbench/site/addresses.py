"""Where pages lie.

A permanent address follows from what its page is about and from nothing else, so no later run moves it or gives it to
another page. A short address is a copy of whichever page it suits best today.
"""

import hashlib
import re

import msgspec

from nixbench.results.identity import AgentConfig
from nixbench.site.output import fingerprint

# Any other field is marked only where it is set, so that a new field moves no agent's page.
ALWAYS_MARKED = (
    *("harness", "command", "version", "model", "effort", "instruction", "timeout_seconds", "network"),
    *("allow_hosts", "gateway", "base_url", "settings", "isolation", "limits", "scripted"),
)
_UNSET = AgentConfig(harness="")


def slug(name: str) -> str:
    """A file name that is this name's alone, even where case is ignored."""
    plain = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:80]
    return plain if plain and plain == name else f"{plain or 'x'}-{fingerprint(name)[:6]}"


def agent_slug(agent_id: str, config: AgentConfig) -> str:
    marked = {
        name: value
        for name, value in msgspec.structs.asdict(config).items()
        if name in ALWAYS_MARKED or value != getattr(_UNSET, name)
    }
    mark = hashlib.sha256(msgspec.json.encode(marked, order="sorted")).hexdigest()[:6]
    return slug(f"{agent_id}@{mark}")


def board_folder(digest: str) -> str:
    return f"boards/{digest[:12]}/"


def task_page(task_id: str, digest: str) -> str:
    """One for each version of a task, whichever boards it is on."""
    return f"tasks/{task_id}@{fingerprint(digest)[:8]}.html"


def suite_page(suite: str | None) -> str:
    return f"suite-{slug(suite)}.html" if suite else "index.html"
