"""What a4006e0 stored opens whole.

`project/` was written by that release, with scripted agents: two tasks, four studies (one a regrade, one left
incomplete), and what its `report --json` and `validate --json` printed of them.
"""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest

from nixbench.api import read_runs
from nixbench.corpus.corpus import load_corpus
from nixbench.export.schemas import schema_of
from nixbench.files import shipped

PROJECT = Path(__file__).with_name("project")
THEN = json.loads((PROJECT / "report.json").read_text())["boards"][0]
FIGURES = (
    "runs",
    "pass_at_1",
    "ci95",
    "run_ci95",
    "rank",
    "passes",
    "pass_at_k",
    "pass_hat_k",
    "agent_seconds",
)


@pytest.fixture
def bench(bench):
    for name in ("tasks", "results"):
        shutil.copytree(PROJECT / name, bench.root / name, dirs_exist_ok=True)
    return bench


def figures(board):
    return {row["agent_id"]: [row[name] for name in FIGURES] for row in board["rows"]}


def test_its_results_give_the_same_rates(bench):
    report = bench.cli("report", "--json").json
    (board,) = report["boards"]
    assert (report["skipped"], board["corpus_digest"]) == ([], THEN["corpus_digest"])
    assert figures(board) == figures(THEN)
    assert (board["corpus_version"], board["nixbench_versions"]) == ("1.0", ["0.1.0"])
    # It recorded no starter's points, so progress is known only at the ends of the scale.
    assert [(row["score"], row["progress"]) for row in board["rows"]] == [(200, 1), (100, None), (None, None)]


def test_its_records_are_read_whole_and_fit_today_s_schemas(bench):
    runs = list(read_runs(bench.results))
    assert len(runs) == 7
    for run in runs:
        for result in run.tasks:
            stored = json.loads(Path(result.result_dir, "result.json").read_text())
            jsonschema.validate(stored, schema_of("result"))
            assert [result.outcome, result.score, result.criteria] == [
                stored[k] for k in ("outcome", "score", "criteria")
            ]
    assert bench.cli("site", "site", "--json").json["skipped"] == []
    assert len(list((bench.root / "site/trials").glob("*/*.html"))) == 10


def test_its_trees_get_the_same_verdicts_today(bench):
    regraded = bench.cli("regrade", "--all", "--json").json
    assert (regraded["changed"], regraded["left_stale"]) == ([], [])
    assert sum(len(run["tasks"]) for run in regraded["runs"]) == 9
    today, old = bench.cli("report", "--json").json["boards"]
    assert figures(today) == figures(old) == figures(THEN)
    assert [row["progress"] for row in today["rows"]] == [1, 0.5, None]


def test_its_task_folders_validate_as_they_did(bench):
    def verdicts(report):
        return [
            (
                task["id"],
                task["problems"],
                task["gaps"],
                [(a["name"], a["score"], a["criteria"]) for a in task["answers"]],
            )
            for task in report["tasks"]
        ]

    assert verdicts(bench.cli("validate", "--json").json) == verdicts(
        json.loads((PROJECT / "validate.json").read_text())
    )


def test_its_corpus_version_keeps_its_digest():
    released = "378eac0edf64ecef631b499e7675b4099b23a980f7485a3516176045e4ef1354"
    assert load_corpus(shipped("tasks")).releases["0.3.0"] == released
