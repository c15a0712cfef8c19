"""Votes from a file as people have it. `vote_rows` finds the cells; this gives them meaning."""

import unicodedata
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import TextIO

import msgspec

from nixbench.arena.votes.contenders import SHOWCASE
from nixbench.arena.votes.database import is_database
from nixbench.arena.votes.ratings import VOTER_CAP, Leaderboard, Outcome, Tally, Vote
from nixbench.arena.votes.store import VoteStore
from nixbench.arena.votes.vote_rows import COLUMNS, VoteRow, counted_rows, open_votes, rows, sides, word
from nixbench.errors import InputError, did_you_mean

MAX_AGENTS = 5000
OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("left", "a", "modela"), "a"),
    **dict.fromkeys(("right", "b", "modelb"), "b"),
    **dict.fromkeys(("tie", "draw"), "tie"),
    **dict.fromkeys(("neither", "bothbad", "tiebothbad"), "neither"),
}


class VoteFileOptions(msgspec.Struct, frozen=True, kw_only=True):
    board: str = SHOWCASE
    """Applies to our own export, which holds every board."""
    case: str | None = None
    voter_column: str | None = None
    """None takes a column named `voter`, if there is one."""
    encoding: str = "utf-8"


def rate_file(path: Path, options: VoteFileOptions) -> Leaderboard:
    """Of a vote file, or of the server's database."""
    if is_database(path):
        with VoteStore(path, create=False) as store:
            return store.leaderboard(options.board, options.case)
    return read_votes(path, options).leaderboard()


def read_votes(path: Path, options: VoteFileOptions) -> Tally:
    with open_votes(path, options.encoding) as file:
        counts, capped = None if options.case or options.voter_column else _in_bulk(file), 0
        if counts is None:
            counts, capped = _row_by_row(file, path, options)
    if len({agent for vote in counts for agent in vote[:2]}) > MAX_AGENTS:
        raise InputError(
            f"{path}: more than {MAX_AGENTS:,} agents; put names, not answers, in the two columns"
        )
    tally = Tally.of(counts)
    tally.capped = capped
    return tally


def _in_bulk(file: TextIO) -> Counter[Vote] | None:
    """Reads each distinct vote once. None where the order of rows matters, or an error needs its line."""
    if (distinct := counted_rows(file, unless={"voter", "status"})) is None:
        return None
    counts: Counter[Vote] = Counter()
    try:
        for row, times in distinct:
            counts[_vote(row, "")] += times
    except InputError:
        return None
    return counts


def _row_by_row(file: TextIO, path: Path, options: VoteFileOptions) -> tuple[Counter[Vote], int]:
    counts: Counter[Vote] = Counter()
    spent: Counter[tuple[str, str]] = Counter()
    capped = 0
    needed = [name for name in (options.voter_column, options.case and "case") if name]
    for place, row in rows(file, path):
        for name in needed:
            if word(name) not in row:
                raise InputError(f'{path}: {place} has no "{name}"{did_you_mean(name, row)}; add that column')
        vote = _vote(row, f"{path}: {place}")
        exported = "leftdigest" in row and "status" in row
        if (options.case and row["case"] != options.case) or (exported and row.get("board") != options.board):
            continue
        if exported:
            capped += row["status"] == "capped"
            if row["status"] != "counted":
                continue
        elif (voter := row.get(word(options.voter_column or "voter"))) and vote[0] != vote[1]:
            shares = [(voter, agent) for agent in vote[:2]]
            if any(spent[share] >= VOTER_CAP for share in shares):
                capped += 1
                continue
            spent.update(shares)
        counts[vote] += 1
    return counts, capped


@lru_cache(maxsize=MAX_AGENTS)
def _name(cell: str) -> str:
    """Names that differ only in kinds of space, or in how an accent is encoded, are one agent."""
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _vote(row: VoteRow, where: str) -> Vote:
    if not (columns := sides(row)):
        raise InputError(f"{where} lacks a field; {COLUMNS}")
    a, b, winner = _name(row[columns[0]]), _name(row[columns[1]]), _name(row["winner"])
    if not (a and b):
        raise InputError(f"{where} has a blank agent; name both")
    outcome = OUTCOMES.get(word(winner))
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
