"""`task new`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_OK, near, show_either


def register(commands: flags.Commands) -> None:
    parser = commands.group("task").add("new", new, "make a task that already validates")
    parser.add_argument("id", metavar="ID")
    parser.add_argument("--category", type=flags.words, default="packages", metavar="AREA")
    parser.add_argument("--difficulty", choices=("easy", "medium", "hard"), default="easy")


def new(arguments: Namespace) -> int:
    from nixbench.authoring.lifecycle import own_corpus
    from nixbench.authoring.scaffold import new_task
    from nixbench.cli.context import corpus_of

    if arguments.tasks_dir:
        arguments.tasks_dir.mkdir(parents=True, exist_ok=True)
    folder = new_task(
        own_corpus(corpus_of(arguments)), arguments.id, arguments.category, arguments.difficulty
    )
    said = f"Made {near(folder)}. It validates as it is."
    show_either(arguments.json, {"id": arguments.id, "path": folder}, said)
    return EXIT_OK
