import json

import pytest

from nixbench.arena.votes.ratings import VOTER_CAP, rate
from nixbench.arena.votes.vote_files import VoteFileOptions, read_votes

PLAIN = "left,right,winner\nx,é,left\né,x,tie\né,x,right\nx,é,neither\n"
OBJECTS = [
    {"Model_A": "x", "Model_B": "é", "winner": winner, "turns": [1]}
    for winner in ("model_a", "tie", "x", "tie (bothbad)")
]


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.replace(",", separator).encode() for separator in (",", ";", "\t", "|", ", ", " ")),
        *(PLAIN.replace("\n", "\r\n").encode(encoding) for encoding in ("utf-8-sig", "utf-16")),
        PLAIN.replace("left", "LEFT").replace("winner", '"Winner"').encode(),
        PLAIN.replace("é,x", "e\u0301,x\u00a0").encode(),
        f"My votes\n\n{PLAIN},,\nleft,right,winner\n".encode(),
        "\n\n".join(map(json.dumps, OBJECTS)).encode(),
        json.dumps(OBJECTS, indent=1).encode(),
    ],
)
def test_every_form_of_a_file_gives_the_same_board(tmp_path, content):
    (path := tmp_path / "votes").write_bytes(content)
    expected = rate(("x", "é", outcome) for outcome in ("a", "a", "tie", "neither"))
    assert read_votes(path, VoteFileOptions()).leaderboard() == expected


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (f"{PLAIN}x,y,both\n".encode(), 'line 6: winner is "both"'),
        (f"{PLAIN}x,y\n".encode(), "line 6 lacks"),
        (f"{PLAIN},y,left\n".encode(), "line 6 has a blank agent"),
        (f"{PLAIN}x,y,left,right\n".encode(), "line 6 has more cells"),
        (f"{PLAIN}b,a,a\n".encode(), "could be an agent or a side"),
        (PLAIN.encode("latin-1"), "line 2 is not UTF-8"),
        (json.dumps(OBJECTS[0]).encode() + b"\n{", "line 2 is not valid JSON"),
        (b"", "no header"),
        (f"{PLAIN}x,y\0,a".encode(), "line 6 holds NUL"),
        pytest.param(PLAIN.encode() * 30_000 + b"\xe9,x,a", "line 150001 is not UTF-8", id="long"),
    ],
)
def test_a_bad_file_is_an_error_that_names_the_line(tmp_path, cli, content, words):
    (path := tmp_path / "votes").write_bytes(content)
    code, error = cli("arena", "rank", path)
    assert code == 2 and f"{path}: " in error and words in error


@pytest.mark.parametrize(("name", "encoding"), [("Modèle", "windows-1252"), ("豆包", "gbk")])
def test_a_file_in_excels_encoding_is_read_once_that_is_named(tmp_path, cli, name, encoding):
    (path := tmp_path / "votes.csv").write_text(PLAIN.replace("é", name), encoding=encoding)
    for flags, words in (((), "line 2 is not UTF-8"), (("--encoding", "ansi"), '"ansi" is no encoding')):
        code, error = cli("arena", "rank", path, *flags)
        assert code == 2 and words in error and "windows-1252 or gbk" in error
    board = cli("arena", "rank", path, "--encoding", encoding)[1]
    assert [row["agent"] for row in board["ratings"]] == ["x", name]


def test_a_voter_column_bounds_each_voter(tmp_path, cli):
    (path := tmp_path / "votes.csv").write_text("who,left,right,winner\n" + "1,x,y,left\n" * 300)
    assert cli("arena", "rank", path)[1]["votes"] == 300
    board = cli("arena", "rank", path, "--voter-column", "who")[1]
    assert (board["votes"], board["capped"]) == (VOTER_CAP, 300 - VOTER_CAP)
    assert cli("arena", "rank", path, "--voter-column", "worker")[0] == 2
