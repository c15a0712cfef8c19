"""`completion`."""

import argparse
from typing import Any

import shtab

from nixbench.cli.flags import path
from nixbench.cli.output import EXIT_OK, show_json
from nixbench.cli.parser import build_parser

# The first column of each table, without its heading.
LISTS = {"task": "list", "tasks": "list", "agent": "agents"}


def script(arguments: argparse.Namespace) -> int:
    parser = build_parser()
    _add_hints(parser)
    text = shtab.complete(parser, arguments.shell)
    if arguments.json:
        show_json({"shell": arguments.shell, "script": text})
    else:
        print(text)
    return EXIT_OK


def _add_hints(parser: argparse.ArgumentParser) -> None:
    action: Any
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for inner in action.choices.values():
                _add_hints(inner)
        elif action.type is path:
            action.complete = shtab.DIRECTORY if action.metavar in ("DIR", "OUT") else shtab.FILE
        elif action.dest in LISTS:
            action.complete = shtab.cmd(
                f"nixbench {LISTS[action.dest]} 2>/dev/null | tail -n +2 | grep -o '^[^ ]*'"
            )
