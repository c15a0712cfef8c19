import itertools
import json

import pytest

from nixbench.arena.votes.ratings import VOTER_CAP, rate
from nixbench.arena.votes.vote_files import VoteFileOptions, read_votes

PLAIN = "left,right,winner\nx,é,left\né,x,tie\né,x,right\nx,é,neither\n"
FLAGS = "model_a,model_b,winner_model_a,winner_model_b,winner_tie\n"
WESTERN = ["Modèle", "Müller-7B", "Größe XL", "Mistral Médium", "Sabiá-3", "Le Chat™", "Avaliação", "Café"]
CHINESE = ["豆包", "通义千问", "文心一言", "智谱清言", "混元", "天工", "Kimi 探索版", "书生·浦语", "阶跃星辰"]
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
        PLAIN.replace("é,x,tie", "É,X,tie (inconsistent)").replace("right\nx", "X\nx").encode(),
        PLAIN.replace("winner", "winner,comment").replace("tie", 'tie,"a ""long"",\nlong one"').encode(),
        PLAIN.replace("winner", "winner,comment").replace("tie", 'tie,"Best" by 5"').encode(),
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
        (PLAIN.replace("é", "通義千問").encode("big5"), "line 2 is not UTF-8"),
        (f"{FLAGS}x,y,1,1,0\n".encode(), "line 2 names no one winner"),
        (f"{FLAGS}x,y,0,0,0\n".encode(), "line 2 names no one winner"),
        (f"{FLAGS}x,y,0.7,0,0\n".encode(), "line 2 names no one winner"),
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


@pytest.mark.parametrize("below", ["fine", '"fine, too"', 'a screen of 12"', '"two\nlines"'])
def test_an_unclosed_quote_is_an_error_that_names_its_line(tmp_path, cli, below):
    rows = ["left,right,winner,comment", "x,y,left,", 'x,y,left,"oops', *["x,y,right,"] * 500]
    (path := tmp_path / "votes.csv").write_text("\n".join([*rows, f"x,y,tie,{below}", *rows[3:]]))
    code, error = cli("arena", "rank", path)
    assert code == 2 and "line 3 has an unclosed quote" in error


def test_a_winner_may_be_marked_in_one_of_three_columns(tmp_path):
    expected = rate([("x", "y", "a"), ("x", "y", "b"), ("x", "y", "tie"), ("x", "y", "a")])
    marks = [(1, 0, 0), (False, True, False), (0.0, 0.0, 1.0), ("1.00E+00", "", "")]
    table = FLAGS + "".join(f"x,y,{a},{b},{tie}\n" for a, b, tie in marks)
    objects = [dict(zip(FLAGS.strip().split(","), ("x", "y", *mark), strict=True)) for mark in marks]
    for content in (table, json.dumps(objects)):
        (path := tmp_path / "votes").write_text(content)
        assert read_votes(path, VoteFileOptions()).leaderboard() == expected


def test_letter_case_makes_no_second_agent_and_other_near_spellings_are_named(tmp_path):
    names = ("gpt-5", "GPT-5", "GPT-5", "GPT 5", "Command R", "Command R+", "gpt-4.1", "gpt-41")
    (path := tmp_path / "votes").write_text("left,right,winner\n" + "".join(f"{n},x,left\n" for n in names))
    said = []
    board = read_votes(path, VoteFileOptions(), said.append).leaderboard()
    assert (board.ratings[0].agent, board.ratings[0].wins, len(board.ratings)) == ("GPT-5", 3, 7)
    merged, apart = said
    assert '"GPT-5" and "gpt-5" differ only' in merged and '"GPT-5" and "GPT 5" are rated as diff' in apart


def excel(path, names, encoding, repeats=1):
    rows = "".join(f"GPT-5,{name},left\r\n{name},Claude Opus,tie\r\n" for name in names)
    path.write_bytes(f"left,right,winner\r\n{rows * repeats}".encode(encoding))
    return path


@pytest.mark.parametrize(("encoding", "names"), [("Windows-1252", WESTERN), ("GBK", CHINESE)])
def test_a_file_that_excel_saved_is_read_with_no_flag(tmp_path, encoding, names):
    for some, repeats in itertools.product([*([name] for name in names), names], (1, 30)):
        path, said = excel(tmp_path / "votes.csv", some, encoding, repeats), []
        assert set(read_votes(path, VoteFileOptions(), said.append).agents) == {"GPT-5", "Claude Opus", *some}
        assert f'read as {encoding}, which gives "{some[0]}"' in said[0]


@pytest.mark.parametrize(("name", "encoding"), [("Poro (Åbo)", "windows-1252"), ("GLM-4 快", "gbk")])
def test_a_file_that_reads_well_in_both_encodings_needs_the_flag(tmp_path, cli, name, encoding):
    path = excel(tmp_path / "votes.csv", [name], encoding)
    code, error = cli("arena", "rank", path)
    assert code == 2 and all(words in error for words in ("could be", name, "--encoding"))
    assert '"ansi" is no encoding' in cli("arena", "rank", path, "--encoding", "ansi")[1]
    assert name in [row["agent"] for row in cli("arena", "rank", path, "--encoding", encoding)[1]["ratings"]]


def test_a_voter_column_bounds_each_voter(tmp_path, cli):
    (path := tmp_path / "votes.csv").write_text("who,left,right,winner\n" + "1,x,y,left\n" * 300)
    assert cli("arena", "rank", path)[1]["votes"] == 300
    board = cli("arena", "rank", path, "--voter-column", "who")[1]
    assert (board["votes"], board["capped"]) == (VOTER_CAP, 300 - VOTER_CAP)
    assert cli("arena", "rank", path, "--voter-column", "worker")[0] == 2
