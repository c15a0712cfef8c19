"""`export harbor`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_OK, near, say, show, show_json
from nixbench.errors import InputError
from nixbench.text import count


def register(commands: flags.Commands) -> None:
    formats = commands.group("export")
    parser = formats.add("harbor", harbor, "write the tasks as Harbor tasks")
    parser.add_argument(
        "out", type=flags.path, metavar="OUT", help="a folder, in which each task gets its own"
    )
    flags.add_private(parser)
    flags.add_selection(parser)


def harbor(arguments: Namespace) -> int:
    from nixbench.cli.context import corpus_of, selection_of
    from nixbench.export.harbor import export_harbor
    from nixbench.trial.sources import ONLY_IN_NAMESPACES

    corpus = corpus_of(arguments)
    if corpus.private and not arguments.include_private:
        raise InputError(
            f"{corpus.path}: is private, and an export holds each task's code, history and solution; "
            "pass --include-private to write it all the same"
        )
    tasks = selection_of(arguments).in_use(corpus)
    folders = export_harbor(corpus, [task for task in tasks if not task.needs_namespaces], arguments.out)
    for task in (task for task in tasks if task.needs_namespaces):
        say(f"Left out {task.id}: {ONLY_IN_NAMESPACES}, which a Harbor container lacks")
    if arguments.json:
        show_json({"tasks": [{"id": folder.name, "path": folder} for folder in folders]})
    else:
        show(f"Wrote {count(len(folders), 'task')} to {near(arguments.out)}. Each holds its solution.")
    return EXIT_OK
