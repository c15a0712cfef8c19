"""`export harbor` and `schema`."""

from argparse import Namespace

from nixbench.cli.context import corpus_of, selection_of
from nixbench.cli.output import EXIT_OK, near, show, show_json
from nixbench.export.harbor import export_harbor
from nixbench.export.schemas import schema_of
from nixbench.study.selection import SET_ASIDE
from nixbench.text import count


def harbor(arguments: Namespace) -> int:
    corpus = corpus_of(arguments)
    aside = {name for name, standing in corpus.standings.items() if standing.state in SET_ASIDE}
    tasks = [t for t in selection_of(arguments).matching(corpus) if arguments.task or t.id not in aside]
    folders = export_harbor(corpus, tasks, arguments.out)
    if arguments.json:
        show_json({"tasks": [{"id": folder.name, "path": folder} for folder in folders]})
    else:
        show(f"Wrote {count(len(folders), 'task')} to {near(arguments.out)}. Each holds its solution.")
    return EXIT_OK


def schema(arguments: Namespace) -> int:
    show_json(schema_of(arguments.name))
    return EXIT_OK
