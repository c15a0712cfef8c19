"""Votes as CSV, which spreadsheets open safely and `arena rank` reads back."""

import csv
import io
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO

from nixbench.arena.votes.database import is_database
from nixbench.arena.votes.store import StoredVote
from nixbench.errors import InputError
from nixbench.files import write_whole
from nixbench.text import inert

HEADER = (
    "time",
    "board",
    "case",
    "voter",
    "left",
    "right",
    "winner",
    "status",
    "left_digest",
    "right_digest",
)
WINNERS = {"a": "left", "b": "right", "neither": "neither"}


def write_csv(ballots: Iterable[StoredVote], file: TextIO) -> int:
    writer = csv.writer(file)
    writer.writerow(HEADER)
    written = 0
    for b in ballots:
        time = datetime.fromtimestamp(b.time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        cells = (time, b.board, b.case, b.voter, b.agent_a, b.agent_b, WINNERS[b.choice], b.status)
        writer.writerow(map(inert, (*cells, b.digest_a, b.digest_b)))
        written += 1
    return written


def save_csv(ballots: Iterable[StoredVote], path: Path) -> int:
    if is_database(path):
        raise InputError(f"{path}: a database; give --output another name, such as votes.csv")
    written = write_csv(ballots, text := io.StringIO())
    write_whole(path, text.getvalue().encode())
    return written
