"""From the flags that say who runs to an agent's description."""

import os
import re
from argparse import Namespace
from pathlib import Path

from msgspec.structs import replace

from nixbench.agents.gateway.providers import APIS
from nixbench.cli.output import say
from nixbench.errors import InputError
from nixbench.results.identity import SOLUTIONS, AgentConfig, default_agent_id
from nixbench.sandbox.job import Limits
from nixbench.study.plan import Labels
from nixbench.study.selection import host_system
from nixbench.text import SHORTEST_SECRET
from nixbench.trial.edit import Agent

# Wider than the site's pattern: a setting taken for a secret only goes unrecorded, while the site blanks out its value.
SECRET_NAME = re.compile(r"KEY|TOKEN$|SECRET|PASSW|CREDENTIAL", re.IGNORECASE)


def agent_of(arguments: Namespace) -> Agent:
    harness = _harness(arguments)
    passed, settings = _variables(arguments.env)
    given = {name: getattr(arguments, f"max_{name}") for name in Limits.__struct_fields__}
    config = AgentConfig(
        harness=harness,
        command=_without_secrets(arguments.agent_cmd, (*passed, *_key_variables(arguments.gateway))),
        version=arguments.agent_version,
        model=arguments.model,
        effort=arguments.effort,
        timeout_seconds=arguments.agent_timeout_seconds,
        network="enabled" if arguments.isolation == "none" else arguments.network,
        allow_hosts=tuple(sorted(set(arguments.allow_host))),
        gateway=arguments.gateway,
        base_url=arguments.base_url,
        settings=settings,
        isolation=arguments.isolation,
        limits=Limits(**{name: value for name, value in given.items() if value}),
        scripted=arguments.scripted or harness in SOLUTIONS,
    )
    if arguments.agent:
        config, passed = _adapted(config, passed)
    _check_gateway(arguments, config)
    if config.command and not getattr(arguments, "cluster", None):
        from nixbench.sandbox.command_line import CommandLine

        for name in CommandLine(config.command, Path.cwd()).missing:
            say(f"--agent-cmd names `{name}`, which is not on PATH.")
    mounts = tuple(os.path.abspath(os.path.expanduser(path)) for path in arguments.mount)  # noqa: PTH100, PTH111
    return Agent(
        id=agent_id_of(arguments, config),
        config=config,
        env=passed,
        mounts=mounts,
        folder=os.fsencode(Path.cwd()).decode(errors="replace"),
        prices=arguments.prices and str(arguments.prices),
        max_cost_usd=arguments.max_cost,
    )


def _adapted(config: AgentConfig, passed: tuple[str, ...]) -> tuple[AgentConfig, tuple[str, ...]]:
    from nixbench.agents.adapters import INSTRUCTION, adapter

    chosen = adapter(config.harness)
    if not config.model:
        raise InputError(f"--agent {chosen.name} needs --model: an agent is a model, a harness and an effort")
    if config.gateway:
        raise InputError("--gateway is for --agent-cmd; an adapter finds its provider from --model")
    target = chosen.target(config.model)
    config = replace(config, effort=chosen.effort(target, config.effort), instruction=INSTRUCTION)
    login = chosen.login
    has_key = config.base_url or any(map(os.environ.get, target.key_variables))
    if login and (login.variable in passed or (os.environ.get(login.variable) and not has_key)):
        hosts = tuple(sorted({*config.allow_hosts, *login.hosts}))
        return replace(config, allow_hosts=hosts), tuple(dict.fromkeys((*passed, login.variable)))
    return replace(config, gateway=target.provider), passed


def _key_variables(gateway: str | None) -> list[str]:
    return [name for provider, api in APIS.items() if provider == gateway for name in api.key_variables]


def _check_gateway(arguments: Namespace, config: AgentConfig) -> None:
    if re.search(r"[?&][\w-]*(key|token|secret|sig\w*)=", config.base_url or "", re.IGNORECASE):
        raise InputError(
            "--base-url holds a key, and the URL is recorded; put the key in the provider's variable"
        )
    if config.gateway and config.harness in SOLUTIONS:
        raise InputError("--gateway is for --agent-cmd; --solution calls no model")
    for flag in ("base-url", "prices", "max-cost"):
        if getattr(arguments, flag.replace("-", "_")) and not config.gateway:
            raise InputError(
                f"--{flag} needs the model gateway; use --agent with an API key, or add --gateway"
            )


def agent_id_of(arguments: Namespace, config: AgentConfig) -> str:
    if arguments.agent_id is None:
        return default_agent_id(config, arguments.label)
    if not re.fullmatch(r"[A-Za-z0-9][\w.+-]{0,99}", arguments.agent_id, re.ASCII):
        raise InputError(
            f'--agent-id is "{arguments.agent_id}"; use up to 100 letters, digits, dots and hyphens'
        )
    return str(arguments.agent_id)


def labels_of(arguments: Namespace) -> Labels:
    words = {name: getattr(arguments, name) for name in ("label", "series", "marker", "kind")}
    return Labels(**words, system=arguments.system or host_system())


def _harness(arguments: Namespace) -> str:
    chosen: dict[str, str | None] = {
        "--agent": arguments.agent,
        "--agent-cmd": "command" if (arguments.agent_cmd or "").strip() else None,
        "--solution": None if arguments.solution == "agent" else arguments.solution,
    }
    given = {flag: harness for flag, harness in chosen.items() if harness}
    if not given:
        raise InputError(
            "say who runs: --agent NAME --model M, --agent-cmd CMD, or --solution reference|starter"
        )
    if len(given) > 1:
        raise InputError(f"{' and '.join(given)} each say who runs; give only one")
    return given.popitem()[1]


def _variables(entries: list[str]) -> tuple[tuple[str, ...], dict[str, str]]:
    """The names to pass on as secrets, and the plain settings."""
    passed, settings = [], {}
    for entry in entries:
        name, has_value, value = entry.partition("=")
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            raise InputError(f'--env: "{name}" is not a variable\'s name; give NAME or NAME=VALUE')
        if has_value and (value.isdigit() or not SECRET_NAME.search(name)):
            settings[name] = value
            continue
        if has_value:
            os.environ[name] = value
        passed.append(name)
    return tuple(passed), dict(sorted(settings.items()))


def _without_secrets(command: str | None, names: tuple[str, ...]) -> str | None:
    """The command is stored, so a secret that the user's shell has put in it must not be."""
    for name in names:
        if command and len(value := os.environ.get(name, "")) >= SHORTEST_SECRET and value in command:
            raise InputError(
                f"--agent-cmd holds the value of {name}, and the command is recorded; "
                f"write ${name} in single quotes, or pass a plain setting as --env {name}=VALUE"
            )
    return command
