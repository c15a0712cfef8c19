"""Measure the ratings' speed and coverage, and the vote store's costs. Exits 1 on a missed target."""

import argparse
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from nixbench.arena.votes.battles import BattleBoard
from nixbench.arena.votes.contenders import SHOWCASE, Contender
from nixbench.arena.votes.ratings import MEAN, POINTS, Tally, rate
from nixbench.arena.votes.store import VoteStore, recount
from nixbench.arena.votes.vote_files import VoteFileOptions, read_votes

AGENTS, VOTES = 100, 1_000_000


def simulate(
    generator: np.random.Generator, strength: np.ndarray, votes: int, ties: float = 0
) -> list[list[str]]:
    """Columns: A, B and the outcome. Ties replace wins and losses equally, so expected scores stay."""
    a = generator.integers(len(strength), size=votes)
    b = (a + generator.integers(1, len(strength), size=votes)) % len(strength)
    chance, draw = 1 / (1 + np.exp(strength[b] - strength[a])), generator.random(votes)
    tied = abs(draw - chance) < ties * np.minimum(chance, 1 - chance)
    names = np.array([f"agent-{n}" for n in range(len(strength))], dtype=object)
    return [
        names[a].tolist(),
        names[b].tolist(),
        np.where(tied, "tie", np.where(draw < chance, "a", "b")).tolist(),
    ]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peer() -> bool:
    """Needs `arena-rank` installed."""
    import pandas
    from arena_rank.models.bradley_terry import BradleyTerry
    from arena_rank.utils.data_utils import PairDataset

    generator = np.random.default_rng(0)
    a, b, outcome = simulate(generator, generator.normal(0, 0.6, AGENTS), VOTES, ties=0.2)
    winners = {"a": "model_a", "b": "model_b", "tie": "tie"}
    table = pandas.DataFrame({"model_a": a, "model_b": b, "winner": [winners[o] for o in outcome]})
    outcomes = {word: outcome for outcome, word in winners.items()}
    found: dict[str, dict[str, float]] = {}

    def ours() -> None:
        counts = table.value_counts(sort=False)
        board = Tally.of({(a, b, outcomes[winner]): n for (a, b, winner), n in counts.items()}).leaderboard()
        found["ours"] = {row.agent: row.rating for row in board.ratings}

    def theirs() -> None:
        dataset = PairDataset.from_pandas(table)
        fitted = BradleyTerry(n_competitors=AGENTS).compute_ratings_and_cis(dataset, significance_level=0.05)
        found["theirs"] = dict(
            zip(fitted["competitors"], np.asarray(fitted["ratings"]).tolist(), strict=True)
        )

    times = [(seconds(ours), seconds(theirs)) for _ in range(3)]
    for call, (mine, other) in enumerate(times, 1):
        print(f"call {call}: nixbench {mine:.3f} s, arena-rank {other:.3f} s, {other / mine:.1f} times")
    print(
        f"largest difference: {max(abs(r - found['theirs'][a]) for a, r in found['ours'].items()):.2f} points"
    )
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(path := Path(folder, "votes.csv"), index=False)
        from_file = seconds(lambda: read_votes(path, VoteFileOptions()).leaderboard())
        print(f"nixbench from a CSV file, without pandas: {from_file:.2f} s")
    return times[0][1] >= 10 * times[0][0]


def coverage() -> bool:
    generator, shares = np.random.default_rng(0), []
    for agents, votes, ties in (
        (2, 5, 0),
        (3, 10, 0),
        (5, 30, 0),
        (5, 30, 0.5),
        (10, 300, 0),
        (20, 3000, 0.3),
    ):
        hits = []
        for _ in range(500):
            strength = generator.normal(0, 1, agents)
            ratings = rate(zip(*simulate(generator, strength, votes, ties), strict=True)).ratings
            first = [row for row in ratings if row.group == 1]
            truth = strength[[int(row.agent.removeprefix("agent-")) for row in first]]
            points = MEAN + POINTS * (truth - truth.mean())
            hits += [row.ci95[0] <= true <= row.ci95[1] for row, true in zip(first, points, strict=True)]
        shares.append(statistics.mean(map(float, hits)))
        print(f"{agents} agents, {votes} votes, ties {ties}: {shares[-1]:.1%} of intervals hold the truth")
    return min(shares) >= 0.93


def filled(path: Path, votes: int) -> BattleBoard:
    arena = BattleBoard(
        VoteStore(path), SHOWCASE, [Contender("case", f"agent-{n}", f"{n}") for n in range(AGENTS)]
    )
    chance, numbers = random.Random(0), range(1, AGENTS + 1)
    rows = ((n.to_bytes(4), f"{n:07}", *chance.sample(numbers, 2), chance.choice("ab")) for n in range(votes))
    with arena.store.database.transaction(write=True) as db:
        db.executemany("INSERT INTO votes VALUES (NULL, ?, ?, ?, ?, ?, 0, 0, 0)", rows)
        recount(db, SHOWCASE)
    return arena


def store() -> bool:
    costs: dict[int, list[float]] = {1000: [], VOTES: []}
    votes, commits = [], []
    with tempfile.TemporaryDirectory() as folder, closing(sqlite3.connect(f"{folder}/bare")) as bare:
        bare.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")
        arenas = {size: filled(Path(folder, str(size)), size) for size in costs}
        for voter in map(str, range(100)):
            for size, arena in arenas.items():
                token = arena.battle(voter).token
                votes.append(seconds(lambda: arena.vote(voter, token, "a")))  # noqa: B023
                costs[size].append(seconds(arena.leaderboard))
                commits.append(seconds(lambda: (bare.execute("INSERT INTO t VALUES (1)"), bare.commit())))
    few, many, vote, commit = (1000 * statistics.median(times) for times in (*costs.values(), votes, commits))
    print(f"leaderboard after a new vote: {few:.2f} ms at 1,000 votes, {many:.2f} ms at {VOTES:,}")
    print(f"one vote {vote:.2f} ms; one bare committed row {commit:.2f} ms")
    return many <= 1.25 * few


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peer, coverage, store)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    sys.exit(0 if parts[parser.parse_args().part]() else 1)
