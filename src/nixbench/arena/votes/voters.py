"""For the operator: who voted how much, and who disagrees with everyone else."""

import math
from collections import Counter, defaultdict

import msgspec

from nixbench.arena.votes.ratings import POINTS, Rating
from nixbench.arena.votes.store import StoredVote, VoteStore

# Chance alone goes this far for about one voter and agent in 15,000.
OUTLIER = 4.0


class VoterSummary(msgspec.Struct, frozen=True, kw_only=True):
    voter: str
    votes: int
    capped: int
    excluded: bool
    agent: str | None
    """The agent on which this voter is farthest from the ratings."""
    lean: float
    """How far, in standard deviations: above 0 for that agent, below 0 against."""
    outlier: bool


def voters(store: VoteStore) -> list[VoterSummary]:
    """Farthest from the ratings first."""
    cast: defaultdict[str, list[StoredVote]] = defaultdict(list)
    for ballot in store.ballots():
        cast[ballot.voter].append(ballot)
    boards = {ballot.board for ballots in cast.values() for ballot in ballots}
    ratings = {(board, row.agent): row for board in boards for row in store.leaderboard(board).ratings}
    found = [_describe(voter, ballots, ratings) for voter, ballots in cast.items()]
    return sorted(found, key=lambda voter: (-abs(voter.lean), -voter.votes, voter.voter))


def _describe(voter: str, ballots: list[StoredVote], ratings: dict[tuple[str, str], Rating]) -> VoterSummary:
    surplus: defaultdict[str, float] = defaultdict(float)
    # Starting at 1 keeps a single upset from looking like a campaign.
    variance: defaultdict[str, float] = defaultdict(lambda: 1.0)
    for ballot in ballots:
        if ballot.choice == "neither" or ballot.status == "stale":
            continue
        a, b = (ratings.get((ballot.board, agent)) for agent in (ballot.agent_a, ballot.agent_b))
        gap = (b.rating - a.rating) / POINTS if a and b and a.group == b.group else 0.0
        chance = 1 / (1 + math.exp(gap))
        for agent, sign in ((ballot.agent_a, 1), (ballot.agent_b, -1)):
            surplus[agent] += sign * ((ballot.choice == "a") - chance)
            variance[agent] += chance * (1 - chance)
    leans = {agent: surplus[agent] / math.sqrt(variance[agent]) for agent in surplus}
    farthest = max(leans, key=lambda agent: (abs(leans[agent]), leans[agent]), default=None)
    lean = round(leans[farthest], 2) if farthest else 0.0
    statuses = Counter(ballot.status for ballot in ballots)
    return VoterSummary(
        voter=voter,
        votes=len(ballots),
        capped=statuses["capped"],
        excluded=statuses["excluded"] > 0,
        agent=farthest,
        lean=lean,
        outlier=abs(lean) >= OUTLIER,
    )
