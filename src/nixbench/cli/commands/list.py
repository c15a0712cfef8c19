"""`list`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_OK, show_json, show_table


def register(commands: flags.Commands) -> None:
    flags.add_selection(commands.add("list", list_tasks))


def list_tasks(arguments: Namespace) -> int:
    from nixbench.cli.context import corpus_of, selection_of, sources_of

    corpus, sources = corpus_of(arguments), sources_of(arguments)
    tasks = selection_of(arguments).matching(corpus)
    # Reading every file of every task is most of the work, and the table needs that only for an active one.
    active = {name for name, standing in corpus.standings.items() if standing.state == "active"}
    digests = {task.id: sources.digest(task) if arguments.json or task.id in active else "" for task in tasks}
    rows = [
        {
            "id": task.id,
            "name": task.name,
            "category": task.category,
            "difficulty": task.difficulty,
            "suite": task.suite,
            "fresh": task.fresh,
            "rig": task.rig,
            "state": corpus.state(task, digests[task.id]),
            "digest": digests[task.id],
            "path": str(task.path),
            "systems": task.systems,
            "max_score": task.max_score,
            "timeout_seconds": task.timeout_seconds,
        }
        for task in tasks
    ]
    if arguments.json:
        show_json(rows)
    else:
        columns = ("id", "suite", "category", "difficulty", "rig", "state", "name")
        shown = (row | {"rig": "yes" if row["rig"] else "no"} for row in rows)
        show_table(columns, ([row[column] for column in columns] for row in shown))
    return EXIT_OK
