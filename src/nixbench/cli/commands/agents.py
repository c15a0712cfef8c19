"""`agents`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_OK, show_json, show_table


def register(commands: flags.Commands) -> None:
    commands.add("agents", agents)


def agents(arguments: Namespace) -> int:
    from nixbench.trial.installed import survey

    found = survey()
    if arguments.json:
        show_json(found)
    else:
        rows = (
            [a.name, a.state, a.version or "-", a.credential or "-", " ".join(a.efforts), a.fix or ""]
            for a in found
        )
        show_table(["agent", "state", "version", "uses", "efforts", "to do"], rows)
    return EXIT_OK
