"""The commands. Flags are declared in `flags_*.py`, which import nothing heavy."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from nixbench.cli import flags_arena, flags_authoring, flags_reporting, flags_running, flags_site, flags_tools
from nixbench.cli.flags import CONFIG, Commands, add_folders


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nixbench",
        description="Measure which AI coding agents can really repair Nix. `nixbench demo` shows how it works.",
        epilog="Exit codes: 0 all well, 1 a task or check failed, 2 bad usage or input, 3 incomplete, 130 interrupted.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action="store_const", dest="handler", const="doctor:version", help="print it"
    )
    add_folders(parser, top=True)
    commands = Commands(parser)
    flags_running.register(commands)
    flags_reporting.register(commands)
    flags_site.register(commands)
    flags_authoring.register(commands)
    flags_arena.register(commands)
    flags_tools.register(commands)
    return parser


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = build_parser()
    arguments = parser.parse_args(argv)
    if arguments.handler is None:
        parser.print_help()
        parser.exit(2)
    if file := _config_file(arguments):
        from nixbench.cli.defaults import apply_defaults

        apply_defaults(file, parser, arguments, sys.argv[1:] if argv is None else argv)
    return arguments


def _config_file(arguments: argparse.Namespace) -> Path | None:
    if arguments.no_config or "command" not in arguments:
        return None
    if arguments.config:
        return Path(arguments.config)
    # Whatever lies in the folder being graded may be the agent's, and could name another evaluator.
    if arguments.handler == "manual:grade" and Path.cwd().is_relative_to(arguments.folder):
        return None
    return Path.cwd() / CONFIG if Path(CONFIG).exists() else None
