"""Vote files as people have them: CSV with any common separator, JSON Lines or a JSON array."""

import codecs
import csv
import itertools
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TextIO

import msgspec

from nixbench.arena.contenders import SHOWCASE
from nixbench.arena.ratings import VOTER_CAP, Outcome, Tally, Vote
from nixbench.errors import InputError, did_you_mean

MAX_AGENTS = 5000
SIDES = (("left", "right"), ("modela", "modelb"))
COLUMNS = "use left, right and winner, or model_a, model_b and winner"
OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("left", "a", "modela"), "a"),
    **dict.fromkeys(("right", "b", "modelb"), "b"),
    **dict.fromkeys(("tie", "draw"), "tie"),
    **dict.fromkeys(("neither", "bothbad", "tiebothbad"), "neither"),
}
Rows = Iterator[tuple[str, dict[str, str]]]
"""Each row's place in the file, and its cells by column."""


class Choose(msgspec.Struct, frozen=True, kw_only=True):
    board: str = SHOWCASE
    """Applies to our own export, which holds every board."""
    case: str | None = None
    voter_column: str | None = None
    """None takes a column named `voter`, if there is one."""


def read_votes(path: Path, choose: Choose) -> Tally:
    counts: Counter[Vote] = Counter()
    spent: Counter[tuple[str, str]] = Counter()
    capped = 0
    needed = [name for name in (choose.voter_column, choose.case and "case") if name]
    for place, row in _rows(path):
        for name in needed:
            if _word(name) not in row:
                raise InputError(f'{path}: {place} has no "{name}"{did_you_mean(name, row)}; add that column')
        vote = _vote(row, f"{path}: {place}")
        exported = "leftdigest" in row and "status" in row
        if (choose.case and row["case"] != choose.case) or (exported and row.get("board") != choose.board):
            continue
        if exported:
            capped += row["status"] == "capped"
            if row["status"] != "counted":
                continue
        elif (voter := row.get(_word(choose.voter_column or "voter"))) and vote[0] != vote[1]:
            shares = [(voter, agent) for agent in vote[:2]]
            if any(spent[share] >= VOTER_CAP for share in shares):
                capped += 1
                continue
            spent.update(shares)
        counts[vote] += 1
    if len({agent for vote in counts for agent in vote[:2]}) > MAX_AGENTS:
        raise InputError(
            f"{path}: more than {MAX_AGENTS:,} agents; put names, not answers, in the two columns"
        )
    tally = Tally.of(counts)
    tally.capped = capped
    return tally


@lru_cache(maxsize=1024)
def _word(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _sides(columns: Sequence[str] | dict[str, str]) -> tuple[str, str] | None:
    for a, b in SIDES:
        if a in columns and b in columns and "winner" in columns:
            return a, b
    return None


def _vote(row: dict[str, str], where: str) -> Vote:
    if not (sides := _sides(row)):
        raise InputError(f"{where} lacks a field; {COLUMNS}")
    a, b, winner = row[sides[0]], row[sides[1]], row["winner"]
    if not (a and b):
        raise InputError(f"{where} has a blank agent; name both")
    outcome = OUTCOMES.get(_word(winner))
    if winner in (a, b) and a != b:
        named: Outcome = "a" if winner == a else "b"
        if outcome not in (None, named):
            raise InputError(f'{where}: winner "{winner}" could be an agent or a side; use left or right')
        outcome = named
    if outcome is None:
        raise InputError(
            f'{where}: winner is "{winner[:60]}"; use left, right, model_a, model_b, tie or neither'
        )
    return a, b, outcome


def _rows(path: Path) -> Rows:
    if not path.exists() or path.is_dir():
        raise InputError(f"{path}: no such file; give a CSV or JSON Lines file, or a vote database")
    # `files.read_text` holds a whole file, and stops at a size that vote files pass.
    with path.open("rb") as raw:
        wide = raw.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with path.open(encoding="utf-16" if wide else "utf-8-sig", errors="replace") as file:
        lines = _lines(file, path)
        head = list(itertools.islice(lines, 50))
        first = "".join(head).lstrip()
        whole = itertools.chain(head, lines)
        if re.match(r"\[\s*[{\]]", first):
            for number, item in enumerate(_json("".join(whole), path, 1), 1):  # type: ignore[arg-type,var-annotated]
                yield f"item {number}", _cells(item)
        elif first.startswith("{"):
            for number, line in enumerate(whole, 1):
                if line.strip():
                    yield f"line {number}", _cells(_json(line.rstrip(), path, number))
        else:
            yield from _table(head, lines, path)


def _lines(file: TextIO, path: Path) -> Iterator[str]:
    for number, line in enumerate(file, 1):
        if "\ufffd" in line or "\0" in line:
            raise InputError(f"{path}: line {number} is not UTF-8; save the file as UTF-8 text")
        yield line


def _json(text: str, path: Path, line: int) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise InputError(f"{path}: line {line} is not valid JSON; correct it") from None


def _cells(item: object) -> dict[str, str]:
    fields = item.items() if isinstance(item, dict) else ()
    return {_word(key): str(value).strip() for key, value in fields if isinstance(value, str | int)}


def _table(head: list[str], rest: Iterator[str], path: Path) -> Rows:
    for (above, line), separator in itertools.product(enumerate(head), ",;\t| "):
        names = [_word(name) for name in line.split(separator)]
        if (sides := _sides(names)) and all(names.count(name) == 1 for name in (*sides, "winner")):
            body = itertools.chain(head[above:], rest)
            break
    else:
        raise InputError(f"{path}: no header row that names each column once; {COLUMNS}")
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
    # Some files carry both answers in full.
    csv.field_size_limit(2**26)
    try:
        names = [_word(name) for name in next(reader)]
        for record in reader:
            cells, place = [cell.strip() for cell in record], f"line {above + reader.line_num}"
            if any(cells[len(names) :]):
                raise InputError(
                    f'{path}: {place} has more cells than the header; quote names with "{separator}"'
                )
            # Files joined with `cat` repeat their header.
            row = dict(zip(names, cells, strict=False))
            if any(cells) and not all(_word(row.get(name, "")) == name for name in ("winner", *sides)):
                yield place, row
    except csv.Error as error:
        raise InputError(f"{path}: line {above + reader.line_num}: {error}; correct its quotes") from None
