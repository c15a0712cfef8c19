"""Kills and full disks. `benchmarks/faults.py` makes a hundred of each."""

from pathlib import Path

import pytest

from nixbench.sandbox.scratch import PREFIX
from nixbench.trial.git import make_neutral_repository, write_diff
from tests.support.bench import SOLVE, write
from tests.support.disturbed import Disturbed, killed


def test_a_study_that_is_killed_again_and_again_ends_like_an_undisturbed_one(tmp_path):
    calm = Disturbed(tmp_path / "calm", 8).finish()
    studies = list(killed(tmp_path, 5, 8))
    assert studies == [calm] * len(studies)
    assert len(calm) == 16


def test_a_patch_that_finds_no_room_is_an_error_and_not_a_shorter_patch(tmp_path):
    write(tmp_path, {"old/file": "0\n", "check/new/file": "1\n"})
    make_neutral_repository(tmp_path / "neutral")
    with pytest.raises(OSError, match="No space left"):
        write_diff(tmp_path / "neutral", tmp_path / "old", tmp_path / "check/new", Path("/dev/full"))


def test_what_a_kill_leaves_half_made_is_swept(bench):
    bench.task()
    done = bench.run(SOLVE)
    run = done.json["runs"][0]["run_id"]
    left = [
        f"results/{run}/.summary.json.0.partial",
        "results/studies/never-planned/.lock",
        f"tmp/{PREFIX}half-removed/base/file",
    ]
    write(bench.root, dict.fromkeys(left, ""))
    assert bench.cli("resume", run).code == 0
    assert [name for name in left if (bench.root / name).exists()] == []
