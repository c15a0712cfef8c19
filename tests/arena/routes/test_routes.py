import csv
import io
import json
import re
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from nixbench.arena.votes.store import VoteStore
from tests.arena.making import NAMES, make_data, page, solve, vote


@pytest.fixture
def serve(maker, host):
    make_data(maker.data)
    return lambda *flags: host(maker.app(*flags))


def stored(maker):
    with VoteStore(maker.votes, create=False) as store:
        return list(store.ballots())


def test_a_vote_names_the_makers_of_what_was_shown(serve, client):
    voter = client(serve())
    battle = voter.get("/api/battle?case=game").json()
    shown = [NAMES[int(re.search(r"work (\d)", voter.get(battle[side]).text)[1])] for side in "ab"]
    answer = voter.post("/api/vote", json={"battle": battle["battle"], "choice": "b"}).json()
    assert [answer["a"]["agent"], answer["b"]["agent"]] == shown
    assert answer["a"]["note"]["en"] == f"Note of {shown[0]}"


def test_one_vote_posted_five_times_or_at_once_is_stored_once(serve, client, maker):
    url = serve()
    voter = client(url)
    ballot = {"battle": voter.get("/api/battle").json()["battle"], "choice": "a"}
    assert [voter.post("/api/vote", json=ballot).status_code for _ in range(5)] == [200, 409, 409, 409, 409]
    ballot["battle"] = voter.get("/api/battle").json()["battle"]
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(
            lambda other: other.post("/api/vote", json=ballot), [client(url) for _ in range(8)]
        )
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert len(stored(maker)) == 2


def test_a_voter_judges_each_pair_once(serve, client, maker):
    voter = client(serve())
    tokens = [voter.get("/api/battle").json()["battle"] for _ in range(20)]
    for token in tokens:
        voter.post("/api/vote", json={"battle": token, "choice": "a"})
    while voter.get("/api/battle").json()["battle"]:
        vote(voter)
    assert len(stored(maker)) == 6


def test_sides_are_even_over_a_thousand_battles(maker, host, client):
    make_data(maker.data, {"quokka": page(0), "narwhal": page(1)})
    voter = client(host(maker.app()))
    first = sum("work 0" in voter.get(voter.get("/api/battle").json()["a"]).text for _ in range(1000))
    assert 420 < first < 580  # Five standard deviations.


def test_three_votes_open_the_leaderboard_and_neither_moves_no_rating(crowd, host, client):
    url = host(crowd.app())
    voter = client(url)
    for choice in ("a", "b", "neither"):
        assert voter.get("/api/leaderboard").json()["code"] == "locked"
        vote(voter, choice)
    board = voter.get("/api/leaderboard").json()
    assert (board["votes"], board["both_bad"]) == (2, 1)
    vote(voter, "neither")
    later = voter.get("/api/leaderboard").json()
    assert [row["rating"] for row in later["ratings"]] == [row["rating"] for row in board["ratings"]]
    assert client(url).get("/api/leaderboard").status_code == 403


def test_a_site_with_one_pair_opens_after_one_vote_with_finite_ratings(maker, host, client):
    make_data(maker.data, {"quokka": page(0), "narwhal": page(1)})
    voter = client(host(maker.app()))
    assert voter.get("/api/leaderboard").status_code == 403
    vote(voter)
    best, worst = voter.get("/api/leaderboard").json()["ratings"]
    assert best["ci95"][0] < worst["rating"] < 1000 < best["rating"] < 1200


def test_a_flood_of_300_votes_is_visible_bounded_and_can_be_excluded(maker, host, client, capsys):
    make_data(maker.data, {f"agent-{number:02}": page(number) for number in range(26)})
    url = host(maker.app())
    flooder, counted = client(url), 0
    for _ in range(300):
        battle = flooder.get("/api/battle").json()
        choice = "b" if "work 0<" in flooder.get(battle["b"]).text else "a"
        answer = flooder.post("/api/vote", json={"battle": battle["battle"], "choice": choice}).json()
        counted += not answer["seen"]
    board = flooder.get("/api/leaderboard").json()
    assert (board["votes"], board["seen"]) == (counted, 300 - counted) == (13, 287)
    name = stored(maker)[0].voter
    maker.command("arena", "voters")
    assert re.search(rf"{name}\s+300", capsys.readouterr().out)
    maker.command("arena", "exclude", name)
    assert flooder.get("/api/leaderboard").json()["votes"] == 0


def test_bad_requests_are_refused_with_a_reason_and_spend_no_token(serve, client):
    voter = client(serve())
    battle = voter.get("/api/battle").json()
    token, headers = battle["battle"], {"Content-Type": "application/json"}
    bodies = {
        b"": 400,
        b"[1]": 400,
        b'{"battle": "\xff", "choice": "a"}': 400,
        b'{"x":' + b"[" * 4000: 400,
        json.dumps({"battle": token, "choice": "tie"}): 400,
        json.dumps({"battle": token[:-1] + "01"[token[-1] == "0"], "choice": "a"}): 404,
        json.dumps({"battle": battle["a"].rpartition("/")[2], "choice": "a"}): 404,
        json.dumps({"battle": token, "choice": "a", "more": "x" * 5000}): 413,
    }
    for body, status in bodies.items():
        reply = voter.post("/api/vote", content=body, headers=headers)
        assert (reply.status_code, bool(reply.json()["error"])) == (status, True), body
    assert voter.post("/api/vote", content=iter([b" " * 1000] * 9), headers=headers).status_code == 413
    assert voter.post("/api/vote", data={"battle": token, "choice": "a"}).status_code == 415
    for path in ("battle?case=nope", "battle?board=nope", f"artifact/{token}"):
        assert voter.get(f"/api/{path}").status_code == 404
    assert voter.post("/api/vote", json={"battle": token, "choice": "a"}).status_code == 200


def test_an_old_battle_has_expired(serve, client, monkeypatch):
    voter = client(serve())
    monkeypatch.setattr("nixbench.arena.votes.battles.LIFETIME_SECONDS", 0)
    assert vote(voter).status_code == 410


def test_an_acknowledged_vote_survives_sigkill_and_is_bound_to_the_content(
    maker, bench, client, host, capsys
):
    @contextmanager
    def running():
        argv = bench.argv("serve", "--port", 0, "--json", "--data", maker.data, "--node-modules", bench.tmp)
        with subprocess.Popen(argv, cwd=bench.root, env=bench.env, stdout=subprocess.PIPE) as server:
            try:
                url = next(found[0] for line in server.stdout if (found := re.search(rb"http[^\"]+", line)))
                yield client(url.decode())
            finally:
                server.kill()

    make_data(maker.data)
    with running() as voter:
        assert [vote(voter).status_code for _ in range(6)] == [200] * 6
    (maker.data / "outputs/quokka/game.html").write_text(page("changed"))
    again = client(host(maker.app()), cookies=voter.cookies)
    assert again.get("/api/leaderboard").json()["votes"] == 1
    maker.command("arena", "export")
    rows = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert sorted(row["status"] for row in rows) == ["counted"] + ["seen"] * 2 + ["stale"] * 3


def test_a_broken_database_is_told_to_the_operator_and_acknowledges_nothing(serve, client, maker):
    voter = client(serve())
    token = voter.get("/api/battle").json()["battle"]
    with closing(sqlite3.connect(maker.votes)) as db:
        db.execute("DROP TABLE tallies")
    reply = voter.post("/api/vote", json={"battle": token, "choice": "a"})
    assert (reply.status_code, stored(maker)) == (503, [])
    assert "votes.sqlite" in maker.said[-1] and "votes.sqlite" not in reply.text


def test_with_nothing_to_vote_on_there_is_no_arena_and_no_database(maker, host, client):
    visitor = client(host(maker.app()))
    assert visitor.get("/api/battle").status_code == 404
    assert "arena/" not in visitor.get("/").text
    assert not maker.votes.exists()


def test_diff_battles_use_only_passing_diffs_that_are_no_answer_and_name_nobody(maker, host, client):
    results = maker.bench.results
    solve(results, "quokka", "PPf", "first")
    solve(results, "narwhal", "PfP", "second")
    solve(results, "axolotl", "PPP", "1 # by Axolotl")
    solve(results, "solution", "PPP", "the answer", harness="reference")
    solve(results, "quokka", "PPf", "a later try")
    voter = client(host(maker.app()))
    battle = voter.get("/api/battle?board=quality").json()
    added = {"".join(text for _, text in voter.get(battle[s]).json()[0]["lines"][-1][2]) for s in "ab"}
    assert (battle["case"], added) == ("task-00", {"first", "second"})
    answer = voter.post("/api/vote", json={"battle": battle["battle"], "choice": "a"}).json()
    assert answer["a"]["pass_at_1"] == pytest.approx(2 / 3)
    assert voter.get("/api/battle?board=quality").json()["battle"] is None


def test_votes_on_diffs_outlive_a_regrade(maker, host, client):
    bench = maker.bench
    folder = bench.task(check="grep -q 42 answer.nix")
    for name, comment in (("quokka", "one"), ("narwhal", "two")):
        bench.run(f"echo '42 # {comment}' >answer.nix", "--agent-id", name, "--scripted")
    voter = client(host(maker.app()))
    battle = voter.get("/api/battle?board=quality").json()
    voter.post("/api/vote", json={"battle": battle["battle"], "choice": "a"})
    (folder / "tests/check.sh").write_text("grep -q ^42 answer.nix")
    assert len(bench.cli("regrade", "--all", "--json").results) == 2
    assert client(host(maker.app())).get("/api/battle?board=quality").json()["battle"]
    assert bench.cli("arena", "rank", maker.votes, "--board", "quality", "--json").json["votes"] == 1


@pytest.mark.parametrize("later", ["the same diff", "another diff", "another board"])
def test_votes_on_diffs_outlive_a_new_version_of_an_agent(maker, host, client, later):
    results = maker.bench.results
    solve(results, "quokka", "P", "first", version="1")
    solve(results, "narwhal", "P", "second")
    assert vote(client(host(maker.app())), board="quality").status_code == 200
    if later == "another board":
        for name in ("quokka", "axolotl", "pangolin"):
            solve(results, name, "PPP", len(name), version="2")
    else:
        solve(results, "quokka", "P", "first" if later == "the same diff" else "third", version="2")
    voter = client(host(maker.app()))
    (ballot,) = stored(maker)
    assert ballot.status == "counted"
    # A version that the voter never saw gets none of the vote.
    (quokka,) = {ballot.agent_a, ballot.agent_b} - {"narwhal"}
    answers = []
    while (reply := vote(voter, board="quality")).status_code == 200:
        answers += [reply.json()["a"], reply.json()["b"]]
    assert len({who["agent"] for who in answers if who["label"] == "quokka"} - {quokka}) == 1


def test_a_redacted_site_has_no_diff_battles(maker, serve, client):
    solve(maker.bench.results, "quokka", "P", "private_one")
    solve(maker.bench.results, "narwhal", "P", "private_two")
    assert client(serve("--redact")).get("/api/battle?board=quality").json()["battle"] is None
    for flags, published in (((), True), (("--redact",), False)):
        files = (maker.site(*flags) / "arena").rglob("*.*")
        assert any(b"private_one" in path.read_bytes() for path in files) == published
