"""Who ran: an agent's configuration, and the id that follows from it."""

import hashlib
import re
from collections.abc import Iterable, Sequence

import msgspec

from nixbench.corpus.task import AGENT_SECONDS
from nixbench.sandbox.job import Isolation, Limits

SOLUTIONS = ("reference", "starter")
"""The harnesses that run no agent, and grade a task's own tree."""


class AgentConfig(msgspec.Struct, frozen=True, kw_only=True):
    """Runs pool only where every field is equal."""

    harness: str
    """An adapter's name, or `command`, `manual`, `reference`, `starter` or `replay`."""
    command: str | None = None
    version: str | None = None
    model: str | None = None
    effort: str | None = None
    instruction: str | None = None
    """What an adapter tells its program."""
    added_instruction: str | None = None
    """The text of `--instruction`."""
    arguments: tuple[str, ...] = ()
    """Those of `--agent-arg`."""
    files: dict[str, str] = {}
    """A digest of what `--agent-file` puts at each destination."""
    timeout_seconds: float | None = None
    """None stands for each suite's default."""
    network: str = "disabled"
    """`enabled`, `disabled` or `unknown`."""
    allow_hosts: tuple[str, ...] = ()
    gateway: str | None = None
    """The provider whose API the gateway offers."""
    base_url: str | None = None
    login: bool = False
    """A subscription takes the place of a key. Its cost is what the same tokens would cost with one."""
    settings: dict[str, str] = {}
    """Variables given as `--env NAME=VALUE`."""
    headers: tuple[str, ...] = ()
    """The names of those that the gateway adds, in lower case."""
    contents: tuple[str, ...] = ()
    """A name and a digest for each script, mount, variable and header that the agent is given, but for its keys."""
    isolation: Isolation = "bubblewrap"
    limits: Limits = Limits()
    scripted: bool = False
    """No model is behind it."""


def configuration_on(config: AgentConfig, suites: Iterable[str]) -> AgentConfig:
    """As it makes a row on a board of these suites: a time limit that is their default is as good as none."""
    if {AGENT_SECONDS.get(suite) for suite in suites} == {config.timeout_seconds}:
        return msgspec.structs.replace(config, timeout_seconds=None)
    return config


def redacted(config: AgentConfig) -> AgentConfig:
    """Without what the user wrote, which might name or describe a task."""
    return msgspec.structs.replace(
        config,
        command=None,
        added_instruction=None,
        arguments=(),
        files={},
        allow_hosts=(),
        base_url=None,
        settings={},
        headers=(),
        contents=(),
    )


def default_agent_id(config: AgentConfig, label: str | None = None) -> str:
    if config.harness in SOLUTIONS:
        return config.harness
    added = (config.added_instruction, config.arguments, config.files)
    variant = f"with {_mark(msgspec.json.encode(added, order='sorted'))}" if any(added) else None
    if config.harness != "command":
        return _slug(config.model, config.harness, config.effort, variant)
    # Two commands are two harnesses, whatever they are called.
    mark = _mark((config.command or "").encode(errors="replace"))
    return _slug(label or config.model, "command", mark, config.effort, variant)


def _mark(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:6]


def _slug(*parts: str | None) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", " ".join(filter(None, parts)).lower()))


def marks(config: AgentConfig) -> list[str]:
    """What must be said wherever this agent's score is."""
    said = {
        "scripted": config.scripted,
        "unisolated": config.isolation == "none" or config.harness == "manual",
        "subscription at API prices": config.login,
        "open network": config.network == "enabled",
        "network unknown": config.network == "unknown",
    }
    return [mark for mark, applies in said.items() if applies]


def differences(configs: Sequence[AgentConfig]) -> list[str]:
    """The fields in which they are not all equal."""
    return [
        name
        for name in AgentConfig.__struct_fields__
        if any(getattr(config, name) != getattr(configs[0], name) for config in configs)
    ]
