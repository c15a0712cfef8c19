"""`compare` says how two configurations differ."""

import re

import pytest

from nixbench.sandbox.job import Limits
from tests.support.stored_runs import store_run

OPENING = "Read the modules first. " * 10


@pytest.fixture
def bench(bench):
    alike = {"harness": "codex", "command": None, "model": "m"}
    store_run(
        bench.results,
        "a",
        "PPff",
        **alike,
        effort="low",
        added_instruction=f"{OPENING}Be brief.",
        files={"same": "1"},
    )
    store_run(
        *(bench.results, "b", "PPPf"),
        **alike,
        effort="high",
        added_instruction=f"{OPENING}Be\nthorough.\x1b[2J",
        files={"same": "1", "AGENTS.md": "2"},
        arguments=("-c", "a b"),
        contents=("my notes 3",),
        limits=Limits(processes=5),
    )
    return bench


def test_each_setting_that_differs_is_named_by_its_flag(bench):
    found = {
        each["setting"]: (each["a"], each["b"])
        for each in bench.cli("compare", "a", "b", "--json").json["settings"]
    }
    assert found.pop("--instruction")[0] == f"{OPENING}Be brief."
    assert found == {
        "--effort": ("low", "high"),
        "--agent-file AGENTS.md": (None, "2"),
        "--agent-arg": (None, "-c 'a b'"),
        "--max-processes": ("1024", "5"),
        "the content of my notes": (None, "3"),
    }
    shown = bench.cli("compare", "a", "b").out
    assert re.search(
        r"--instruction +\.\.\.\w+ first\. Be brief\. +\.\.\.\w+ first\. Be\\nthorough\.\\x1b", shown
    )
    assert "the same configuration" in bench.cli("compare", "a", "a").out


def test_a_redacted_comparison_has_none_of_the_user_s_text(bench):
    shown = bench.cli("compare", "a", "b", "--redact", "--json").out
    assert re.findall("brief|AGENTS|a b|my notes", shown) == []
    assert all(words in shown for words in ("--instruction", "--agent-file", '"high"'))
