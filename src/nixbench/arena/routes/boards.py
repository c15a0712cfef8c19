"""Both boards over one vote database. Any thread may call it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from nixbench.arena.pages.entries import BattleEntry, MakerIdentity
from nixbench.arena.routes.refusals import RefusedRequest
from nixbench.arena.votes.battles import (
    VOTES_TO_UNLOCK,
    AlreadyVoted,
    Battle,
    BattleBoard,
    RevealedPair,
    UnknownBattle,
)
from nixbench.arena.votes.contenders import Contender
from nixbench.arena.votes.store import Choice, VoteStore


class UnlockProgress(msgspec.Struct, frozen=True):
    votes: int
    needed: int
    """To open the leaderboard: three, or every pair where there are fewer."""


class VoteReply(msgspec.Struct, frozen=True, kw_only=True):
    a: MakerIdentity
    b: MakerIdentity
    choice: Choice
    capped: bool
    seen: bool
    votes: int
    needed: int


@dataclass(frozen=True)
class _ServedBoard:
    battles: BattleBoard
    entries: Mapping[Contender, BattleEntry]
    agents: Mapping[str, MakerIdentity]


class ServedBoards:
    def __init__(self, database: Path) -> None:
        self._database, self._closing = database, ExitStack()
        self._store: VoteStore | None = None
        self._boards: dict[str, _ServedBoard] = {}

    def offer(self, boards: Mapping[str, Sequence[BattleEntry]]) -> None:
        """The database is made only once there is something to vote on."""
        if self._store is None and any(boards.values()):
            self._store = self._closing.enter_context(VoteStore(self._database))
        if self._store is not None:
            self._boards = {name: _board(self._store, name, entries) for name, entries in boards.items()}

    def close(self) -> None:
        self._closing.close()

    def progress(self, voter: str) -> UnlockProgress:
        boards = [board.battles for board in self._boards.values()]
        needed = min(VOTES_TO_UNLOCK, sum(board.pairs for board in boards))
        return UnlockProgress(boards[0].votes_by(voter) if boards else 0, needed)

    def battle(self, voter: str, board: str, case: str | None, avoid: Sequence[str]) -> Battle | None:
        return self._find(board).battles.battle(voter, case, avoid)

    def mark_seen(self, voter: str, works: Collection[str]) -> None:
        """Takes each entry's `shown_as`, and passes over any other."""
        for board in self._boards.values():
            board.battles.mark_seen(
                voter, {c for c, entry in board.entries.items() if entry.shown_as in works}
            )

    def content(self, handle: str) -> tuple[str, str]:
        """The board's name, and the work."""
        for name, board in self._boards.items():
            with suppress(UnknownBattle):
                return name, board.entries[board.battles.artifact(handle)].content()
        raise UnknownBattle("no such artifact; ask for a new battle")

    def vote(self, voter: str, token: str, choice: str, admit: Callable[[], bool]) -> VoteReply:
        # Each board has its own key, so only one can open the token.
        for board in self._boards.values():
            try:
                return self._reply(voter, board, board.battles.vote(voter, token, choice, admit))
            except UnknownBattle:
                continue
            except AlreadyVoted as error:
                earlier = error.earlier and self._reply(voter, board, error.earlier)
                raise RefusedRequest(409, "voted", str(error), earlier=earlier) from None
        raise UnknownBattle("no such battle; ask for a new one")

    def _reply(self, voter: str, board: _ServedBoard, reveal: RevealedPair) -> VoteReply:
        progress = self.progress(voter)
        return VoteReply(
            a=board.entries[reveal.a].identity,
            b=board.entries[reveal.b].identity,
            choice=reveal.choice,
            capped=reveal.status == "capped",
            seen=reveal.status == "seen",
            votes=progress.votes,
            needed=progress.needed,
        )

    def leaderboard(self, voter: str, name: str, case: str | None) -> dict[str, object]:
        board, progress = self._find(name), self.progress(voter)
        if progress.votes < progress.needed:
            raise RefusedRequest(
                403, "locked", f"the leaderboard opens after {progress.needed} votes; vote first"
            )
        if case is not None and case not in board.battles.cases:
            raise UnknownBattle("this case has no battles; choose another")
        return {**msgspec.to_builtins(board.battles.leaderboard(case)), "agents": board.agents}

    def _find(self, name: str) -> _ServedBoard:
        if name not in self._boards:
            raise UnknownBattle("no such board here; use showcase or quality, on a site that has battles")
        return self._boards[name]


def _board(store: VoteStore, name: str, entries: Sequence[BattleEntry]) -> _ServedBoard:
    by_contender = {entry.contender: entry for entry in entries}
    agents = {entry.identity.agent: entry.identity.of_agent() for entry in entries}
    return _ServedBoard(BattleBoard(store, name, by_contender), by_contender, agents)
