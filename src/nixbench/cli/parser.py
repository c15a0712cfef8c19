"""From the words of a command line to a handler and its arguments."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path

from nixbench.cli.commands.version import version
from nixbench.cli.flags import CONFIG, Commands, add_folders

COMMANDS = (
    *("demo", "doctor", "agents", "setup", "list", "run", "run-all", "resume", "regrade", "start", "grade"),
    *("report", "compare", "site", "serve", "validate", "audit", "task", "answer", "corpus", "showcase"),
    *("arena", "export", "schema", "completion"),
)


def build_parser(names: Sequence[str] = COMMANDS) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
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
    commands = Commands(parser)
    parser.set_defaults(whole_parser=build_parser)
    for name in names:
        importlib.import_module(f"nixbench.cli.commands.{name.replace('-', '_')}").register(commands)
    return parser


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    argv = sys.argv[1:] if argv is None else argv
    # Declaring every command's flags is a good part of a quick command's time.
    parser = build_parser(argv[:1] if argv and argv[0] in COMMANDS else COMMANDS)
    arguments = parser.parse_args(argv)
    if arguments.handler is None:
        parser.print_help()
        parser.exit(2)
    if file := _config_file(arguments):
        from nixbench.cli.defaults import apply_defaults

        apply_defaults(file, build_parser(), arguments, argv)
    return arguments


def _config_file(arguments: argparse.Namespace) -> Path | None:
    if arguments.no_config or "command" not in arguments:
        return None
    if arguments.config:
        return Path(arguments.config)
    # Whatever lies in the folder being graded may be the agent's, and could name another evaluator.
    if arguments.command == "nixbench grade" and Path.cwd().is_relative_to(arguments.folder):
        return None
    return Path.cwd() / CONFIG if Path(CONFIG).exists() else None
