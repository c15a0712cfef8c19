"""Votes as CSV, which spreadsheets open safely and `arena rank` reads back."""

import csv
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TextIO

from nixbench.arena.votes.store import StoredVote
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
