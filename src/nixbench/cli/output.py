"""Printing. Whatever came from a task, an agent or a user is shown as text, and can't drive the terminal."""

import re
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

EXIT_OK, EXIT_FAILED, EXIT_USAGE, EXIT_INCOMPLETE, EXIT_INTERRUPTED = 0, 1, 2, 3, 130
CONTROL = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
STYLES = {
    **dict.fromkeys(("pass", "ok", "ready"), "green"),
    **dict.fromkeys(("fail", "FAILED"), "red"),
    **dict.fromkeys(("timeout", "error", "missing"), "yellow"),
}


def plain(text: object) -> str:
    return CONTROL.sub("", str(text))


def say(text: str) -> None:
    """Progress and errors. A closed terminal is no reason to lose a study."""
    with suppress(OSError):
        sys.stderr.write(plain(text) + "\n")
        sys.stderr.flush()


def show(text: str = "") -> None:
    print(plain(text))


def show_json(document: object) -> None:
    import msgspec

    encoded = msgspec.json.encode(document, enc_hook=str)
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.format(encoded) + b"\n")


def show_either(as_json: bool, document: object, words: str) -> None:
    if as_json:
        show_json(document)
    else:
        show(words)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]], right: Collection[str] = ()) -> None:
    """`right` names the columns that hold numbers. Off a terminal each row is one line, however long."""
    cells = [[" ".join(plain(cell).split()) for cell in row] for row in rows]
    if not sys.stdout.isatty():
        widths = [max(map(len, column)) for column in zip(header, *cells, strict=True)]
        for row in (header, *cells):
            padded = (
                c.rjust(w) if h in right else c.ljust(w) for c, w, h in zip(row, widths, header, strict=True)
            )
            print("  ".join(padded).rstrip())
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for title in header:
        table.add_column(title, justify="right" if title in right else "left", overflow="fold")
    for row in cells:
        table.add_row(*(Text(cell, STYLES.get(cell, "")) for cell in row))
    Console().print(table)


def near(path: Path | str) -> str:
    """A path as short as it can be typed from here."""
    path = Path(path)
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
