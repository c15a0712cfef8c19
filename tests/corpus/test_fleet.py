"""The fleet suite's rules: it runs only when asked for, and its tasks can share a repository."""

import shutil
import subprocess
from pathlib import Path

import pytest

from nixbench.corpus.task import load_task
from nixbench.study.parcel import pack_entries, unpack
from nixbench.trial.sources import Sources
from tests.support.bench import SOLVE, write

LINES = "".join(f"line {number}\n" for number in range(30))
GIT = ["git", "-c", "user.name=Platform", "-c", "user.email=platform@example.org"]


@pytest.fixture
def shop(bench):
    """Two fleet tasks on one repository, and a core task."""
    write(home := bench.tasks / "repositories/shop", {"starter/answer.nix": "0\n", "starter/long.txt": LINES})
    for name in ("one", "two"):
        files = {"reference/long.txt": LINES.replace("line 1\n", f"{name}\n")}
        folder = bench.task(name, suite="fleet", sources=[], repository="shop", files=files)
        shutil.rmtree(folder / "starter")
    bench.task("small")
    return home


def digests(bench):
    return {task["id"]: task["digest"] for task in bench.cli("list", "--json").json}


def test_it_runs_only_when_asked_for_and_gets_an_hour(bench, shop):
    usual = bench.run(SOLVE)
    assert [result["task_id"] for result in usual.results] == ["small"]
    assert "Left out 2 tasks: the fleet suite runs only when asked for" in usual.err
    assert [task["id"] for task in bench.cli("list", "--suite", "fleet", "--json").json] == ["one", "two"]
    asked = bench.run(f"grep -q 'line 29' long.txt && {SOLVE}", "--suite", "fleet")
    assert [(result["task_id"], result["outcome"]) for result in asked.results] == [
        ("one", "pass"),
        ("two", "pass"),
    ]
    hour = bench.run(
        f"grep -q 'line 29' long.txt && {SOLVE}", "--suite", "fleet", "--agent-timeout-seconds", 3600
    )
    assert hour.code == 0
    (board,) = bench.cli("report", "--json", "--suite", "fleet").json["boards"]
    assert [row["runs"] for row in board["rows"]] == [2]


def test_it_is_exported_only_when_asked_for(bench, shop):
    def exported(*flags):
        return [task["id"] for task in bench.cli("export", "harbor", "out", "--json", *flags).json["tasks"]]

    assert (exported(), exported("--suite", "fleet")) == (["small"], ["one", "two"])
    assert (bench.root / "out/one/environment/workspace/long.txt").read_text() == LINES


def test_reports_say_that_its_tasks_are_not_independent(bench, shop):
    bench.run(SOLVE, "--suite", "all", "--agent-id", "solver")
    bench.run("echo 1 > answer.nix", "--suite", "all", "--agent-id", "other")
    said = "2 tasks share a repository with another, so they aren"
    assert said in bench.cli("report").out
    assert said in bench.cli("compare", "solver", "other").out
    assert said not in bench.cli("report", "--task", "one", "--task", "small").out
    assert bench.cli("site", bench.root / "site").code == 0
    assert said in (bench.root / "site/index.html").read_text()


def test_a_digest_follows_the_shared_starter_wherever_it_lies(bench, shop):
    before, task = digests(bench), load_task(bench.tasks / "one")
    unpack(pack_entries(task.entries()), sent := bench.root / "sent/one")
    assert Sources().digest(load_task(sent)) == before["one"]
    (shop / "starter/long.txt").chmod(0o755)
    assert {name for name, digest in digests(bench).items() if digest != before[name]} == {"one", "two"}


def test_an_archived_task_keeps_the_starter_that_it_had(bench, shop):
    before = digests(bench)["one"]
    write(bench.tasks, {"corpus.toml": 'version = "1.0"\n'})
    assert bench.cli("corpus", "archive", "one", "--reason", "Too easy.").code == 0
    write(shop, {"starter/answer.nix": "1\n"})
    assert Sources().digest(load_task(bench.root / "archive/1.0/one")) == before


def test_saving_the_starter_carries_the_change_to_every_task_and_keeps_the_commits(bench, shop):
    work = bench.root / "work"
    bench.cli("answer", "lay-out", "one", "starter", work)
    write(work, {"long.txt": LINES.replace("line 28", "mended")})
    subprocess.run([*GIT, "commit", "-qam", "Mend a line"], cwd=work, check=True)
    saved = bench.cli("answer", "save", "one", "starter", work, "--history", "--json").json
    assert (Path(saved["path"]), saved["carried"]) == (shop / "starter", ["reference", "two's reference"])
    assert {"two", "mended"} <= set((bench.tasks / "two/reference/long.txt").read_text().split())
    assert bench.run("git log --format=%s", "--task", "two").log == "Mend a line\nStart\n"


def test_a_repository_that_is_not_there_is_named(bench, shop):
    shop.rename(shop.with_name("store"))
    done = bench.cli("list")
    assert (done.code, "one/metadata.toml: repository is" in done.err) == (2, True)


def test_in_other_suites_the_key_is_the_authors_own(bench):
    assert load_task(bench.task(repository="https://example.org/shop.git")).repository is None
