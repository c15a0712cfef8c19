"""`report` and `compare`."""

import sys
from argparse import Namespace

from msgspec.structs import replace

from nixbench.cli.output import EXIT_OK, near, plain, say, show, show_json, show_table
from nixbench.errors import InputError
from nixbench.report import tables
from nixbench.report.boards import make_boards, redact
from nixbench.report.comparison import compare_named
from nixbench.report.grouping import BoardRuns, group
from nixbench.report.load import load_results
from nixbench.report.runs import Results
from nixbench.results.records import PlannedTask
from nixbench.text import count


def results_of(arguments: Namespace) -> Results:
    results = load_results(arguments.results_dir)
    for problem in results.problems:
        say(problem)
    return results


def _boards(arguments: Namespace, results: Results) -> list[BoardRuns]:
    def wanted(task_id: str, task: PlannedTask) -> bool:
        asked = (
            (task_id, arguments.task),
            (task.category, arguments.category),
            (task.difficulty, arguments.difficulty),
        )
        return arguments.suite in (None, "all", task.suite) and all(
            value in (any_of or [value]) for value, any_of in asked
        )

    boards = [board for board in group(results.runs, wanted) if board.digest.startswith(arguments.board)]
    if results.runs and not boards:
        raise InputError(
            f"{arguments.results_dir}: no run has a task or board that matches; see `nixbench report`"
        )
    return boards


def report(arguments: Namespace) -> int:
    if arguments.redact and arguments.by:
        raise InputError("--redact gives totals only; leave out --by")
    results = results_of(arguments)
    boards = [redact(b) if arguments.redact else b for b in make_boards(_boards(arguments, results))]
    if not boards:
        say(f"No runs in {near(arguments.results_dir)}. `nixbench demo` or `nixbench run-all` makes some.")
    if arguments.json or arguments.format == "json":
        show_json({"boards": boards, "skipped": [] if arguments.redact else results.problems})
    elif arguments.format == "csv":
        sys.stdout.write(plain(tables.as_csv(boards, arguments.by)))
    elif arguments.format == "markdown":
        show(tables.markdown(boards, arguments.by))
    else:
        for board in boards:
            header, *rows = tables.grid(board, arguments.by)
            show(f"{tables.heading(board)}\n")
            show_table(header, rows, right=tables.NUMBERS)
            show("\n" + "".join(f"{' '.join(note.split())}\n" for note in tables.footnotes(board)))
    return EXIT_OK


def compare(arguments: Namespace) -> int:
    found = compare_named(_boards(arguments, results_of(arguments)), arguments.a, arguments.b)
    if arguments.redact:
        found = replace(found, differing=[])
    if arguments.json:
        show_json(found)
        return EXIT_OK
    show(f"Board {found.corpus_digest[:12]}, {count(found.task_count, 'task')}")
    for letter, side in (("A", found.a), ("B", found.b)):
        said = ", ".join([f"{tables.percent(side.pass_at_1)} over {count(side.runs, 'run')}", *side.marks])
        show(f"{letter}  {side.id}: {said}")
    show(f"\n{found.summary}")
    if found.detectable is None:
        show("With so few tasks, this study could not have detected a difference of any size.")
    else:
        whole = found.detectable_whole_tasks
        lumpy = f" ({100 * whole:.0f} if it came from a few tasks alone)" if whole else ""
        show(
            f"The smallest difference that this study could have detected is {100 * found.detectable:.0f} points{lumpy}."
        )
    if found.differing:
        show()
        rows = ([task.task_id, tables.percent(task.a), tables.percent(task.b)] for task in found.differing)
        show_table(["where they differ", "A", "B"], rows, right=("A", "B"))
    return EXIT_OK
