"""Blind battles on one board. A server passes requests to `BattleBoard`, and adds nothing but HTTP."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import cast, get_args

import msgspec

from nixbench.arena.votes.contenders import Contender
from nixbench.arena.votes.pairing import DrawnPair, PairPicker, VoterHistory
from nixbench.arena.votes.ratings import Leaderboard
from nixbench.arena.votes.store import Choice, NewVote, VoteStatus, VoteStore
from nixbench.arena.votes.tokens import TokenCipher
from nixbench.errors import InputError

LIFETIME_SECONDS = 2 * 3600
VOTES_TO_UNLOCK = 3


class BattleError(InputError):
    """Its message names no agent and repeats no input, so it may be sent to the voter."""


class UnknownBattle(BattleError):
    """No such case, token or handle on this board."""


class ExpiredBattle(BattleError):
    """Too old, or an artifact has changed since."""


class Battle(msgspec.Struct, frozen=True):
    token: str
    a: str
    """A handle for `BattleBoard.artifact`, different in every battle."""
    b: str
    case: str
    seen: bool
    """The voter has been shown one of the two by name, so their vote will not be rated."""


class RevealedPair(msgspec.Struct, frozen=True):
    a: Contender
    b: Contender
    choice: Choice
    status: VoteStatus


class AlreadyVoted(BattleError):
    """The token is spent, or this voter has judged the pair."""

    def __init__(self, earlier: RevealedPair | None) -> None:
        super().__init__("this pair has your vote already; ask for a new battle")
        self.earlier = earlier
        """The voter's own vote, whose reply they may never have received."""


class BattleBoard:
    """`voter` is whatever tells voters apart, such as a cookie's value. Only a keyed hash of it is stored."""

    def __init__(
        self,
        store: VoteStore,
        board: str,
        contenders: Iterable[Contender],
        clock: Callable[[], float] = time.time,
        chance: random.Random | None = None,
    ) -> None:
        self.store, self.board = store, board
        self._clock, self._chance = clock, chance or random.SystemRandom()
        self._contenders = store.offer(board, contenders)
        self._tokens, self._handles = (
            TokenCipher(store.key(f"battle {board}")),
            TokenCipher(store.key(f"handle {board}")),
        )
        cases: defaultdict[str, dict[int, Contender]] = defaultdict(dict)
        for number, contender in self._contenders.items():
            cases[contender.case][number] = contender
        self._pickers = {case: PairPicker(members) for case, members in cases.items()}
        self.cases = sorted(case for case, picker in self._pickers.items() if picker.pairs)
        """Those with two different artifacts from two different agents."""
        self.pairs = sum(picker.pairs for picker in self._pickers.values())

    def battle(self, voter: str, case: str | None = None, avoid: Sequence[str] = ()) -> Battle | None:
        """None when this voter has no pair left. Without a case, any that has one.

        Works that the voter has not seen by name come first. `avoid` has tokens and handles, whose pairs
        and works come last.
        """
        if case is not None and case not in self._pickers:
            raise UnknownBattle("this case has no artifacts to vote on; choose another")
        history, drawn = self._history(self.store.pseudonym(voter), avoid), list[DrawnPair]()
        for name in [case] if case is not None else self._chance.sample(self.cases, len(self.cases)):
            if pair := self._pickers[name].draw(self.store.tally(self.board, name), history, self._chance):
                drawn.append(pair)
                if not pair.drawback:
                    break
        if not drawn:
            return None
        _, a, b = min(drawn, key=lambda pair: pair.drawback)
        expires = int(self._clock()) + LIFETIME_SECONDS
        return Battle(
            token=self._tokens.close(expires, a, b),
            a=self._handles.close(expires, a),
            b=self._handles.close(expires, b),
            case=self._contenders[a].case,
            seen=a in history.seen or b in history.seen,
        )

    def _history(self, pseudonym: str, avoid: Sequence[str]) -> VoterHistory:
        return VoterHistory(
            judged=self.store.judged(pseudonym),
            seen=self.store.seen(pseudonym),
            avoided_pairs=[(token.a, token.b) for token in map(self._tokens.open, avoid) if token],
            avoided_works={handle.a for handle in map(self._handles.open, avoid) if handle},
        )

    def mark_seen(self, voter: str, contenders: Collection[Contender]) -> None:
        """A page has shown these to the voter with their makers' names."""
        if numbers := [number for number, contender in self._contenders.items() if contender in contenders]:
            self.store.add_sightings(self.store.pseudonym(voter), numbers)

    def artifact(self, handle: str) -> Contender:
        """Whose content to send for a handle. The answer is for the server's eyes only."""
        if not (opened := self._handles.open(handle)):
            raise UnknownBattle("no such artifact; ask for a new battle")
        return self._live(opened.a, opened.expires)

    def vote(
        self, voter: str, token: str, choice: str, admit: Callable[[], bool] = lambda: True
    ) -> RevealedPair:
        """The vote is on the disk when this returns. `admit` says whether a new voter's vote may count."""
        if choice not in get_args(Choice):
            raise BattleError("choice must be a, b or neither")
        if not (opened := self._tokens.open(token)):
            raise UnknownBattle("no such battle; ask for a new one")
        a, b = self._live(opened.a, opened.expires), self._live(opened.b, opened.expires)
        vote = NewVote(
            battle=opened.nonce,
            voter=self.store.pseudonym(voter),
            a=opened.a,
            b=opened.b,
            choice=cast(Choice, choice),
            time=int(self._clock()),
        )
        if status := self.store.record(vote, admit):
            return RevealedPair(a, b, vote.choice, status)
        earlier = self.store.earlier_vote(vote.voter, vote.a, vote.b)
        raise AlreadyVoted(RevealedPair(a, b, *earlier) if earlier else None)

    def votes_by(self, voter: str) -> int:
        """On any board. `VOTES_TO_UNLOCK` of them open the leaderboard."""
        return len(self.store.judged(self.store.pseudonym(voter)))

    def leaderboard(self, case: str | None = None) -> Leaderboard:
        return self.store.leaderboard(self.board, case)

    def _live(self, number: int, expires: int) -> Contender:
        if self._clock() >= expires or number not in self._contenders:
            raise ExpiredBattle("this battle has expired; ask for a new one")
        return self._contenders[number]
