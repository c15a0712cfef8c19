import csv
import multiprocessing
import os
import random
import signal
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from nixbench.arena.votes.battles import (
    LIFETIME_SECONDS,
    AlreadyVoted,
    BattleBoard,
    BattleError,
    ExpiredBattle,
    UnknownBattle,
)
from nixbench.arena.votes.contenders import QUALITY, SHOWCASE, Contender
from nixbench.arena.votes.ratings import VOTER_CAP, rate
from nixbench.arena.votes.store import VoteStore


def field(agents=("x", "y", "z"), cases=("one",)):
    return [Contender(case, agent, f"{case}/{agent}") for case in cases for agent in agents]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "votes.sqlite"


@pytest.fixture
def store(path):
    with VoteStore(path) as opened:
        yield opened


def sides(arena, battle):
    return arena.artifact(battle.a).agent, arena.artifact(battle.b).agent


def vote(arena, voter, prefer=min):
    battle = arena.battle(voter)
    a, b = sides(arena, battle)
    choice = {a: "a", b: "b", None: "neither"}[prefer(a, b)]
    arena.vote(voter, battle.token, choice)
    return a, b, choice


def test_a_thousand_battles_have_even_sides_and_nothing_to_match_them_by(store):
    arena = BattleBoard(store, SHOWCASE, field(("x", "a-much-longer-name")), chance=random.Random(1))
    battles = [arena.battle("v") for _ in range(1000)]
    assert 450 < sum(sides(arena, battle)[0] == "x" for battle in battles) < 550
    sent = [bytes.fromhex(text) for battle in battles for text in (battle.token, battle.a, battle.b)]
    assert len(set(map(len, sent))) == 1
    pieces = [data[start : start + 6] for data in sent for start in range(0, len(data) - 5, 2)]
    assert len(set(pieces)) == len(pieces)


def test_a_token_works_once_for_anyone_and_reveals_both_sides(store):
    arena = BattleBoard(store, SHOWCASE, field())
    battle = arena.battle("v")
    reveal = arena.vote("v", battle.token, "a")
    assert (reveal.a.agent, reveal.b.agent) == sides(arena, battle)
    for voter in ("v", "v", "v", "w"):
        with pytest.raises(AlreadyVoted):
            arena.vote(voter, battle.token.upper(), "b")
    assert (arena.leaderboard().votes, arena.votes_by("v"), arena.votes_by("w")) == (1, 1, 0)


def test_one_voter_counts_once_for_a_pair_even_from_many_connections_at_once(store, path):
    arena = BattleBoard(store, SHOWCASE, field("xy"))

    def post(battle):
        with VoteStore(path) as own, suppress(AlreadyVoted):
            return BattleBoard(own, SHOWCASE, field("xy")).vote("v", battle.token, "a")

    with ThreadPoolExecutor(8) as pool:
        assert len(list(filter(None, pool.map(post, [arena.battle("v") for _ in range(4)] * 2)))) == 1
    assert arena.leaderboard().votes == 1
    assert arena.battle("v") is None


def test_no_vote_is_lost_under_fifty_voters_at_once(store):
    arena = BattleBoard(store, SHOWCASE, field())
    with ThreadPoolExecutor(50) as pool:
        cast = list(pool.map(lambda n: [vote(arena, str(n)) for _ in range(3)], range(50)))
    assert arena.leaderboard() == replace(rate(votes[0] for votes in cast), seen=100)


def test_changed_misplaced_and_old_tokens_are_refused(store):
    now = [0]
    arena = BattleBoard(store, SHOWCASE, field(), clock=lambda: now[0])
    battle, elsewhere = arena.battle("v"), BattleBoard(store, QUALITY, field()).battle("v")
    flipped = battle.token[:-1] + ("1" if battle.token.endswith("0") else "0")
    for token in ("", "é", "00", flipped, battle.a, elsewhere.token):
        with pytest.raises(UnknownBattle):
            arena.vote("v", token, "a")
    with pytest.raises(BattleError, match="choice"):
        arena.vote("v", battle.token, "tie")
    now[0] = LIFETIME_SECONDS
    with pytest.raises(ExpiredBattle):
        arena.vote("v", battle.token, "a")
    with pytest.raises(ExpiredBattle):
        arena.artifact(battle.a)
    assert list(store.ballots()) == []


def test_an_agent_meets_neither_itself_nor_a_copy_of_its_work(store):
    arena = BattleBoard(
        store, QUALITY, [Contender("t", "x", "1"), Contender("t", "x", "2"), Contender("t", "y", "1")]
    )
    reveal = arena.vote("v", arena.battle("v", "t").token, "a")
    assert {(side.agent, side.digest) for side in (reveal.a, reveal.b)} == {("x", "2"), ("y", "1")}
    assert arena.battle("v", "t") is None


def test_a_newcomer_is_shown_before_agents_that_are_well_known(store):
    arena = BattleBoard(store, SHOWCASE, field("abcde"))
    for voter in range(60):
        vote(arena, str(voter))
    arena = BattleBoard(store, SHOWCASE, field("abcdez"), chance=random.Random(1))
    assert sum("z" in sides(arena, arena.battle("v")) for _ in range(100)) > 90


def test_unseen_works_come_first_in_any_case_and_a_vote_on_a_seen_one_is_not_rated(store, path, cli):
    arena = BattleBoard(store, SHOWCASE, field("abcde", ("one", "two")))
    shown, statuses = [], []
    while battle := arena.battle("v"):
        shown += [arena.artifact(battle.a), arena.artifact(battle.b)]
        statuses.append((battle.seen, arena.vote("v", battle.token, "a").status))
    assert (len(set(shown[:8])), len(set(shown[:12]))) == (8, 10)
    assert statuses == [(False, "counted")] * 4 + [(True, "seen")] * 16
    cli("arena", "export", "--votes", path, "-o", out := path.with_suffix(".csv"))
    for source in (path, out):
        board = cli("arena", "rank", source)[1]
        assert (board["votes"], board["seen"], board["capped"]) == (4, 16, 0)


def test_battles_that_were_fetched_early_and_copies_of_a_work_count_as_seen_too(store):
    arena = BattleBoard(store, SHOWCASE, [*field("xy"), Contender("one", "copy", "one/x")])
    early = {frozenset(sides(arena, battle)): battle for battle in (arena.battle("v") for _ in range(200))}
    assert [arena.vote("v", battle.token, "a").status for battle in early.values()] == ["counted", "seen"]
    arena.mark_seen("w", field("x"))
    assert all(arena.battle("w").seen for _ in range(20))


def test_a_skipped_pair_and_a_broken_work_come_last(store):
    arena = BattleBoard(store, SHOWCASE, field("wxyz"))
    first = arena.battle("v")
    for _ in range(50):
        assert set(sides(arena, arena.battle("v", avoid=[first.token, "junk"]))) != set(sides(arena, first))
        assert sides(arena, first)[0] not in sides(arena, arena.battle("v", avoid=[first.a]))


def test_a_second_vote_on_a_pair_is_told_the_first_whichever_side_it_has(store):
    arena = BattleBoard(store, SHOWCASE, field("xy"))
    battles = {sides(arena, battle): battle for battle in (arena.battle("v") for _ in range(50))}
    arena.vote("v", battles["x", "y"].token, "a")
    for voter, pair, choice in (("v", "xy", "a"), ("v", "yx", "b"), ("other", "xy", None)):
        with pytest.raises(AlreadyVoted) as raised:
            arena.vote(voter, battles[tuple(pair)].token, "neither")
        assert (raised.value.earlier and raised.value.earlier.choice) == choice


def test_votes_follow_a_work_whose_agent_gains_or_loses_its_mark(store):
    def offer(*names):
        return BattleBoard(store, QUALITY, [Contender("t", name, name[0]) for name in names])

    vote(offer("x", "y"), "v")
    for names in (("x@ff", "x@00", "y@11"), ("x@22", "y"), ("x", "y")):
        arena = offer(*names)
        assert [row.agent for row in arena.leaderboard().ratings] == [names[0], names[-1]]
    assert arena.battle("v") is None
    assert offer("x-other", "y").leaderboard().votes == 0


def test_votes_stop_counting_while_their_artifact_is_changed(store):
    arena = BattleBoard(store, SHOWCASE, field("xy"))
    vote(arena, "v")
    earlier, board = arena.battle("w"), arena.leaderboard()
    changed = BattleBoard(store, SHOWCASE, [*field("x"), Contender("one", "y", "edited")])
    assert changed.leaderboard().votes == 0 and changed.battle("v")
    with pytest.raises(ExpiredBattle):
        changed.vote("w", earlier.token, "a")
    assert BattleBoard(store, SHOWCASE, field("xy")).leaderboard() == board


def test_running_counts_equal_a_recount_by_board_and_case(store, path, cli):
    chance = random.Random(1)
    arenas = [BattleBoard(store, board, field(cases=("one", "=two"))) for board in (SHOWCASE, QUALITY)]
    for voter in range(60):
        arena = chance.choice(arenas)
        vote(arena, str(voter), lambda a, b: chance.choice([a, b, None]))
        arena.leaderboard()
    assert cli("arena", "export", "--votes", path, "-o", out := path.with_suffix(".csv"))[1]["votes"] == 60
    assert {row["case"] for row in csv.DictReader(out.read_text().splitlines())} == {"one", "'=two"}
    for arena in arenas:
        for case in (None, "one"):
            kept = [b for b in store.ballots() if b.board == arena.board and case in (None, b.case)]
            assert arena.leaderboard(case) == rate((b.agent_a, b.agent_b, b.choice) for b in kept)
            flags = ("--board", arena.board, *(("--case", case) if case else ()))
            assert cli("arena", "rank", out, *flags) == cli("arena", "rank", path, *flags)


def test_three_hundred_votes_from_one_voter_are_bounded_visible_and_can_be_excluded(store, path, cli):
    arena = BattleBoard(store, SHOWCASE, field("xy", map(str, range(300))), chance=random.Random(1))
    for voter in range(60):
        vote(arena, str(voter), min if voter % 3 else max)
    honest = arena.leaderboard()
    for _ in range(300):
        vote(arena, "fan", max)
    board = arena.leaderboard()
    assert (board.votes, board.capped, board.ratings[0].agent) == (60 + VOTER_CAP, 300 - VOTER_CAP, "x")
    [fan] = [voter for voter in cli("arena", "voters", "--votes", path)[1]["voters"] if voter["outlier"]]
    assert (fan["votes"], fan["agent"]) == (300, "y")
    for command, expected in (("exclude", honest), ("exclude", honest), ("include", board)):
        assert cli("arena", command, fan["voter"], "--votes", path)[0] == 0
        assert arena.leaderboard() == expected
    assert cli("arena", "exclude", "nobody", "--votes", path)[0] == 2


def test_acknowledged_votes_and_open_battles_survive_sigkill(path):
    ours, theirs = multiprocessing.Pipe()

    def serve():
        arena = BattleBoard(VoteStore(path), SHOWCASE, field())
        theirs.send(([vote(arena, str(n)) for n in range(20)], arena.battle("late").token))
        os.kill(os.getpid(), signal.SIGKILL)

    (child := multiprocessing.get_context("fork").Process(target=serve)).start()
    child.join()
    assert child.exitcode == -signal.SIGKILL
    cast, token = ours.recv()
    with VoteStore(path) as store:
        arena = BattleBoard(store, SHOWCASE, field())
        assert arena.leaderboard() == rate(cast)
        arena.vote("late", token, "a")
        assert Counter(ballot.status for ballot in store.ballots()) == {"counted": 21}


def test_what_identifies_a_voter_never_reaches_the_disk(store, path):
    vote(BattleBoard(store, SHOWCASE, field()), "192.0.2.7")
    stored = b"".join(file.read_bytes() for file in path.parent.iterdir())
    assert store.pseudonym("192.0.2.7").encode() in stored and b"192.0.2.7" not in stored


@pytest.mark.parametrize(
    ("pragma", "words"), [("user_version", "schema version 9"), ("application_id", "not a")]
)
def test_another_version_or_programs_database_is_refused(store, path, cli, pragma, words):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA {pragma} = 9")
    code, error = cli("arena", "rank", path)
    assert code == 2 and words in error
