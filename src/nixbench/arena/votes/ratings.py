"""From counts of votes to a leaderboard."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec
import numpy as np

from nixbench.stats import bradley_terry

Outcome = Literal["a", "b", "tie", "neither"]
Vote = tuple[str, str, Outcome]
"""The agent on side A, the agent on side B, and the verdict."""

MEAN = 1000.0
POINTS = 400 / math.log(10)
Z95 = 1.959963984540054
VOTER_CAP = 10
"""How many of one voter's votes count for or against any one agent."""


class Rating(msgspec.Struct, frozen=True, kw_only=True):
    agent: str
    rating: float
    ci95: tuple[float, float]
    group: int
    """From 1. Each group has its own mean of 1000, so ratings compare only within one."""
    rank: int
    """Within the group. Equal ratings share a rank."""
    wins: int
    losses: int
    ties: int
    both_bad: int


class Unrated(msgspec.Struct, frozen=True):
    """An agent whose every battle ended in Neither."""

    agent: str
    both_bad: int


class Leaderboard(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    ratings: tuple[Rating, ...]
    unrated: tuple[Unrated, ...]
    votes: int
    """Those that the ratings rest on."""
    both_bad: int
    capped: int
    """Votes left out because their voter had reached `VOTER_CAP`, or their address its new voters."""
    seen: int = 0
    """Votes left out because their voter had been shown one of the works by name."""


class Tally:
    """Counts by pair of agents: all that ratings need, however many votes there were."""

    def __init__(self, agents: Iterable[str]) -> None:
        self.agents = sorted(set(agents))
        self.index = {agent: place for place, agent in enumerate(self.agents)}
        self.wins, self.ties, self.neither = np.zeros((3, len(self.agents), len(self.agents)))
        self.left_out = Counter[str]()
        """Votes that move no rating, by their status."""

    @classmethod
    def of(cls, counts: Mapping[Vote, int]) -> "Tally":
        tally = cls(agent for a, b, _ in counts for agent in (a, b))
        for vote, times in counts.items():
            tally.add(vote, times)
        return tally

    def add(self, vote: Vote, times: int = 1) -> None:
        a, b, outcome = self.index[vote[0]], self.index[vote[1]], vote[2]
        if a == b:
            return
        if outcome == "a":
            self.wins[a, b] += times
        elif outcome == "b":
            self.wins[b, a] += times
        else:
            counts = self.ties if outcome == "tie" else self.neither
            counts[a, b] += times
            counts[b, a] += times

    def games(self) -> bradley_terry.Matrix:
        return self.wins + self.wins.T + self.ties

    def leaderboard(self) -> Leaderboard:
        games, bad = self.games(), self.neither.sum(axis=1)
        groups = bradley_terry.groups(games > 0)
        only_bad = np.flatnonzero((bad > 0) & ~games.any(axis=1))
        return Leaderboard(
            ratings=tuple(row for n, members in enumerate(groups, 1) for row in self._rate(members, n)),
            unrated=tuple(Unrated(self.agents[i], int(bad[i])) for i in only_bad),
            votes=int(games.sum()) // 2,
            both_bad=int(bad.sum()) // 2,
            capped=self.left_out["capped"],
            seen=self.left_out["seen"],
        )

    def _rate(self, members: list[int], group: int) -> list[Rating]:
        within = np.ix_(members, members)
        wins, ties = self.wins[within], self.ties[within]
        strength, error = bradley_terry.fit(wins, ties)
        middle, half = MEAN + POINTS * strength, Z95 * POINTS * error
        # Rounded, so that equal records rank equally, and alike here and in a browser.
        rating, low, high = (np.floor(x * 100 + 0.5) / 100 for x in (middle, middle - half, middle + half))
        rows = [
            Rating(
                agent=self.agents[agent],
                rating=float(rating[i]),
                ci95=(float(low[i]), float(high[i])),
                group=group,
                rank=1 + int((rating > rating[i]).sum()),
                wins=int(wins[i].sum()),
                losses=int(wins[:, i].sum()),
                ties=int(ties[i].sum()),
                both_bad=int(self.neither[agent].sum()),
            )
            for i, agent in enumerate(members)
        ]
        return sorted(rows, key=lambda row: row.rank)


def rate(votes: Iterable[Vote]) -> Leaderboard:
    return Tally.of(Counter(votes)).leaderboard()
