"""`compare`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.commands.report import add_boards, boards_of, is_redacted
from nixbench.cli.output import EXIT_OK, show, show_json, show_table
from nixbench.text import count


def register(commands: flags.Commands) -> None:
    parser = commands.add("compare", compare)
    for side in ("a", "b"):
        parser.add_argument(side, metavar=side.upper(), help="the id of an agent, a study or a run")
    add_boards(parser)


def compare(arguments: Namespace) -> int:
    from msgspec.structs import replace

    from nixbench.cli.context import results_of
    from nixbench.report import tables
    from nixbench.report.boards import related_in_words
    from nixbench.report.comparison import compare_named, power_in_words
    from nixbench.report.differences import difference_rows

    results = results_of(arguments)
    redacted = is_redacted(arguments, results, exported=arguments.json)
    found = compare_named(boards_of(arguments, results), arguments.a, arguments.b, redact=redacted)
    if redacted:
        found = replace(found, differing=[])
    if arguments.json:
        show_json(found)
        return EXIT_OK
    show(f"Board {found.corpus_digest[:12]}, {count(found.task_count, 'task')}")
    for letter, side in (("A", found.a), ("B", found.b)):
        said = ", ".join([f"{tables.percent(side.pass_at_1)} over {count(side.runs, 'run')}", *side.marks])
        show(f"{letter}  {side.id}: {said}")
    show()
    if found.settings:
        show_table(["configured differently", "A", "B"], difference_rows(found.settings))
    else:
        show("Both have the same configuration.")
    show(f"\n{found.summary}")
    if power := power_in_words(found):
        show(power)
    if found.related_tasks:
        show(related_in_words(found.related_tasks))
    show()
    header, *means = tables.means_grid(found)
    show_table(header, means, right=tables.MEAN_NUMBERS)
    if found.differing:
        show()
        rows = ([task.task_id, tables.percent(task.a), tables.percent(task.b)] for task in found.differing)
        show_table(["where they differ", "A", "B"], rows, right=("A", "B"))
    return EXIT_OK
