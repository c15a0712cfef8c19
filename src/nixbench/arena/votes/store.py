"""Votes on disk, and the running counts that leaderboards are made from."""

import hmac
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import msgspec

from nixbench.arena.votes.contenders import SHOWCASE, Contender
from nixbench.arena.votes.database import VoteDatabase
from nixbench.arena.votes.ratings import VOTER_CAP, Leaderboard, Outcome, Tally
from nixbench.errors import InputError, did_you_mean

Choice = Literal["a", "b", "neither"]
VoteStatus = Literal["counted", "capped", "seen", "excluded", "stale"]
# Beyond this many new votes, reading the sums again is cheaper than catching up.
MAX_BACKLOG = 2000


class StoredVote(msgspec.Struct, frozen=True):
    """A stored vote."""

    id: int
    time: int
    board: str
    case: str
    voter: str
    agent_a: str
    agent_b: str
    choice: Choice
    status: VoteStatus
    digest_a: str
    digest_b: str


class NewVote(msgspec.Struct, frozen=True, kw_only=True):
    battle: bytes
    voter: str
    a: int
    b: int
    choice: Choice
    time: int


@dataclass
class _CachedTally:
    epoch: int
    last_vote: int
    tally: Tally
    leaderboard: Leaderboard | None = None


class VoteStore:
    def __init__(self, path: Path, *, create: bool = True) -> None:
        self.database = VoteDatabase(path, create=create)
        with self.database.transaction() as db:
            self._secret: bytes = db.execute("SELECT secret FROM state").fetchone()[0]
        self._cache: dict[tuple[str, str | None], _CachedTally] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def key(self, purpose: str) -> bytes:
        """32 secret bytes that outlive a restart."""
        return hmac.digest(self._secret, purpose.encode(errors="replace"), "sha256")

    def pseudonym(self, cookie: str) -> str:
        """What is stored and exported in a cookie's place, so that neither lets anyone vote as its owner."""
        return "v-" + self.key(f"voter {cookie}")[:8].hex()

    def offer(self, board: str, contenders: Iterable[Contender]) -> dict[int, Contender]:
        """Make these the board's contenders, and number them. Votes on any others are kept, but stale.

        Votes follow a work whose agent's mark has changed, to the first contender that it could now be.
        """
        wanted = dict.fromkeys(contenders)
        with self.database.transaction(write=True) as db:
            db.executemany(
                "INSERT OR IGNORE INTO contenders VALUES (NULL, ?, ?, ?, ?, 1)",
                [(board, c.case, c.agent, c.digest) for c in sorted(wanted)],
            )
            rows = db.execute(
                "SELECT id, live, case_id, agent, digest FROM contenders WHERE board = ?", [board]
            )
            known = [(number, live, Contender(*fields)) for number, live, *fields in rows]
            numbers = {contender: number for number, _, contender in known}
            first = {contender.unmarked(): numbers[contender] for contender in reversed(wanted)}
            heirs = {n: first[c.unmarked()] for n, _, c in known if c not in wanted and c.unmarked() in first}
            changed = [(number,) for number, live, contender in known if live != (contender in wanted)]
            db.executemany("UPDATE contenders SET live = NOT live WHERE id = ?", changed)
            if (heirs and _hand_over(db, heirs)) or changed:
                recount(db, board)
            db.execute("UPDATE state SET epoch = epoch + 1")
        return {number: contender for number, _, contender in known if contender in wanted}

    def record(self, vote: NewVote, admit: Callable[[], bool]) -> VoteStatus | None:
        """None if the battle is spent, or the voter has judged the pair.

        `admit` is asked before a voter's first vote counts. If it says no, the vote is capped.
        """
        with self.database.transaction(write=True) as db:
            seen = not _seen(db, vote.voter).isdisjoint((vote.a, vote.b))
            capped = not seen and _has_had_full_say(db, vote)
            added = db.execute(
                "INSERT INTO votes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                (vote.battle, vote.voter, vote.a, vote.b, vote.choice, capped, vote.time, seen),
            )
            if not added.rowcount:
                return None
            if not (seen or capped) and _is_first_to_count(db, vote) and not admit():
                db.execute("UPDATE votes SET capped = 1 WHERE id = ?", [added.lastrowid])
            _count(db, "id", added.lastrowid, +1)
            status: VoteStatus = db.execute(
                "SELECT status FROM ballots WHERE id = ?", [added.lastrowid]
            ).fetchone()[0]
            return status

    def earlier_vote(self, voter: str, a: int, b: int) -> tuple[Choice, VoteStatus] | None:
        """The voter's vote on this pair, as if it had been shown with these sides."""
        with self.database.transaction() as db:
            found: tuple[Choice, VoteStatus] | None = db.execute(
                """SELECT iif(a = ?2 OR choice = 'neither', choice, iif(choice = 'a', 'b', 'a')),
                    (SELECT status FROM ballots WHERE id = votes.id)
                FROM votes WHERE voter = ?1 AND a IN (?2, ?3) AND b IN (?2, ?3)""",
                (voter, a, b),
            ).fetchone()
        return found

    def add_sightings(self, voter: str, contenders: Iterable[int]) -> None:
        with self.database.transaction(write=True) as db:
            db.executemany("INSERT OR IGNORE INTO sightings VALUES (?, ?)", [(voter, n) for n in contenders])

    def seen(self, voter: str) -> set[int]:
        """The contenders whose content this voter has been shown with a name, by a page or after a vote."""
        with self.database.transaction() as db:
            return _seen(db, voter)

    def judged(self, voter: str) -> list[tuple[int, int]]:
        with self.database.transaction() as db:
            return db.execute("SELECT a, b FROM votes WHERE voter = ?", [voter]).fetchall()

    def set_excluded(self, voter: str, excluded: bool) -> int:
        """Returns how many votes the voter has cast. They are kept either way."""
        with self.database.transaction(write=True) as db:
            votes: int = db.execute("SELECT count(*) FROM votes WHERE voter = ?", [voter]).fetchone()[0]
            if not votes:
                hint = did_you_mean(voter, (row[0] for row in db.execute("SELECT DISTINCT voter FROM votes")))
                raise InputError(f'{self.database.path}: no voter "{voter}"{hint}; `arena voters` lists them')
            _count(db, "voter", voter, -1)
            db.execute("DELETE FROM excluded_voters WHERE voter = ?", [voter])
            if excluded:
                db.execute("INSERT INTO excluded_voters VALUES (?)", [voter])
            _count(db, "voter", voter, +1)
            db.execute("UPDATE state SET epoch = epoch + 1")
        return votes

    def ballots(self) -> Iterator[StoredVote]:
        """Every vote, oldest first."""
        last = 0
        while True:
            with self.database.transaction() as db:
                rows = db.execute(
                    "SELECT * FROM ballots WHERE id > ? ORDER BY id LIMIT 5000", [last]
                ).fetchall()
            if not rows:
                return
            yield from (StoredVote(*row) for row in rows)
            last = rows[-1][0]

    def tally(self, board: str = SHOWCASE, case: str | None = None) -> Tally:
        """Shared and kept up to date: read it, don't change it."""
        with self.database.transaction() as db:
            return self._current(db, board, case).tally

    def leaderboard(self, board: str = SHOWCASE, case: str | None = None) -> Leaderboard:
        with self.database.transaction() as db:
            cached = self._current(db, board, case)
            cached.leaderboard = cached.leaderboard or cached.tally.leaderboard()
            return cached.leaderboard

    def _current(self, db: sqlite3.Connection, board: str, case: str | None) -> _CachedTally:
        epoch, last = db.execute(
            "SELECT epoch, (SELECT coalesce(max(id), 0) FROM votes) FROM state"
        ).fetchone()
        scope = "board = ?1 AND (?2 IS NULL OR case_id = ?2)"
        cached = self._cache.get((board, case))
        if cached is None or cached.epoch != epoch or last - cached.last_vote > MAX_BACKLOG:
            agents = db.execute(f"SELECT agent FROM contenders WHERE live AND {scope}", (board, case))
            cached = _CachedTally(epoch, last, Tally(row[0] for row in agents))
            sums = f"SELECT agent_a, agent_b, choice, status, votes FROM tallies WHERE {scope}"
            _absorb(cached.tally, db.execute(sums, (board, case)))
            # A name that a visitor made up must not take memory.
            if cached.tally.agents:
                self._cache[board, case] = cached
        elif cached.last_vote != last:
            news = f"SELECT agent_a, agent_b, choice, status, 1 FROM ballots WHERE id > ?3 AND {scope}"
            _absorb(cached.tally, db.execute(news, (board, case, cached.last_vote)))
            cached.last_vote, cached.leaderboard = last, None
        return cached


def _seen(db: sqlite3.Connection, voter: str) -> set[int]:
    rows = db.execute(
        """SELECT twin.id FROM contenders AS named CROSS JOIN contenders AS twin USING (board, case_id, digest)
        WHERE named.id IN (
            SELECT a FROM votes WHERE voter = ?1 UNION ALL SELECT b FROM votes WHERE voter = ?1
            UNION ALL SELECT contender FROM sightings WHERE voter = ?1
        )""",
        [voter],
    )
    return {number for (number,) in rows}


def _has_had_full_say(db: sqlite3.Connection, vote: NewVote) -> bool:
    spent: tuple[float, float] = db.execute(
        """SELECT total(a.agent IN (agent_a, agent_b)), total(b.agent IN (agent_a, agent_b))
        FROM contenders a, contenders b, ballots
        WHERE a.id = ? AND b.id = ? AND voter = ? AND ballots.board = a.board AND status != 'stale'
        AND NOT (SELECT capped OR seen FROM votes WHERE id = ballots.id)""",
        (vote.a, vote.b, vote.voter),
    ).fetchone()
    return max(spent) >= VOTER_CAP


def _is_first_to_count(db: sqlite3.Connection, vote: NewVote) -> bool:
    others = "SELECT 1 FROM votes WHERE voter = ? AND battle != ? AND NOT (capped OR seen)"
    return not db.execute(others, (vote.voter, vote.battle)).fetchone()


def _hand_over(db: sqlite3.Connection, heirs: Mapping[int, int]) -> bool:
    """Moves votes from each contender to its heir, and says whether there were any."""
    votes = db.execute(
        """WITH former AS (SELECT value FROM json_each(?))
        SELECT id, a, b FROM votes WHERE a IN former OR b IN former""",
        [json.dumps(list(heirs))],
    ).fetchall()
    # Where a voter has judged the pair under both names, the vote under the former one stays stale.
    db.executemany(
        "UPDATE OR IGNORE votes SET a = ?, b = ? WHERE id = ?",
        [(heirs.get(a, a), heirs.get(b, b), vote) for vote, a, b in votes],
    )
    return bool(votes)


def recount(db: sqlite3.Connection, board: str) -> None:
    db.execute("DELETE FROM tallies WHERE board = ?", [board])
    _count(db, "board", board, +1)


def _count(db: sqlite3.Connection, column: Literal["id", "voter", "board"], value: object, sign: int) -> None:
    db.execute(
        f"""INSERT INTO tallies SELECT board, case_id, agent_a, agent_b, choice, status, ? FROM ballots
        WHERE {column} = ? AND status IN ('counted', 'capped', 'seen')
        ON CONFLICT DO UPDATE SET votes = votes + excluded.votes""",
        (sign, value),
    )


def _absorb(tally: Tally, rows: Iterable[tuple[str, str, Outcome, VoteStatus, int]]) -> None:
    for a, b, choice, status, votes in rows:
        if status == "counted":
            tally.add((a, b, choice), votes)
        else:
            tally.left_out[status] += votes
