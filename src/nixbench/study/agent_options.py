"""From what a user says of an agent to its description: its id, its credentials and the hosts that it may reach."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from nixbench.agents.gateway.headers import parse_headers
from nixbench.agents.gateway.providers import APIS, exported_placeholders, exported_url
from nixbench.errors import InputError
from nixbench.files import read_text
from nixbench.results.identity import SOLUTIONS, AgentConfig, default_agent_id
from nixbench.sandbox.job import Isolation, Limits
from nixbench.text import SECRET_NAME, SHORTEST_SECRET
from nixbench.trial.agent_files import FileToGive, digests, read_agent_files
from nixbench.trial.edit import Agent

MOST_ADDED_BYTES = 100_000
"""Of an instruction, and of the arguments. Linux takes no word of a command line that is over 128 KiB."""


@dataclass(frozen=True, kw_only=True)
class AgentOptions:
    """Who runs. Each field is the `run-all` flag of the same name; give one of the first three."""

    agent: str | None = None
    agent_cmd: str | None = None
    solution: Literal["reference", "starter"] | None = None
    model: str | None = None
    effort: str | None = None
    agent_id: str | None = None
    agent_version: str | None = None
    scripted: bool = False
    agent_file: Sequence[str] = ()
    """Each is `SRC:DEST`."""
    agent_arg: Sequence[str] = ()
    instruction: str | os.PathLike[str] | None = None
    """A file, whose text is added to what the agent is told."""
    gateway: Literal["openai", "anthropic", "gemini"] | None = None
    base_url: str | None = None
    header: Sequence[str] = ()
    """Each is `NAME=VARIABLE`."""
    login: bool = False
    prices: str | os.PathLike[str] | None = None
    max_cost: float | None = None
    env: Sequence[str] = ()
    """`NAME` passes on a secret from this process's environment. `NAME=VALUE` is a plain setting, and recorded."""
    mount: Sequence[str | os.PathLike[str]] = ()
    allow_host: Sequence[str] = ()
    network: Literal["enabled", "disabled", "unknown"] = "disabled"
    isolation: Isolation = "bubblewrap"
    agent_timeout_seconds: float | None = None
    limits: Limits = field(default_factory=Limits)
    label: str | None = None
    series: str | None = None
    marker: str | None = None
    kind: str | None = None

    def __post_init__(self) -> None:
        # An accented letter has two spellings, and which of them arrives depends on the user's system.
        for name in ("label", "series", "marker", "kind", "model", "effort", "agent_version"):
            if isinstance(value := getattr(self, name), str):
                object.__setattr__(self, name, unicodedata.normalize("NFC", value))


def make_agent(options: AgentOptions) -> Agent:
    harness = _harness(options)
    passed, settings = _variables(options.env)
    files, headers = tuple(map(FileToGive.parse, options.agent_file)), parse_headers(options.header)
    config = AgentConfig(
        harness=harness,
        command=_without_secrets(options.agent_cmd, (*passed, *_key_variables(options.gateway))),
        version=options.agent_version,
        model=options.model,
        effort=options.effort,
        added_instruction=_instruction(Path(_absolute(options.instruction))) if options.instruction else None,
        arguments=tuple(options.agent_arg),
        files=digests(files, read_agent_files(files, frozenset())),
        timeout_seconds=options.agent_timeout_seconds and float(options.agent_timeout_seconds),
        network=_network(options),
        allow_hosts=tuple(sorted(set(options.allow_host))),
        gateway=options.gateway,
        base_url=options.base_url or (exported_url(options.gateway) if options.gateway else None),
        login=options.login,
        settings=settings,
        headers=tuple(headers),
        isolation=options.isolation,
        limits=options.limits,
        scripted=options.scripted or harness in SOLUTIONS,
    )
    if options.agent:
        config, passed = _with_login(config, passed)
        config = _adapted(config)
    _check_gateway(options, config)
    _check_additions(config, (*passed, *headers.values()))
    return Agent(
        id=_agent_id(options, config),
        config=config,
        env=passed,
        mounts=tuple(map(_absolute, options.mount)),
        files=files,
        headers=headers,
        folder=os.fsencode(Path.cwd()).decode(errors="replace"),
        prices=_absolute(options.prices) if options.prices else None,
        max_cost_usd=options.max_cost,
    )


def manual_agent(options: AgentOptions) -> Agent:
    """One that worked elsewhere, so that only its identity is known."""
    config = AgentConfig(
        harness="manual",
        version=options.agent_version,
        model=options.model,
        effort=options.effort,
        network="unknown",
        isolation=options.isolation,
        scripted=options.scripted,
    )
    return Agent(id=_agent_id(options, config), config=config)


def replay_agent(replay: str, isolation: Isolation) -> Agent:
    """One of the demo's."""
    network = _network(AgentOptions(isolation=isolation))
    config = AgentConfig(
        harness="replay", command=replay, scripted=True, isolation=isolation, network=network
    )
    return Agent(id=f"scripted-{replay}", config=config)


def export_secrets(entries: Iterable[str]) -> list[str]:
    """Move each value that looks like a secret into this process's environment, leaving its name alone."""
    kept = []
    for entry in entries:
        name, value = _variable(entry)
        if secret := value is not None and _is_secret(name, value):
            os.environ[name] = value or ""
        kept.append(name if secret else entry)
    return kept


def _absolute(path: str | os.PathLike[str]) -> str:
    """Links stay, since a mount is shown at the path that the user gave."""
    return os.path.abspath(os.path.expanduser(path))  # noqa: PTH100, PTH111


def _network(options: AgentOptions) -> str:
    return "enabled" if options.isolation == "none" else options.network


def _instruction(path: Path) -> str:
    text = unicodedata.normalize("NFC", read_text(path).strip())
    if not text:
        raise InputError(f"--instruction {path}: is empty; write in it what the agent is to be told")
    if len(text.encode()) > MOST_ADDED_BYTES:
        raise InputError(
            f"--instruction {path}: is longer than {MOST_ADDED_BYTES:,} bytes; give it with --agent-file, "
            "and tell the agent to read it"
        )
    return text


def _check_additions(config: AgentConfig, variables: tuple[str, ...]) -> None:
    """`variables` are those whose values are never recorded."""
    added = {"--agent-arg": " ".join(config.arguments), "--instruction": config.added_instruction or ""}
    if config.harness in SOLUTIONS and (config.files or config.arguments or config.added_instruction):
        raise InputError("--agent-file, --agent-arg and --instruction are for an agent; --solution runs none")
    if "\0" in added["--agent-arg"] or len(added["--agent-arg"].encode()) > MOST_ADDED_BYTES:
        raise InputError(
            f"--agent-arg: has a NUL, or more than {MOST_ADDED_BYTES:,} bytes in all; give that with --agent-file"
        )
    keys = [name for api in APIS.values() for name in api.key_variables]
    for name in filter(SECRET_NAME.search, (*variables, *keys)):
        for flag, text in added.items():
            if _holds_value(text, name):
                raise InputError(
                    f"{flag} holds the value of {name}, and is recorded; have the agent read it from its variable"
                )


def _with_login(config: AgentConfig, passed: tuple[str, ...]) -> tuple[AgentConfig, tuple[str, ...]]:
    """Naming a login's variable with `--env` asks for the login. The gateway holds it, so it is not passed on."""
    from nixbench.agents.adapters import adapter

    login = adapter(config.harness).login
    if config.login and not login:
        raise InputError(
            f"--login: {config.harness} can't use a subscription here; export an API key, or give --base-url"
        )
    if not (login and login.variable in passed):
        return config, passed
    if config.base_url and not config.login:
        raise InputError(
            f"--env {login.variable}: a login goes only to its provider; drop --base-url, or add --login"
        )
    return replace(config, login=True), tuple(name for name in passed if name != login.variable)


def _adapted(config: AgentConfig) -> AgentConfig:
    from nixbench.agents.adapters import INSTRUCTION, Target, adapter

    chosen = adapter(config.harness)
    if not config.model:
        raise InputError(f"--agent {chosen.name} needs --model: an agent is a model, a harness and an effort")
    if config.gateway and not config.base_url:
        raise InputError(
            "--gateway is for --agent-cmd or --base-url; an adapter finds its provider from --model"
        )
    if config.gateway not in (None, *chosen.providers):
        raise InputError(
            f"--gateway is {config.gateway}; {chosen.name} speaks only {', '.join(chosen.providers)}"
        )
    target = chosen.target(config.model, other_server=bool(config.base_url))
    if not config.base_url:
        # Without its provider's key, a name such as google/gemma-3-4b-it means a model on the user's own server.
        fallback = () if any(map(os.environ.get, target.key_variables)) else chosen.providers[:1]
        for provider in (target.provider, *fallback):
            if url := exported_url(provider):
                if config.login:
                    raise InputError(
                        f"{APIS[provider].url_variables[0]} is set, and a login goes to another server only if "
                        "--base-url names it; give that, or unset the variable"
                    )
                return _adapted(replace(config, gateway=provider, base_url=url))
    target = Target(
        next((each for each in chosen.providers if each == config.gateway), target.provider), target.model
    )
    config = replace(config, effort=chosen.effort(target, config.effort), instruction=INSTRUCTION)
    return replace(config, gateway=target.provider)


def _key_variables(gateway: str | None) -> list[str]:
    return [name for provider, api in APIS.items() if provider == gateway for name in api.key_variables]


def _check_gateway(options: AgentOptions, config: AgentConfig) -> None:
    if re.search(r"[?&][\w-]*(key|token|secret|sig\w*)=", config.base_url or "", re.IGNORECASE):
        raise InputError(
            "--base-url holds a key, and the URL is recorded; put the key in the provider's variable"
        )
    if options.login and not options.agent:
        raise InputError("--login is for --agent codex and --agent claude-code; drop it")
    if config.gateway and config.harness in SOLUTIONS:
        raise InputError("--gateway is for --agent-cmd; --solution calls no model")
    given = {
        "base-url": options.base_url,
        "header": options.header,
        "prices": options.prices,
        "max-cost": options.max_cost,
    }
    for flag, value in given.items():
        if value and not config.gateway:
            raise InputError(f"--{flag} needs the model gateway; use --agent, or add --gateway")


def _agent_id(options: AgentOptions, config: AgentConfig) -> str:
    if options.agent_id is None:
        return default_agent_id(config, options.label)
    if not re.fullmatch(r"[A-Za-z0-9][\w.+-]{0,99}", options.agent_id, re.ASCII):
        raise InputError(
            f'--agent-id is "{options.agent_id}"; use up to 100 letters, digits, dots and hyphens'
        )
    return options.agent_id


def _harness(options: AgentOptions) -> str:
    chosen = {
        "--agent": options.agent,
        "--agent-cmd": "command" if (options.agent_cmd or "").strip() else None,
        "--solution": options.solution,
    }
    given = {flag: harness for flag, harness in chosen.items() if harness}
    if not given:
        raise InputError(
            "say who runs: --agent NAME --model M, --agent-cmd CMD, or --solution reference|starter"
        )
    if len(given) > 1:
        raise InputError(f"{' and '.join(given)} each say who runs; give only one")
    return given.popitem()[1]


def _variable(entry: str) -> tuple[str, str | None]:
    name, has_value, value = entry.partition("=")
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise InputError(f'--env: "{name}" is not a variable\'s name; give NAME or NAME=VALUE')
    return name, value if has_value else None


def _is_secret(name: str, value: str) -> bool:
    return bool(SECRET_NAME.search(name)) and not value.isdigit()


def _variables(entries: Iterable[str]) -> tuple[tuple[str, ...], dict[str, str]]:
    """The names to pass on as secrets, and the plain settings."""
    passed, settings = [], {}
    for name, value in map(_variable, entries):
        if value is None:
            passed.append(name)
        elif _is_secret(name, value):
            raise InputError(
                f"env: {name} looks like a secret, and would be recorded; export it and give its name"
            )
        else:
            settings[name] = value
    return tuple(passed), dict(sorted(settings.items()))


def _without_secrets(command: str | None, names: tuple[str, ...]) -> str | None:
    """The command is stored, so a secret that the user's shell has put in it must not be."""
    for name in names:
        if command and _holds_value(command, name):
            raise InputError(
                f"--agent-cmd holds the value of {name}, and the command is recorded; "
                f"write ${name} in single quotes, or pass a plain setting as --env {name}=VALUE"
            )
    return command


def _holds_value(text: str, variable: str) -> bool:
    value = os.environ.get(variable, "")
    return len(value) >= SHORTEST_SECRET and value in text and value not in exported_placeholders()
