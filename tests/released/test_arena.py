"""A showcase and a vote database that release a4006e0 wrote, with what that release printed for them.

Scripts made the works and cast the votes, which are counted, capped, excluded and stale.
Never write the files in `arena/` again: they stand for what users have stored.
"""

import csv
import io
import json
import re
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

STORED = Path(__file__).with_name("arena")
# This voter has judged every pair.
VOTER = {"Nixbench-Voter": "1" * 32}


@pytest.fixture(autouse=True)
def copies(bench):
    shutil.copytree(STORED / "showcase", bench.root / "showcase")
    shutil.copy(STORED / "votes.sqlite", bench.root)


def expected(name):
    return json.loads((STORED / "expected" / name).read_bytes())


def table(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("showcase validate", "validate.json"),
        ("showcase missing", "missing.json"),
        ("arena rank votes.sqlite", "ratings.json"),
        ("arena rank votes.sqlite --case page", "ratings-of-page.json"),
        ("arena voters", "voters.json"),
    ],
)
def test_a_command_prints_what_it_did(bench, command, name):
    assert bench.cli(*command.split(), "--json").json == expected(name)


def test_the_export_is_the_same_and_the_old_one_gives_the_same_ratings(bench):
    export = STORED / "expected/votes.csv"
    assert table(bench.cli("arena", "export").out) == table(export.read_text())
    assert bench.cli("arena", "rank", export, "--json").json == expected("ratings.json")


def test_the_tables_are_fresh_and_a_further_run_keeps_the_others(bench):
    assert bench.cli("showcase", "table", "--check").code == 0
    notes = ("--note-zh", "脚本", "--note-en", "A script.")
    assert bench.cli("showcase", "add", "flake", "--agent-id", "scripted-d", *notes).code == 0
    before, after = (
        json.loads((root / "showcase/models/scripted-d.json").read_bytes()) for root in (STORED, bench.root)
    )
    assert after["runs"].pop("flake") == {"note": {"zh": "脚本", "en": "A script."}}
    assert after == before


def test_a_server_knows_the_works_and_the_voters_again(bench):
    argv = bench.argv("serve", "--port", 0, "--json", "--node-modules", bench.tmp)
    with subprocess.Popen(argv, cwd=bench.root, env=bench.env, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search(r'http[^"]+', line)))
            with httpx.Client(base_url=url, headers=VOTER, trust_env=False, timeout=60) as client:
                board, battle = client.get("/api/leaderboard").json(), client.get("/api/battle").json()
        finally:
            server.kill()
    assert sorted(board.pop("agents")) == [f"scripted-{letter}" for letter in "abcd"]
    assert board == expected("ratings.json")
    assert battle["battle"] is None
    # The server has brought the database up to date, and changed no vote.
    assert table(bench.cli("arena", "export").out) == table((STORED / "expected/votes.csv").read_text())


def test_reading_the_votes_leaves_their_file_as_it_was(bench):
    assert bench.cli("arena", "rank", "votes.sqlite").code == 0
    assert (bench.root / "votes.sqlite").read_bytes() == (STORED / "votes.sqlite").read_bytes()
