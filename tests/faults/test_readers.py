"""Readers give a result or a refusal, never a crash: on what the fuzzer has found, and on seeded odd values."""

import random
from pathlib import Path

import pytest

from tests.support.readers import Readers, with_odd_value

FOUND = Path(__file__).with_name("found")


@pytest.fixture(scope="module")
def readers(tmp_path_factory):
    return Readers(tmp_path_factory.mktemp("readers")).all


def crash(read, data):
    try:
        read(data)
    except Exception as error:  # noqa: BLE001
        return f"{error!r:.200} on {data!r:.2000}"
    return None


def test_no_reader_crashes_on_an_odd_value_or_on_what_the_fuzzer_has_found(readers):
    chance = random.Random(0)
    crashes = {
        name: crashed
        for name, (read, samples) in readers.items()
        for _ in range(100)
        if (crashed := crash(read, with_odd_value(chance.choice(samples), chance)))
    }
    for path in FOUND.glob("*/*"):
        if crashed := crash(readers[path.parent.name][0], path.read_bytes()):
            crashes[path.name] = crashed
    assert crashes == {}
