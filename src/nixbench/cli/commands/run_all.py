"""`run-all`."""

from nixbench.cli import flags
from nixbench.cli.commands.run import add_flags, run


def register(commands: flags.Commands) -> None:
    add_flags(commands.add("run-all", run))
