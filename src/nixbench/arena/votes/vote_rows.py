"""The rows of a vote file: CSV with any common separator, JSON Lines or a JSON array."""

import csv
import itertools
import json
import re
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from operator import itemgetter
from pathlib import Path
from typing import Any, TextIO

import webencodings

from nixbench.errors import InputError

COLUMNS = "use left, right and winner, or model_a, model_b and winner"
HEAD_LINES = 50
# Some files carry both answers in full.
MAX_CELL = 2**26
VoteRow = dict[str, str]
"""Cells by the `word` of their column."""


@lru_cache(maxsize=1024)
def word(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def sides(columns: Container[str]) -> tuple[str, str] | None:
    for a, b in (("left", "right"), ("modela", "modelb")):
        if a in columns and b in columns and "winner" in columns:
            return a, b
    return None


@contextmanager
def open_votes(path: Path, encoding: str) -> Iterator[TextIO]:
    """A copy of the file as text, since `files.read_text` stops at a size that vote files pass.

    A BOM counts for more than `encoding`, which is never guessed: a wrong guess would misspell agents.
    """
    if not path.is_file():
        raise InputError(f"{path}: no such file; give a CSV or JSON Lines file, or a vote database")
    if not webencodings.lookup(encoding):
        raise InputError(f'{path}: "{encoding}" is no encoding; use one such as utf-8, windows-1252 or gbk')
    fix = 'save the file as UTF-8 ("CSV UTF-8" in Excel), or give --encoding, such as windows-1252 or gbk'
    with path.open("rb") as file, tempfile.TemporaryFile("w+", encoding="utf-8") as copy:
        line = 1
        try:
            chunks, _ = webencodings.iter_decode(iter(partial(file.read, 2**20), b""), encoding, "strict")
            for chunk in chunks:
                before, nul, _ = chunk.partition("\0")
                line += before.count("\n")
                if nul:
                    raise InputError(f"{path}: line {line} holds NUL bytes; {fix}")
                copy.write(chunk)
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            raise InputError(f"{path}: line {line} is not {encoding.upper()}; {fix}") from None
        yield copy


def rows(file: TextIO, path: Path) -> Iterator[tuple[str, VoteRow]]:
    """Each row, with its place in the file."""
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
        yield from _table(itertools.islice(whole, header[0], None), *header, path)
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
        if unless.intersection(names) or not (pair := sides(names)):
            return None
        columns, width = (*pair, "winner"), len(names)
        pick = itemgetter(*map(names.index, columns))
        counts = Counter(pick(cells) if len(cells) == width else () for cells in reader if cells)
    except csv.Error:
        return None
    if () in counts:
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
    return {word(key): str(value).strip() for key, value in fields if isinstance(value, str | int)}


def _header(head: list[str]) -> tuple[int, str] | None:
    """How many lines lie above the header, and its separator."""
    for (above, line), separator in itertools.product(enumerate(head), ",;\t| "):
        names = [word(name) for name in line.split(separator)]
        if (pair := sides(names)) and all(names.count(name) == 1 for name in (*pair, "winner")):
            return above, separator
    return None


def _reader(lines: Iterable[str], separator: str) -> Any:
    csv.field_size_limit(MAX_CELL)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _table(lines: Iterable[str], above: int, separator: str, path: Path) -> Iterator[tuple[str, VoteRow]]:
    reader = _reader(lines, separator)
    try:
        names = [word(name) for name in next(reader)]
        for record in reader:
            cells, place = [cell.strip() for cell in record], f"line {above + reader.line_num}"
            if any(cells[len(names) :]):
                raise InputError(
                    f'{path}: {place} has more cells than the header; quote names with "{separator}"'
                )
            # Files joined with `cat` repeat their header.
            if any(cells) and not ("winner" in map(str.lower, cells) and list(map(word, cells)) == names):
                yield place, dict(zip(names, cells, strict=False))
    except csv.Error as error:
        raise InputError(f"{path}: line {above + reader.line_num}: {error}; correct its quotes") from None
