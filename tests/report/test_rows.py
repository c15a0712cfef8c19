"""Rows are filled from trials."""

import json
import time

import pytest

from nixbench.report import recheck
from nixbench.report.boards import make_boards
from nixbench.report.grouping import group
from nixbench.report.load import load_results
from tests.support.stored_runs import planned, store_run

TASKS = planned(6)


def some(*numbers, tasks=TASKS):
    return {name: task for number, (name, task) in enumerate(tasks.items()) if number in numbers}


def rows(bench):
    boards = make_boards(group(load_results(bench.results).runs))
    return [(b.task_count, {row.agent_id: (row.runs, row.pass_at_1) for row in b.rows}) for b in boards]


def test_a_top_up_fills_a_row(bench):
    store_run(bench.results, "a", "PPPff", tasks=some(*range(5)))
    store_run(bench.results, "b", "PPPPPf")
    assert rows(bench) == [
        (5, {"b": (1, 1), "a": (1, 0.6)}),
        (6, {"b": (1, pytest.approx(5 / 6)), "a": (0, None)}),
    ]
    assert "a first round lacks 1 task; `nixbench run-all --missing` runs them" in bench.cli("report").out
    assert bench.cli("compare", "a", "b", "--json").json["task_count"] == 5
    store_run(bench.results, "a", "f", tasks=some(5))
    assert rows(bench) == [(6, {"b": (1, pytest.approx(5 / 6)), "a": (1, 0.5)})]
    assert bench.cli("compare", "a", "b", "--json").json["task_count"] == 6


def test_running_only_the_failed_tasks_again_raises_nothing(bench):
    store_run(bench.results, "a", "PPffff")
    for _ in range(3):
        store_run(bench.results, "a", "PPPP", tasks=some(2, 3, 4, 5))
        store_run(bench.results, "a", "P", tasks=some(2))
    assert rows(bench) == [(6, {"a": (1, pytest.approx(1 / 3))})]
    assert "15 trials not counted, as another round lacks 2 tasks" in bench.cli("report").out


def test_an_error_leaves_a_gap_that_any_later_trial_fills(bench):
    store_run(bench.results, "a", "PPe-ff")
    store_run(bench.results, "a", "ffPP--")
    assert rows(bench) == [(6, {"a": (1, pytest.approx(4 / 6))})]


def test_more_rounds_on_some_tasks_keep_their_own_board(bench):
    store_run(bench.results, "a", "PfPfPf")
    store_run(bench.results, "a", "PP", tasks=some(0, 1))
    assert rows(bench) == [(6, {"a": (1, 0.5)}), (2, {"a": (2, 0.75)})]


def test_a_board_that_adds_nothing_still_opens_by_its_digest(bench):
    store_run(bench.results, "a", "PP", tasks=some(0, 1))
    digest = bench.cli("report", "--json").json["boards"][0]["corpus_digest"]
    store_run(bench.results, "a", "ffff", tasks=some(2, 3, 4, 5))
    assert rows(bench) == [(6, {"a": (1, pytest.approx(1 / 3))})]
    assert bench.cli("report", "--json", "--board", digest[:8]).json["boards"][0]["rows"][0]["pass_at_1"] == 1


def test_stale_results_that_keep_agents_apart_name_the_command(bench):
    store_run(bench.results, "old", "PPPPPP", tasks=TASKS | some(0, tasks=planned(6, "old")))
    store_run(bench.results, "new", "PPPPPP")
    printed = bench.cli("report").out
    assert printed.count("`nixbench regrade --all`") == 3
    assert "`nixbench regrade --all`" in bench.cli("report", "--redact").out
    assert "`nixbench regrade --all`" in bench.cli("compare", "old", "new").err
    bench.cli("site", "site")
    assert "<code>nixbench regrade --all</code>" in (bench.root / "site/index.html").read_text()


def test_a_score_adds_up_the_passes_and_unjudged_criteria_are_shown(bench):
    trial = {"progress": 0.25, "criteria": {"a": False, "b": False}, "unjudged": ("a", "b")}
    store_run(bench.results, "a", "ftf", trial=trial)
    board = bench.cli("report", "--json").json["boards"][0]
    names = ("score", "progress", "unjudged", "unjudged_trials")
    assert ([board["rows"][0][name] for name in names], board["unjudged"]) == ([0, 0.25, 6, 3], 6)
    assert "count as unmet: 6." in bench.cli("report").out
    bench.cli("site", "site")
    assert "count as unmet: 6." in (bench.root / "site/index.html").read_text()
    assert ">unjudged</span>" in next((bench.root / "site/trials").glob("*/task-00.html")).read_text()


def test_every_file_is_checked_however_many_there_are_and_however_often(bench, monkeypatch):
    monkeypatch.setenv("NIXBENCH_CACHE", str(bench.root / "cache"))
    monkeypatch.setattr(recheck, "SETTLING_NS", 10**8)
    folders = [store_run(bench.results, "a", "P" * 1001) for _ in range(5)]
    time.sleep(0.2)
    assert load_results(bench.results).problems == load_results(bench.results).problems == []
    assert len(next((bench.root / "cache/rechecked").iterdir()).read_bytes().split()) == 5
    path = folders[2] / "task-77/result.json"
    path.write_text(path.read_text().replace('"pass"', '"fail"'))
    summary = json.loads((folders[3] / "summary.json").read_text())
    summary["tasks"][0]["outcome"] = "fail"
    (folders[3] / "summary.json").write_text(json.dumps(summary))
    time.sleep(0.2)
    named = [problem.partition(": ")[0] for problem in load_results(bench.results).problems]
    assert named == [str(path), str(folders[3] / "task-00/result.json")]
