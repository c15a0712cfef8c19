"""Flags that say who runs, and what it may use."""

import argparse

from nixbench.cli.flags import add_isolation, file_to_give, path, positive_int, positive_number, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.study.agent_options import AgentOptions


def agent_options(arguments: argparse.Namespace) -> "AgentOptions":
    """From whichever of these flags the command has."""
    from dataclasses import fields

    from nixbench.sandbox.job import Limits
    from nixbench.study.agent_options import AgentOptions, export_secrets

    given = {key: value for key, value in vars(arguments).items() if value is not None}
    given["solution"] = None if given.get("solution") == "agent" else given.get("solution")
    given["env"] = export_secrets(given.get("env", ()))
    # Before Python 3.13, argparse turns a value of "--" into an empty list.
    given["agent_arg"] = ["--" if word == [] else word for word in given.get("agent_arg", ())]
    given["limits"] = Limits(
        **{n: given[f"max_{n}"] for n in Limits.__struct_fields__ if f"max_{n}" in given}
    )
    return AgentOptions(
        **{field.name: given[field.name] for field in fields(AgentOptions) if field.name in given}
    )


def add_agent(parser: argparse.ArgumentParser) -> None:
    _add_program(parser)
    add_identity(parser)
    _add_access(parser)
    _add_limits(parser)


def _add_program(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("who runs")
    group.add_argument("--agent", metavar="NAME", help="an adapter; `nixbench agents` lists them")
    group.add_argument("--agent-cmd", type=text, metavar="CMD", help="a shell command, run in the worktree")
    _add_harness(parser)
    model = parser.add_argument_group("the model gateway")
    model.add_argument(
        "--gateway", choices=("openai", "anthropic", "gemini"), help="give --agent-cmd this provider's API"
    )
    model.add_argument(
        "--base-url", type=text, metavar="URL", help="a compatible server, in the provider's place"
    )
    model.add_argument(
        "--header",
        action="append",
        default=[],
        type=text,
        metavar="NAME=VARIABLE",
        help="have the gateway send this header, with its value from that environment variable",
    )
    model.add_argument(
        "--login", action="store_true", help="use Codex's or Claude Code's subscription, even if a key is set"
    )
    model.add_argument("--prices", type=path, metavar="FILE", help="your own prices, as TOML")
    add_budget(model)


def _add_harness(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what is added to the agent; each makes another row")
    group.add_argument(
        "--agent-file",
        action="append",
        default=[],
        type=file_to_give,
        metavar="SRC:DEST",
        help="give it this file or folder, at ~/PATH or at a path in the worktree, where it is not graded",
    )
    group.add_argument(
        "--agent-arg",
        action="append",
        default=[],
        type=text,
        metavar="ARG",
        help="add this word to its command line",
    )
    group.add_argument("--instruction", type=path, metavar="FILE", help="add this text to what it is told")


def add_budget(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--max-cost", type=positive_number, metavar="USD", help="stop the study before it spends more"
    )


def add_identity(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the agent's identity")
    group.add_argument("--model", type=text)
    group.add_argument("--effort", type=text, help="default, for an adapter: the highest that it offers")
    group.add_argument(
        "--agent-id", type=text, metavar="ID", help="default: from the model, harness and effort"
    )
    group.add_argument("--agent-version", type=text, metavar="VERSION")
    group.add_argument("--scripted", action="store_true", help="mark the agent as having no model behind it")
    for name in ("label", "series", "marker", "kind"):
        group.add_argument(f"--{name}", type=text, metavar="TEXT", help="recorded as given")


def _add_access(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what the agent may use")
    group.add_argument(
        "--env",
        action="append",
        default=[],
        type=text,
        metavar="NAME[=VALUE]",
        help="NAME passes a secret, masked in all that is recorded; NAME=VALUE sets and records a plain setting",
    )
    group.add_argument(
        "--mount", action="append", default=[], type=text, metavar="PATH", help="show this path, read-only"
    )
    group.add_argument(
        "--allow-host", action="append", default=[], metavar="HOST[:PORT]", help="open this host"
    )
    group.add_argument(
        "--network",
        choices=("enabled", "disabled", "unknown"),
        default="disabled",
        help="enabled opens the whole network, and is shown beside the score",
    )
    add_isolation(parser)


def _add_limits(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("limits")
    group.add_argument(
        "--agent-timeout-seconds",
        type=positive_number,
        metavar="S",
        help="default: 300; 1200 for a nixpkgs task, 3600 for a fleet task",
    )
    for flag, meaning in (
        ("--max-memory-mib", "of a sandbox (default: 8192)"),
        ("--max-processes", "in a sandbox, threads included (default: 1024)"),
        ("--max-worktree-mib", "default: 256"),
        ("--max-worktree-files", "default: 20000"),
        ("--max-log-mib", "a longer log keeps its head and tail (default: 16)"),
    ):
        group.add_argument(flag, type=positive_int, metavar="N", help=meaning)
