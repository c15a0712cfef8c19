"""`report`."""

import gc
import sys
from argparse import ArgumentParser, Namespace

from nixbench.cli import flags
from nixbench.cli.output import (
    EXIT_OK,
    near,
    plain,
    say,
    show,
    show_json,
)
from nixbench.errors import InputError
from nixbench.text import PRIVATE_NOTICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.report.grouping import BoardTrials
    from nixbench.report.runs import Results


def register(commands: flags.Commands) -> None:
    parser = commands.add("report", report)
    parser.add_argument("who", nargs="?", metavar="AGENT", help="only this agent's rows, and why it loses")
    parser.add_argument("--format", choices=("table", "json", "markdown", "csv"), default="table")
    parser.add_argument("--by", choices=("area", "difficulty", "suite", "fresh"), help="a line for each part")
    add_boards(parser)


def add_boards(parser: ArgumentParser) -> None:
    parser.add_argument("--board", metavar="DIGEST", default="", help="only the board whose digest starts so")
    parser.add_argument("--redact", action="store_true", help="totals only, for a private corpus")
    flags.add_private(parser)
    flags.add_selection(parser)


def is_redacted(arguments: Namespace, results: "Results", *, exported: bool) -> bool:
    """A table on the terminal is for the corpus's owner. Any other form is made to be passed on."""
    if held_back := exported and results.private and not (arguments.include_private or arguments.redact):
        say(PRIVATE_NOTICE)
    return bool(held_back or arguments.redact)


def boards_of(arguments: Namespace, results: "Results") -> list["BoardTrials"]:
    from nixbench.cli.context import selection_of
    from nixbench.report.grouping import group

    boards = group(results.runs, selection_of(arguments).covers, arguments.board)
    if results.runs and not boards:
        raise InputError(
            f"{arguments.results_dir}: no run has a task or board that matches; see `nixbench report`"
        )
    return boards


def report(arguments: Namespace) -> int:
    # It makes many objects and drops few, so looking for garbage only costs time.
    gc.disable()
    from nixbench.cli.boards import show_board
    from nixbench.cli.context import results_of
    from nixbench.report import tables
    from nixbench.report.boards import make_boards, narrowed, redact

    results = results_of(arguments)
    redacted = is_redacted(arguments, results, exported=arguments.json or arguments.format != "table")
    if redacted and arguments.by:
        raise InputError(
            f"{'--redact' if arguments.redact else 'a private corpus'} gives totals only; leave out --by"
        )
    boards = [redact(b) if redacted else b for b in make_boards(boards_of(arguments, results))]
    if boards and arguments.who:
        boards = narrowed(boards, arguments.who)
    if not boards:
        say(f"No runs in {near(arguments.results_dir)}. `nixbench demo` or `nixbench run-all` makes some.")
    if arguments.json or arguments.format == "json":
        show_json({"boards": boards, "skipped": [] if redacted else [*results.problems, *results.missing]})
    elif arguments.format == "csv":
        sys.stdout.write(plain(tables.as_csv(boards, arguments.by)))
    elif arguments.format == "markdown":
        show(tables.markdown(boards, arguments.by))
    else:
        for board in boards:
            show_board(board, arguments.by)
    return EXIT_OK
