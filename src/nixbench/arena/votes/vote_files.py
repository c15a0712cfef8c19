"""Votes from a file as people have it. `vote_rows` finds the cells; this gives them meaning."""

from collections import Counter
from pathlib import Path
from typing import TextIO

import msgspec

from nixbench.arena.votes.contenders import SHOWCASE
from nixbench.arena.votes.database import is_database
from nixbench.arena.votes.ratings import VOTER_CAP, Leaderboard, Outcome, Tally, Vote
from nixbench.arena.votes.spellings import clean_name, merge_letter_case
from nixbench.arena.votes.store import VoteStore
from nixbench.arena.votes.vote_rows import COLUMNS, FLAGS, VoteRow, counted_rows, rows, vote_columns, word
from nixbench.arena.votes.vote_text import open_votes
from nixbench.errors import InputError, did_you_mean
from nixbench.text import Say, say_nothing

MAX_AGENTS = 5000
OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("left", "a", "modela"), "a"),
    **dict.fromkeys(("right", "b", "modelb"), "b"),
    **dict.fromkeys(("tie", "draw", "tieinconsistent"), "tie"),
    **dict.fromkeys(("neither", "bothbad", "tiebothbad"), "neither"),
}
FLAGGED: dict[tuple[float, ...], Outcome] = {(1, 0, 0): "a", (0, 1, 0): "b", (0, 0, 1): "tie"}
FLAG_WORDS = {"true": "1", "yes": "1", "false": "0", "no": "0", "": "0"}


class VoteFileOptions(msgspec.Struct, frozen=True, kw_only=True):
    board: str = SHOWCASE
    """Applies to our own export, which holds every board."""
    case: str | None = None
    voter_column: str | None = None
    """None takes a column named `voter`, if there is one."""
    encoding: str | None = None


def rate_file(path: Path, options: VoteFileOptions, say: Say) -> Leaderboard:
    """Of a vote file, or of the server's database."""
    if is_database(path):
        with VoteStore(path, create=False) as store:
            return store.leaderboard(options.board, options.case)
    return read_votes(path, options, say).leaderboard()


def read_votes(path: Path, options: VoteFileOptions, say: Say = say_nothing) -> Tally:
    with open_votes(path, options.encoding, say) as file:
        counts, left_out = None if options.case or options.voter_column else _in_bulk(file), Counter[str]()
        if counts is None:
            counts, left_out = _row_by_row(file, path, options)
    counts, remarks = merge_letter_case(counts)
    if len({agent for vote in counts for agent in vote[:2]}) > MAX_AGENTS:
        raise InputError(
            f"{path}: more than {MAX_AGENTS:,} agents; put names, not answers, in the two columns"
        )
    for remark in remarks:
        say(f"{path}: {remark}")
    tally = Tally.of(counts)
    tally.left_out = left_out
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


def _row_by_row(file: TextIO, path: Path, options: VoteFileOptions) -> tuple[Counter[Vote], Counter[str]]:
    """The votes that count, and how many of each other status there were."""
    counts: Counter[Vote] = Counter()
    spent: Counter[tuple[str, str]] = Counter()
    left_out: Counter[str] = Counter()
    needed = [name for name in (options.voter_column, options.case and "case") if name]
    for place, row in rows(file, path, _is_vote):
        for name in needed:
            if word(name) not in row:
                raise InputError(f'{path}: {place} has no "{name}"{did_you_mean(name, row)}; add that column')
        vote = _vote(row, f"{path}: {place}")
        exported = "leftdigest" in row and "status" in row
        if (options.case and row["case"] != options.case) or (exported and row.get("board") != options.board):
            continue
        if exported:
            if row["status"] != "counted":
                left_out[row["status"]] += 1
                continue
        elif (voter := row.get(word(options.voter_column or "voter"))) and vote[0] != vote[1]:
            shares = {(voter, agent.casefold()) for agent in vote[:2]}
            if any(spent[share] >= VOTER_CAP for share in shares):
                left_out["capped"] += 1
                continue
            spent.update(shares)
        counts[vote] += 1
    return counts, left_out


def _is_vote(row: VoteRow) -> bool:
    try:
        _vote(row, "")
    except InputError:
        return False
    return True


def _vote(row: VoteRow, where: str) -> Vote:
    if not (columns := vote_columns(row)):
        raise InputError(f"{where} lacks a field; {COLUMNS}")
    a, b = clean_name(row[columns[0]]), clean_name(row[columns[1]])
    if not (a and b):
        raise InputError(f"{where} has a blank agent; name both")
    return a, b, _winner(clean_name(row["winner"]), a, b, where) if "winner" in row else _flagged(row, where)


def _winner(winner: str, a: str, b: str, where: str) -> Outcome:
    outcome, folded = OUTCOMES.get(word(winner)), winner.casefold()
    if (folded == a.casefold()) != (folded == b.casefold()):
        named: Outcome = "a" if folded == a.casefold() else "b"
        if outcome not in (None, named):
            raise InputError(f'{where}: winner "{winner}" could be an agent or a side; use left or right')
        outcome = named
    elif folded == a.casefold():
        # An agent's battle with itself, which is left out whoever won.
        outcome = "tie"
    if outcome is None:
        raise InputError(
            f'{where}: winner is "{winner[:60]}"; use left, right, model_a, model_b, tie or neither'
        )
    return outcome


def _flagged(row: VoteRow, where: str) -> Outcome:
    cells = (row.get(flag, "").strip().lower().replace(",", ".") for flag in FLAGS)
    try:
        return FLAGGED[tuple(float(FLAG_WORDS.get(cell, cell)) for cell in cells)]
    except (ValueError, KeyError):
        raise InputError(
            f"{where} names no one winner; put 1 in one of winner_model_a, winner_model_b and winner_tie, "
            "and 0 in the others"
        ) from None
