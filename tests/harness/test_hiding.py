"""Answers are out of reach, wherever they lie."""

import os
import shutil
import subprocess
import time

import pytest

from nixbench.sandbox import answer_search
from tests.support.bench import SOLVE, Bench, write

MARK = "the-answer-is-here"


@pytest.fixture
def elsewhere(bench):
    """A checkout that the bench's nixbench knows nothing of, with all that can be made from its tasks."""
    other = Bench(bench.root / "shown/checkout")
    other.task(files={"reference/answer.nix": f"42 # {MARK}\n"})
    write(
        other.root,
        {"tasks/corpus.toml": "", "dist/nixbench-0.1.0-py3-none-any.whl": MARK, "agent/notes": "plain"},
    )
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (
        ["init"],
        ["add", "tasks"],
        [*who, "commit", "--message=Start"],
        ["clone", "--bare", ".", "../bare"],
    ):
        subprocess.run(["git", *words], cwd=other.root, capture_output=True, check=True)
    other.run(f"echo '42 # {MARK}' >answer.nix")
    for words in (
        ("site", "public"),
        ("export", "harbor", "out"),
        ("answer", "lay-out", "answer", "reference", "w"),
    ):
        assert other.cli(*words).code == 0
    shutil.copytree(other.tasks / "answer", other.root / "a lone task")
    return other


SEARCH = f'grep -rl {MARK} "$0"; find "$0" -name objects -exec ls {{}} +; cat "$0/checkout/agent/notes"'


def test_a_mount_shows_no_task_result_site_export_history_or_package(bench, elsewhere):
    bench.task()
    shown = bench.root / "shown"
    done = bench.run(f"sh -c '{SEARCH}' '{shown}' 2>/dev/null", "--mount", shown)
    assert done.log == "plain"
    done = bench.run("true", "--mount", elsewhere.tasks / "answer/reference/answer.nix")
    assert (done.code, "agents may not see" in done.err) == (2, True)


def test_nor_does_a_checkout_under_usr(bench, elsewhere):
    if os.geteuid():
        pytest.skip("putting a folder under /usr, in a namespace of its own, needs root")
    bench.task()
    inside = [
        "unshare",
        "--mount",
        "sh",
        "-c",
        'mount --bind "$0" /usr/src && exec "$@"',
        bench.root / "shown",
    ]
    command = f"sh -c '{SEARCH}' /usr/src 2>/dev/null"
    done = bench.cli("run-all", "--json", "--agent-cmd", command, before=inside)
    assert done.log == "plain"


def test_a_remembered_search_is_made_again_when_a_folder_changes(bench, monkeypatch):
    monkeypatch.setenv("NIXBENCH_CACHE", str(bench.root / "cache"))
    monkeypatch.setattr(answer_search, "SETTLING_NS", 10**8)
    write(bench.tmp, {f"a/{number}/file": "" for number in range(120)})
    time.sleep(0.2)
    assert (answer_search.find_answers(bench.tmp), len(list(bench.root.glob("cache/searches/*")))) == ([], 1)
    write(bench.tmp, {"a/7/.nixbench-site.json": ""})
    assert answer_search.find_answers(bench.tmp) == [bench.tmp / "a/7"]


def test_a_link_out_of_a_task_is_refused_by_name(bench):
    folder = bench.task(check='. "$NIXBENCH_TASK_DIR/tests/lib.sh"')
    write(bench.root, {"lib.sh": "true\n"})
    (folder / "tests/lib.sh").symlink_to("../../../lib.sh")
    done = bench.run(SOLVE)
    assert (done.code, f"{folder}/tests/lib.sh: is a link" in done.err) == (2, True)
