import json
import math
import os
import random
import shutil
import subprocess

import msgspec
import pytest

from nixbench.arena.votes.ratings import Tally, Unrated, rate
from nixbench.files import PACKAGE


def test_three_wins_to_one_is_191_points_with_the_binomial_interval():
    x, y = Tally.of({("x", "y", "a"): 7500, ("x", "y", "b"): 2500}).leaderboard().ratings
    assert x.rating - y.rating == pytest.approx(400 * math.log10(3), abs=0.1)
    assert x.ci95[1] - x.rating == pytest.approx(1.96 * 173.72 / math.sqrt(10000 * 3 / 16) / 2, abs=0.05)


@pytest.mark.parametrize(("wins", "clear"), [(1, False), (4, False), (10, True), (10**6, True)])
def test_an_unbeaten_agent_is_finite_and_clearly_ahead_only_after_enough_votes(wins, clear):
    x, y = Tally.of({("x", "y", "a"): wins}).leaderboard().ratings
    assert 1000 < x.rating < 2500 and x.ci95[1] - x.ci95[0] > 200
    assert (x.ci95[0] > y.ci95[1]) == clear


def test_groups_that_never_met_are_ranked_apart_and_neither_does_not_join_them():
    board = rate([("a", "b", "a"), ("x", "y", "b"), ("y", "z", "a"), ("a", "x", "neither")])
    assert [(r.agent, r.group, r.rank) for r in board.ratings] == [
        ("y", 1, 1), ("x", 1, 2), ("z", 1, 2), ("a", 2, 1), ("b", 2, 2),
    ]  # fmt: skip


def test_only_ties_give_equal_ratings_whose_intervals_narrow_but_never_close():
    few, many = (rate([("x", "y", "tie")] * n).ratings for n in (1, 50))
    assert {(r.rating, r.rank) for r in few + many} == {(1000, 1)}
    assert few[0].ci95[0] < 800 < many[0].ci95[0] < 1000


def test_neither_is_counted_apart_and_moves_no_rating():
    votes = [("x", "y", "a")] * 3
    board = rate([*votes, ("x", "y", "neither"), ("z", "x", "neither")])
    assert [(r.rating, r.ci95) for r in board.ratings] == [(r.rating, r.ci95) for r in rate(votes).ratings]
    assert (board.votes, board.both_bad, board.ratings[0].both_bad, board.unrated) == (
        3,
        2,
        2,
        (Unrated("z", 1),),
    )


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_browsers_leaderboard_equals_the_servers():
    chance = random.Random(1)
    names = ["__proto__", "constructor", *map(str, range(30))]
    sets = [[], [(str(n), str(n + 1), "a") for n in range(20)] * 50] + [
        [
            (*chance.choices(names[:agents], k=2), chance.choice(["a", "a", "b", "tie", "neither"]))
            for _ in range(votes)
        ]
        for agents in (2, 5, 12, 32)
        for votes in (1, 4, 20, 500)
    ]
    script = "console.log(JSON.stringify(JSON.parse(fs.readFileSync(0)).map(nixbenchRatings.rate)))"
    command = ["node", "--require", PACKAGE / "arena/pages/assets/ratings.js", "--eval", script]
    done = subprocess.run(command, input=json.dumps(sets), text=True, capture_output=True, check=True)
    assert json.loads(done.stdout) == json.loads(msgspec.json.encode([rate(votes) for votes in sets]))


@pytest.mark.skipif(
    "NIXBENCH_LLMFAO" not in os.environ, reason="set NIXBENCH_LLMFAO to crowd-comparisons.csv"
)
def test_real_votes_match_an_unpenalised_fit_within_two_points(cli):
    top = cli("arena", "rank", os.environ["NIXBENCH_LLMFAO"])[1]["ratings"][:3]
    assert [row["agent"] for row in top] == ["GPT 4", "Platypus-2 Instruct (70B)", "command"]
    assert [row["rating"] for row in top] == pytest.approx([1172.1, 1112.4, 1110.2], abs=2)
    assert [row["ci95"][1] - row["rating"] for row in top] == pytest.approx([54.6, 46.5, 33.8], abs=2)
