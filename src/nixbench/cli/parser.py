"""From the words of a command line to a handler and its arguments."""

import argparse
import importlib
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from nixbench.cli.commands.version import version
from nixbench.cli.flags import CONFIG, Commands, add_folders
from nixbench.cli.once import Parser

COMMANDS = {
    "demo": "run the core suite with three scripted agents, and build the site",
    "doctor": "check Nix, the sandbox, sources, the rig and agents, and name each fix",
    "agents": "list the agent adapters, and which are installed",
    "setup": "get and verify the pinned sources and the rig's programs",
    "list": "list tasks",
    "run": "run an agent on the named tasks",
    "run-all": "run an agent on every selected task",
    "sweep": "run every configuration in a file, as one study",
    "resume": "finish a study or run: run what is missing or in error",
    "regrade": "grade kept trees again under today's evaluators, as a new study",
    "verify": "check a folder of results that somebody else made",
    "start": "lay out a task's worktree, for an agent in an editor or browser",
    "grade": "grade a worktree that `start` laid out",
    "rig": "boot a worktree's hosts, to look around in them",
    "report": "the leaderboard",
    "compare": "two agents, paired by task: A minus B",
    "site": "write the results as a static site",
    "serve": "show the site, and pick up new results",
    "validate": "check each task's reference, starter and other answers",
    "audit": "mutate the references, and list what the evaluators miss",
    "task": "write tasks",
    "answer": "write a task's right and wrong answers",
    "corpus": "the corpus's version, and its tasks' health and states",
    "showcase": "keep the registry of one-shot artifacts",
    "arena": "rate agents from blind votes",
    "export": "write the tasks in another tool's format",
    "schema": "print the JSON Schema of a stored file",
    "completion": "print a shell's completion script",
}
"""Each has its flags and its handler in the module of its name."""


def build_parser(wanted: Collection[str] = COMMANDS) -> Parser:
    """Commands that are not wanted are only listed, since loading them all is most of a quick command's time."""
    parser = Parser(
        prog="nixbench",
        description="Measure which AI coding agents can really repair Nix. `nixbench demo` shows how it works.",
        epilog="Exit codes: 0 all well, 1 a task or check failed, 2 bad usage or input, 3 incomplete, 130 interrupted.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version",
        action="store_const",
        dest="handler",
        const=version,
        help="print the versions of the program and the corpus",
    )
    add_folders(parser, top=True)
    commands = Commands(parser, COMMANDS)
    parser.set_defaults(whole_parser=build_parser)
    for name in COMMANDS:
        if name in wanted:
            importlib.import_module(f"nixbench.cli.commands.{name.replace('-', '_')}").register(commands)
        else:
            commands.list_only(name)
    return parser


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    argv = _with_agent_args_joined(sys.argv[1:] if argv is None else argv)
    parser = build_parser(argv)
    arguments = parser.parse_once(argv)
    arguments.argv = argv
    if arguments.handler is None:
        parser.print_help()
        parser.exit(2)
    if file := _config_file(arguments):
        from nixbench.cli.defaults import apply_defaults

        apply_defaults(file, build_parser(), arguments, argv)
    return arguments


def _with_agent_args_joined(argv: Sequence[str]) -> list[str]:
    """The value of `--agent-arg` is often a flag, which argparse would take for one of its own."""
    joined: list[str] = []
    for word in argv:
        joined.append(f"{joined.pop()}={word}" if joined[-1:] == ["--agent-arg"] else word)
    return joined


def _config_file(arguments: argparse.Namespace) -> Path | None:
    if arguments.no_config or "command" not in arguments:
        return None
    if arguments.config:
        return Path(arguments.config)
    # What lies in a worktree, or in a folder that is graded or verified, may be a stranger's, and name other tasks.
    if arguments.command == "nixbench grade" and Path.cwd().is_relative_to(arguments.folder):
        return None
    if arguments.command == "nixbench verify" and Path.cwd().is_relative_to(
        arguments.folder or arguments.results_dir
    ):
        return None
    if not Path(CONFIG).exists():
        return None
    here = Path.cwd()
    return (
        None
        if any((folder / ".git/nixbench-env.sh").exists() for folder in (here, *here.parents))
        else here / CONFIG
    )
