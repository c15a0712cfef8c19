"""The rows of a vote file: CSV with any common separator, JSON Lines or a JSON array."""

import csv
import itertools
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any, TextIO

from nixbench.errors import InputError

COLUMNS = "use left, right and winner, or model_a, model_b and winner"
SIDES = (("left", "right"), ("modela", "modelb"))
FLAGS = ("winnermodela", "winnermodelb", "winnertie")
HEAD_LINES = 50
# Some files carry both answers in full.
MAX_CELL = 2**26
VoteRow = dict[str, str]
"""Cells by the `word` of their column."""


@lru_cache(maxsize=1024)
def word(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def vote_columns(columns: Container[str]) -> tuple[str, ...] | None:
    """The two sides, then `winner` or else the `FLAGS` that stand for it."""
    pair = next((pair for pair in SIDES if all(side in columns for side in pair)), None)
    if pair and "winner" in columns:
        return *pair, "winner"
    if pair and all(flag in columns for flag in FLAGS[:2]):
        return *pair, *(flag for flag in FLAGS if flag in columns)
    return None


def rows(file: TextIO, path: Path, is_vote: Callable[[VoteRow], bool]) -> Iterator[tuple[str, VoteRow]]:
    """Each row, with its place in the file. `is_vote` tells a row that a stray quote took in from a comment."""
    file.seek(0)
    head = list(itertools.islice(file, HEAD_LINES))
    first, whole = "".join(head).lstrip(), itertools.chain(head, file)
    if re.match(r"\[\s*[{\]]", first):
        for number, item in enumerate(_json("".join(whole), path, 1), 1):
            yield f"item {number}", _cells(item)
    elif first.startswith("{"):
        for number, line in enumerate(whole, 1):
            if line.strip():
                yield f"line {number}", _cells(_json(line.rstrip(), path, number))
    elif header := _header(head):
        yield from _table(itertools.islice(whole, header[0], None), *header, path, is_vote)
    else:
        raise InputError(f"{path}: no header row that names each column once; {COLUMNS}")


def counted_rows(file: TextIO, unless: set[str]) -> list[tuple[VoteRow, int]] | None:
    """The distinct sides and winners of a regular table with none of the columns in `unless`, else None."""
    file.seek(0)
    try:
        head = list(itertools.islice(file, HEAD_LINES))
        if "".join(head).lstrip().startswith(("[", "{")) or not (header := _header(head)):
            return None
        reader = _reader(itertools.chain(head[header[0] :], file), header[1])
        names = [word(name) for name in next(reader)]
        if unless.intersection(names) or not (columns := vote_columns(names)):
            return None
        pick, width = itemgetter(*map(names.index, columns)), len(names)
        counts = Counter(pick(cells) if len(cells) == width else () for cells in reader if cells)
    except csv.Error:
        return None
    # Blank lines, and cells of several lines, leave some lines over.
    if () in counts or reader.line_num != 1 + counts.total():
        return None
    return [(dict(zip(columns, cells, strict=True)), times) for cells, times in counts.items()]


def _json(text: str, path: Path, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise InputError(f"{path}: line {line} is not valid JSON; correct it") from None


def _cells(item: object) -> VoteRow:
    fields = item.items() if isinstance(item, dict) else ()
    return {word(key): str(value).strip() for key, value in fields if isinstance(value, str | int | float)}


def _header(head: list[str]) -> tuple[int, str] | None:
    """How many lines lie above the header, and its separator."""
    for (above, line), separator in itertools.product(enumerate(head), ",;\t| "):
        names = [word(name) for name in line.split(separator)]
        if (columns := vote_columns(names)) and all(names.count(name) == 1 for name in columns):
            return above, separator
    return None


def _reader(lines: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    csv.field_size_limit(MAX_CELL)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _table(
    lines: Iterable[str], above: int, separator: str, path: Path, is_vote: Callable[[VoteRow], bool]
) -> Iterator[tuple[str, VoteRow]]:
    lines, again = itertools.tee(lines)
    reader, names, done = _reader(lines, separator), list[str](), 0
    try:
        for record in reader:
            cells, place = [cell.strip() for cell in record], f"line {above + done + 1}"
            names = names or [word(name) for name in record]
            if len(own := list(itertools.islice(again, reader.line_num - done))) > 1:
                # A quote that is never closed takes in the rows below, up to the next quote or the end.
                next(_reader(own, separator, strict=True))
                inside = (line.split(separator) for cell in cells for line in cell.split("\n")[1:])
                if any(
                    len(row) <= len(names) and is_vote(dict(zip(names, row, strict=False))) for row in inside
                ):
                    raise csv.Error
            done = reader.line_num
            if any(cells[len(names) :]):
                raise InputError(
                    f'{path}: {place} has more cells than the header; quote names with "{separator}"'
                )
            # Files joined with `cat` repeat their header.
            if any(cells) and not (word(cells[0]) == names[0] and list(map(word, cells)) == names):
                yield place, dict(zip(names, cells, strict=False))
    except csv.Error as error:
        cause = f"a cell of over {MAX_CELL:,} characters" if "limit" in str(error) else "an unclosed quote"
        raise InputError(
            f"{path}: line {above + done + 1} has {cause}; "
            'end a quoted cell with ", and write a quote inside it as ""'
        ) from None
