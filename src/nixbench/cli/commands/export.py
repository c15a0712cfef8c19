"""`export harbor`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_OK, near, say, show, show_json
from nixbench.text import count


def register(commands: flags.Commands) -> None:
    formats = commands.group("export")
    parser = formats.add("harbor", harbor, "write the tasks as Harbor tasks")
    parser.add_argument(
        "out", type=flags.path, metavar="OUT", help="a folder, in which each task gets its own"
    )
    flags.add_selection(parser)


def harbor(arguments: Namespace) -> int:
    from nixbench.cli.context import corpus_of, selection_of
    from nixbench.export.harbor import export_harbor

    corpus = corpus_of(arguments)
    tasks = selection_of(arguments).in_use(corpus)
    folders = export_harbor(corpus, [task for task in tasks if not task.needs_namespaces], arguments.out)
    for task in (task for task in tasks if task.needs_namespaces):
        say(f"Left out {task.id}: its hosts run only in namespaces, which a Harbor container lacks")
    if arguments.json:
        show_json({"tasks": [{"id": folder.name, "path": folder} for folder in folders]})
    else:
        show(f"Wrote {count(len(folders), 'task')} to {near(arguments.out)}. Each holds its solution.")
    return EXIT_OK
