"""`rig`, for a person to look around in a worktree's hosts."""

import sys
from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, say
from nixbench.errors import did_you_mean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.kit.rig import RunningMachine


def register(commands: flags.Commands) -> None:
    parser = commands.add("rig", rig)
    parser.add_argument("task", metavar="TASK")
    parser.add_argument("folder", type=flags.path, metavar="DIR")
    flags.add_unpinned(parser)
    flags.add_isolation(parser)


def rig(arguments: Namespace) -> int:
    from nixbench.cli.context import corpus_of, workshop_settings
    from nixbench.trial.tour import open_tour
    from nixbench.trial.workshop import open_workshop

    corpus = corpus_of(arguments)
    task = corpus.find(arguments.task)
    with (
        open_workshop(workshop_settings(arguments, corpus)) as workshop,
        open_tour(workshop, task, arguments.folder) as (machines, trouble),
    ):
        if trouble:
            say(trouble)
        say(
            f"Running: {', '.join(machines)}. Each line is a command; @NAME moves to a machine, and Ctrl-D ends."
        )
        return EXIT_OK if _converse(machines) else EXIT_FAILED


def _converse(machines: dict[str, "RunningMachine"]) -> bool:
    """Whether the last line succeeded."""
    machine, succeeded = next(iter(machines.values())), True
    while True:
        try:
            line = input(f"{machine.name}# " if sys.stdin.isatty() else "").strip()
        except EOFError:
            return succeeded
        if not line.startswith("@"):
            succeeded = _run(machine, line)
        elif succeeded := line[1:] in machines:
            machine = machines[line[1:]]
        else:
            say(f"No machine is called {line[1:]}{did_you_mean(line[1:], machines)}.")


def _run(machine: "RunningMachine", line: str) -> bool:
    from nixbench.kit import Unjudged, Unmet

    try:
        ended = machine.run(line)
    except (Unmet, Unjudged) as trouble:
        say(str(trouble))
        return False
    for text, stream in ((ended.stdout, sys.stdout), (ended.stderr, sys.stderr)):
        # What the candidate's hosts print must not steer the terminal.
        print(
            "".join(each if each.isprintable() or each in "\n\t" else "?" for each in text),
            end="",
            file=stream,
        )
        stream.flush()
    return ended.code == 0
