"""A board on the terminal."""

from nixbench.cli.output import show, show_table
from nixbench.report import tables
from nixbench.report.boards import Board


def show_board(board: Board, by: str | None = None) -> None:
    header, *rows = tables.grid(board, by)
    show(f"{tables.heading(board)}\n")
    show_table(header, rows, right=tables.NUMBERS)
    show("\n" + "".join(f"{' '.join(note.split())}\n" for note in tables.footnotes(board)))
    if row := tables.explained(board):
        header, *rows = tables.loss_grid(row)
        show(f"{tables.loss_heading(row)}:\n")
        show_table(header, rows, right=tables.LOSS_NUMBERS)
        show()
    elif any(row.failed for row in board.rows):
        show("`nixbench report AGENT` says why an agent loses.\n")
