"""`completion`."""

import argparse

from nixbench.cli import flags
from nixbench.cli.output import EXIT_OK, show_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


# The first column of each table, without its heading.
LISTS = {"task": "list", "tasks": "list", "agent": "agents"}


def register(commands: flags.Commands) -> None:
    parser = commands.add("completion", script)
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def script(arguments: argparse.Namespace) -> int:
    import shtab

    parser = arguments.whole_parser()
    _add_hints(parser)
    text = shtab.complete(parser, arguments.shell)
    if arguments.json:
        show_json({"shell": arguments.shell, "script": text})
    else:
        print(text)
    return EXIT_OK


def _add_hints(parser: argparse.ArgumentParser) -> None:
    import shtab

    action: Any
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for inner in action.choices.values():
                _add_hints(inner)
        elif action.type is flags.path:
            action.complete = shtab.DIRECTORY if action.metavar in ("DIR", "OUT") else shtab.FILE
        elif action.dest in LISTS:
            action.complete = shtab.cmd(
                f"nixbench {LISTS[action.dest]} 2>/dev/null | tail -n +2 | grep -o '^[^ ]*'"
            )
