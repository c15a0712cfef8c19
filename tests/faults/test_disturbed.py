"""A few of the kills and full disks that `benchmarks/faults.py` makes a hundred of."""

import os

import pytest

from tests.support.disturbed import Disturbed, killed, starved


@pytest.mark.parametrize("disturb", [killed, starved])
def test_a_disturbed_study_ends_like_an_undisturbed_one(tmp_path, disturb):
    if disturb is starved and os.geteuid():
        pytest.skip("mounting a small disk needs root")
    calm = Disturbed(tmp_path / "calm", 8).finish()
    studies = list(disturb(tmp_path, 5, 8))
    assert studies == [calm] * len(studies)
    assert len(calm) == 16
