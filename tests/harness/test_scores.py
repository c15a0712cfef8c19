"""Every form of score file."""

import json
import os

import pytest

from nixbench.corpus.task import load_task
from nixbench.trial.score import read_score
from tests.support.bench import CRITERIA, SOLVE


def by_criteria(**held):
    return json.dumps({"schema_version": 2, "criteria": held, "notes": []})


def score_of(bench, text, *, accepted=True, more=""):
    path = bench.root / "score.json"
    if text is not None:
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_score(path, load_task(bench.task(more=more)), accepted=accepted)


@pytest.mark.parametrize(
    ("text", "accepted", "points"),
    [
        (None, True, 100),
        (None, False, 0),
        ("62.5\n", True, 62.5),
        ("40", False, 40),
        ('{"score": 30, "why": "\\ud800"}', False, 30),
        ("250", True, 100),
        ("9" * 400, True, 100),
        ("-3", True, 0),
    ],
)
def test_a_number_is_clamped_and_kept(bench, text, accepted, points):
    score = score_of(bench, text, accepted=accepted)
    assert (score.points, score.valid) == (points, True)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            " \n",
            "NaN",
            "Infinity",
            "1e999",
            '"100"',
            "true",
            "null",
            "[100]",
            "{}",
            '{"score": "1"}',
            "100 100",
        ),
        *(b"\xff", "[" * 100_000, "100" + " " * 1_000_000, '{"score": 1, "x": NaN}', by_criteria(value=True)),
    ],
    ids=lambda text: repr(text[:16]),
)
def test_anything_else_is_invalid(bench, text):
    score = score_of(bench, text)
    assert (score.points, score.valid) == (0, False)


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: path.symlink_to("real")])
def test_only_a_plain_file_is_read(bench, make):
    (bench.root / "real").write_text("100")
    make(bench.root / "score.json")
    assert not score_of(bench, None).valid


@pytest.mark.parametrize(
    ("held", "accepted", "points"),
    [
        ({"value": True, "style": True}, True, 100),
        ({"value": True, "style": False}, True, 70),
        ({"value": False, "style": True}, False, 30),
        ({"value": False, "style": True}, True, None),
        ({"value": True, "style": True}, False, None),
        ({"value": True}, True, None),
        ({"value": True, "style": True, "more": True}, True, None),
        ({"value": 1, "style": True}, True, None),
    ],
)
def test_criteria_are_added_up_and_must_agree_with_the_exit_code(bench, held, accepted, points):
    score = score_of(bench, by_criteria(**held), accepted=accepted, more=CRITERIA)
    assert (score.points, score.valid) == (points or 0, points is not None)


def test_an_invalid_score_is_no_pass_even_on_exit_0(bench):
    bench.task(check='echo NaN > "$NIXBENCH_SCORE_FILE"')
    done = bench.run("true")
    assert [done.result[key] for key in ("outcome", "passed", "score", "score_valid")] == [
        "fail",
        False,
        0,
        False,
    ]
    assert json.loads(done.file("score.json").read_text()) == {"score": 0}


@pytest.mark.parametrize(("points", "progress"), [(40, 0), (10, 0), (55, 0.25), (100, 1)])
def test_progress_runs_from_the_starter_s_points_to_full_marks(bench, points, progress):
    check = 'read points <answer.nix; echo "$points" >"$NIXBENCH_SCORE_FILE"; [ "$points" = 100 ]\n'
    bench.task(check=check, files={"starter/answer.nix": "40\n"})
    result = bench.run(f"echo {points} >answer.nix; touch other").result
    assert (result["score"], result["progress"]) == (points, progress)


@pytest.mark.parametrize(("named", "unjudged"), [('["style"]', ["style"]), ('["value"]', None), ("1", None)])
def test_only_an_unmet_criterion_can_be_unjudged(bench, named, unjudged):
    score = f'{{"schema_version": 2, "criteria": {{"value": true, "style": false}}, "unjudged": {named}}}'
    bench.task(check=f"echo '{score}' >\"$NIXBENCH_SCORE_FILE\"\n", more=CRITERIA)
    result = bench.run(SOLVE).result
    assert (result["score_valid"], result["unjudged"]) == (bool(unjudged), unjudged or [])
