"""Both boards over one vote database. Any thread may call it."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from nixbench.arena.pages.entries import Entry, Identity
from nixbench.arena.routes.refusals import Refusal
from nixbench.arena.votes.battles import VOTES_TO_UNLOCK, Arena, Battle, UnknownBattle
from nixbench.arena.votes.contenders import Contender
from nixbench.arena.votes.store import VoteStore


class Progress(msgspec.Struct, frozen=True):
    votes: int
    needed: int
    """To open the leaderboard: three, or every pair where there are fewer."""


class Verdict(msgspec.Struct, frozen=True):
    a: Identity
    b: Identity
    capped: bool
    votes: int
    needed: int


@dataclass(frozen=True)
class _Board:
    arena: Arena
    entries: Mapping[Contender, Entry]
    agents: Mapping[str, Identity]


class Hall:
    def __init__(self, database: Path) -> None:
        self._database, self._closing = database, ExitStack()
        self._store: VoteStore | None = None
        self._boards: dict[str, _Board] = {}

    def offer(self, boards: Mapping[str, Sequence[Entry]]) -> None:
        """The database is made only once there is something to vote on."""
        if self._store is None and any(boards.values()):
            self._store = self._closing.enter_context(VoteStore(self._database))
        if self._store is not None:
            self._boards = {name: _board(self._store, name, entries) for name, entries in boards.items()}

    def close(self) -> None:
        self._closing.close()

    def progress(self, voter: str) -> Progress:
        arenas = [board.arena for board in self._boards.values()]
        needed = min(VOTES_TO_UNLOCK, sum(arena.pairs for arena in arenas))
        return Progress(arenas[0].votes_by(voter) if arenas else 0, needed)

    def battle(self, voter: str, board: str, case: str | None) -> Battle | None:
        return self._find(board).arena.battle(voter, case)

    def content(self, handle: str) -> tuple[str, str]:
        """The board's name, and the work."""
        for name, board in self._boards.items():
            with suppress(UnknownBattle):
                return name, board.entries[board.arena.artifact(handle)].content()
        raise UnknownBattle("no such artifact; ask for a new battle")

    def vote(self, voter: str, token: str, choice: str) -> Verdict:
        # Each board has its own key, so only one can open the token.
        for board in self._boards.values():
            with suppress(UnknownBattle):
                reveal, progress = board.arena.vote(voter, token, choice), self.progress(voter)
                a, b = board.entries[reveal.a].identity, board.entries[reveal.b].identity
                return Verdict(a, b, reveal.capped, progress.votes, progress.needed)
        raise UnknownBattle("no such battle; ask for a new one")

    def leaderboard(self, voter: str, name: str, case: str | None) -> dict[str, object]:
        board, progress = self._find(name), self.progress(voter)
        if progress.votes < progress.needed:
            raise Refusal(403, "locked", f"the leaderboard opens after {progress.needed} votes; vote first")
        if case is not None and case not in board.arena.cases:
            raise UnknownBattle("this case has no battles; choose another")
        return {**msgspec.structs.asdict(board.arena.leaderboard(case)), "agents": board.agents}

    def _find(self, name: str) -> _Board:
        if name not in self._boards:
            raise UnknownBattle("no such board here; use showcase or quality, on a site that has battles")
        return self._boards[name]


def _board(store: VoteStore, name: str, entries: Sequence[Entry]) -> _Board:
    by_contender = {entry.contender: entry for entry in entries}
    agents = {entry.identity.agent: entry.identity.of_agent() for entry in entries}
    return _Board(Arena(store, name, by_contender), by_contender, agents)
