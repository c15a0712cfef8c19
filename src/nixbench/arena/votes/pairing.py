"""Which two contenders to show next."""

import random
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nixbench.arena.votes.contenders import Contender
from nixbench.arena.votes.ratings import Tally

SEEN, SKIPPED, BROKEN = 1, 3, 6
"""A pair's drawbacks: a work that the voter has seen by name, their skipping it, a work that failed for them."""


@dataclass(frozen=True, kw_only=True)
class VoterHistory:
    """In contenders' numbers."""

    judged: Collection[tuple[int, int]]
    seen: Collection[int]
    avoided_pairs: Collection[tuple[int, int]]
    avoided_works: Collection[int]


class DrawnPair(NamedTuple):
    drawback: int
    a: int
    b: int


class PairPicker:
    """The contenders of one case."""

    def __init__(self, contenders: Mapping[int, Contender]) -> None:
        self._numbers = list(contenders)
        self._places = {number: place for place, number in enumerate(contenders)}
        self._agents = [contender.agent for contender in contenders.values()]
        agents, digests = np.array(self._agents), np.array([c.digest for c in contenders.values()])
        self._entries = (agents[:, None] == agents).sum(axis=1)
        self._allowed = (agents[:, None] != agents) & (digests[:, None] != digests)
        self.pairs = int(self._allowed.sum()) // 2

    def draw(self, tally: Tally, history: VoterHistory, chance: random.Random) -> DrawnPair | None:
        """One of the pairs with the least drawback, or None when the voter has judged every pair.

        Drawn rather than taken in order, since the best pair could be worked out from the leaderboard.
        """
        # Another process may have withdrawn a contender since.
        live = np.array([agent in tally.index for agent in self._agents])
        allowed = self._allowed & live & live[:, None] & ~self._among(history.judged)
        if not allowed.any():
            return None
        drawbacks = SEEN * self._either(history.seen) + BROKEN * self._either(history.avoided_works)
        drawbacks = drawbacks + SKIPPED * self._among(history.avoided_pairs)
        least = drawbacks[allowed].min()
        allowed &= drawbacks == least
        rows = [tally.index.get(agent, 0) for agent in self._agents]
        # Ten variants must not buy an agent ten times the battles.
        weights = allowed * _lessons(tally)[np.ix_(rows, rows)] ** 2 / np.outer(self._entries, self._entries)
        # The matrix is symmetric, so either contender is as likely to be A.
        steps = weights.cumsum()
        a, b = divmod(int(steps.searchsorted((1 - chance.random()) * steps[-1])), len(rows))
        return DrawnPair(int(least), self._numbers[a], self._numbers[b])

    def _either(self, works: Collection[int]) -> np.ndarray:
        """For each pair, how many of its two are among these."""
        among = np.array([number in works for number in self._numbers], dtype=np.int8)
        counts: np.ndarray = among[:, None] + among
        return counts

    def _among(self, pairs: Collection[tuple[int, int]]) -> np.ndarray:
        found: np.ndarray = np.zeros_like(self._allowed)
        for a, b in pairs:
            if a in self._places and b in self._places:
                found[self._places[a], self._places[b]] = found[self._places[b], self._places[a]] = True
        return found


def _lessons(tally: Tally) -> np.ndarray:
    """Highest for agents that are little known, evenly matched, and have seldom met."""
    seen = tally.games() + tally.neither
    odds = (tally.wins.sum(axis=1) + 1) / (tally.wins.sum(axis=0) + 1)
    win = odds[:, None] / (odds[:, None] + odds)
    doubt = 1 / (1 + seen.sum(axis=1))
    lessons: np.ndarray = win * (1 - win) * (doubt[:, None] + doubt) / np.sqrt(1 + seen)
    return lessons
