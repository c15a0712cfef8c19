"""`list`."""

from argparse import Namespace

from nixbench.cli.context import corpus_of, selection_of, sources_of
from nixbench.cli.output import EXIT_OK, show_json, show_table


def list_tasks(arguments: Namespace) -> int:
    corpus, sources = corpus_of(arguments), sources_of(arguments)
    rows = [
        {
            "id": task.id,
            "name": task.name,
            "category": task.category,
            "difficulty": task.difficulty,
            "suite": task.suite,
            "fresh": task.fresh,
            "state": corpus.state(task, digest := sources.digest(task)),
            "digest": digest,
            "path": str(task.path),
            "systems": task.systems,
            "max_score": task.max_score,
            "timeout_seconds": task.timeout_seconds,
        }
        for task in selection_of(arguments).matching(corpus)
    ]
    if arguments.json:
        show_json(rows)
    else:
        columns = ("id", "suite", "category", "difficulty", "state", "name")
        show_table(columns, ([row[column] for column in columns] for row in rows))
    return EXIT_OK
