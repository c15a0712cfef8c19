"""`schema`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_OK, show_json

SCHEMAS = ("result", "run", "study", "plan", "score", "cases", "agent")


def register(commands: flags.Commands) -> None:
    commands.add("schema", schema).add_argument("name", choices=SCHEMAS)


def schema(arguments: Namespace) -> int:
    from nixbench.export.schemas import schema_of

    show_json(schema_of(arguments.name))
    return EXIT_OK
