"""The command that runs a recorded agent again."""

import shlex
from collections.abc import Iterator

from nixbench.report.boards import Row
from nixbench.results.identity import SOLUTIONS, AgentConfig
from nixbench.sandbox.job import Limits


def command_for(row: Row, task_id: str | None = None) -> str:
    """On one task, or on all. It names the variables that were passed on, whose values are not recorded."""
    config = row.config
    if config.harness == "replay":
        return shlex.join(["nixbench", "demo", *(["--task", task_id] if task_id else [])])
    if config.harness == "manual":
        task = shlex.quote(task_id or "TASK")
        who = {
            "model": config.model,
            "effort": config.effort,
            "agent-version": config.version,
            "agent-id": row.agent_id,
        }
        words = [f"--{flag}={value}" for flag, value in who.items() if value] + [
            "--scripted"
        ] * config.scripted
        return f"nixbench start {task} worktree\nnixbench grade {task} worktree {shlex.join(words)}"
    start = shlex.join(["nixbench", *(["run", task_id] if task_id else ["run-all"])])
    given = [*(("env", name) for name in row.variables), *(("mount", path) for path in row.mounts)]
    flags = [
        f"--{flag}{'' if value is True else ('=' if str(value).startswith('-') else ' ') + shlex.quote(str(value))}"
        for flag, value in (*_flags(config), *given, ("agent-id", row.agent_id))
        if value or (flag, value) == ("agent-arg", "")
    ]
    line = " ".join([start, *flags])
    return line if len(line) <= 100 else " \\\n  ".join([start, *flags])


def _flags(config: AgentConfig) -> Iterator[tuple[str, object]]:
    if config.harness in SOLUTIONS:
        yield "solution", config.harness
    else:
        if config.harness == "command":
            yield from (
                ("agent-cmd", config.command),
                ("gateway", config.gateway),
                ("agent-version", config.version),
            )
        else:
            yield from (("agent", config.harness), ("gateway", config.base_url and config.gateway))
        yield from (("login", config.login), ("scripted", config.scripted))
    yield from (("model", config.model), ("effort", config.effort), ("base-url", config.base_url))
    # Where the user kept these is not recorded, so each has a name that says what it is.
    yield from (("header", f"{name}={name.upper().replace('-', '_')}") for name in config.headers)
    yield from (
        ("agent-file", f"{place.rpartition('/')[2].strip('~.') or 'files'}:{place}") for place in config.files
    )
    yield from (("agent-arg", word) for word in config.arguments)
    yield "instruction", config.added_instruction and "instruction.md"
    yield "agent-timeout-seconds", config.timeout_seconds and f"{config.timeout_seconds:.12g}"
    yield from (("env", f"{name}={value}") for name, value in config.settings.items())
    yield from (("allow-host", host) for host in config.allow_hosts)
    if config.isolation == "none":
        yield "isolation", "none"
    elif config.network != "disabled":
        yield "network", config.network
    for name in Limits.__struct_fields__:
        if (value := getattr(config.limits, name)) != getattr(Limits(), name):
            yield f"max-{name.replace('_', '-')}", value
