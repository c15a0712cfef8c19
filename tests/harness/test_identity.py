"""A row is one agent: what it is given counts by content."""

import html
import re

import pytest

from tests.support.bench import SOLVE, write


def rows(bench):
    return bench.cli("report", "--json").json["boards"][0]["rows"]


@pytest.mark.parametrize(
    ("command", "edited"),
    [
        ("./agent.sh", "agent.sh"),
        ("sh agent.sh", "agent.sh"),
        ("./agent.sh", "bin/helper"),
        ("./agent.sh", "notes/a/b"),
    ],
)
def test_an_edited_script_or_mount_makes_another_row_and_can_t_be_resumed(bench, command, edited):
    bench.task()
    files = {"agent.sh": "#!/bin/sh\nhelper\n", "bin/helper": f"#!/bin/sh\n{SOLVE}\n", "notes/a/b": ""}
    write(bench.root, files)
    for name in ("agent.sh", "bin/helper"):
        (bench.root / name).chmod(0o755)
    bench.env["PATH"] += f":{bench.root / 'bin'}"
    study = bench.run(command, "--mount", "notes").json["study_id"]
    write(bench.root, files | {"notes/__pycache__/litter": ""})
    bench.run(command, "--mount", "notes")
    write(bench.root, {edited: files[edited] + "# Edited.\n"})
    bench.run(command, "--mount", "notes")
    assert sorted((row["runs"], row["pass_at_1"]) for row in rows(bench)) == [(1, 1), (2, 1)]
    resumed = bench.cli("resume", study)
    assert (resumed.code, "contents was" in resumed.err) == (2, True)


def test_a_variable_counts_by_its_value_unless_it_is_a_key_and_no_value_shows(bench):
    bench.task()
    write(bench.root, {"notes": ""})
    for mode, key in (
        ("careful-mode", "first-key-0"),
        ("careful-mode", "other-key-1"),
        ("hasty-mode-2", "other-key-1"),
    ):
        bench.run(
            SOLVE, "--env", "MODE", "--env", "MY_API_KEY", "--mount", "notes", MODE=mode, MY_API_KEY=key
        )
    assert sorted(row["runs"] for row in rows(bench)) == [1, 2]
    bench.cli("site", "site")
    stored = b"".join(
        path.read_bytes()
        for name in ("results", "site")
        for path in (bench.root / name).rglob("*.*")
        if path.is_file()
    )
    assert not re.search(rb"careful-mode|hasty-mode|first-key|other-key", stored)
    page = html.unescape(next((bench.root / "site/agents").iterdir()).read_text())
    assert all(words in page for words in ("--env MODE", "--env MY_API_KEY", "--mount "))


def test_a_script_that_is_edited_in_mid_study_stops_it(bench):
    bench.task("a")
    bench.task("b")
    write(bench.root, {"agent.sh": f"{SOLVE}; echo : >>'{bench.root}/agent.sh'\n"})
    done = bench.run("sh agent.sh", "--isolation", "none")
    assert (done.code, sorted(result["outcome"] for result in done.results)) == (2, ["error", "pass"])
    assert "agent.sh has changed" in done.err
