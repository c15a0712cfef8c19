"""No number says more than the data."""

import csv
import io
import json
import shutil

import pytest
from scipy import stats

from nixbench.report.boards import make_boards
from nixbench.report.grouping import group
from nixbench.report.load import load_results
from nixbench.results.records import RigUsed, SourceUsed
from nixbench.results.usage import Usage
from tests.support.bench import write
from tests.support.stored_runs import planned, store_run


def boards(folder):
    return make_boards(group(load_results(folder).runs))


def test_a_row_has_every_figure(bench):
    for outcomes in ("PPPf", "PPft", "Pfff"):
        store_run(bench.results, "a", outcomes)
    (row,) = bench.cli("report", "--json").json["boards"][0]["rows"]
    assert [row[key] for key in ("runs", "pass_at_1", "score", "max_score", "agent_seconds")] == [
        3,
        0.5,
        200,
        400,
        8,
    ]
    assert [row[key] for key in ("completed", "passed", "failed", "timeouts")] == [12, 6, 6, 1]
    assert row["pass_at_k"] == pytest.approx({"1": 0.5, "2": 2 / 3, "3": 0.75})
    assert row["pass_hat_k"] == pytest.approx({"1": 0.5, "2": 1 / 3, "3": 0.25})
    assert (row["usage"]["input_tokens"], row["usage"]["cost_usd"], row["usage"]["cache_write_tokens"]) == (
        4000,
        1,
        None,
    )
    assert {name: part["pass_at_1"] for name, part in row["by"]["area"].items()} == pytest.approx(
        {"flakes": 2 / 3, "modules": 1 / 3}
    )
    assert (row["by"]["fresh"]["fresh"]["tasks"], set(row["by"])) == (
        1,
        {"area", "difficulty", "suite", "fresh"},
    )
    assert row["ci95"][0] < 0.5 < row["ci95"][1]


def test_repeating_a_run_fakes_no_certainty(bench):
    store_run(bench.results, "once", "PPPPPPffff")
    for _ in range(9):
        store_run(bench.results, "often", "PPPPPPffff")
    for outcomes in ("PPPPPPffff", "PPPPPfffff", "PPPPPPPfff"):
        store_run(bench.results, "varied", outcomes)
    rows = {row.agent_id: row for row in boards(bench.results)[0].rows}
    assert rows["once"].ci95 == rows["often"].ci95
    assert rows["once"].run_ci95 is None
    assert rows["varied"].run_ci95 == pytest.approx(
        stats.t.interval(0.95, 2, 0.6, stats.sem([0.6, 0.5, 0.7]))
    )


def test_ranks_are_ranges_and_incomplete_runs_have_none(bench):
    for name, outcomes in {
        "top": "P" * 20,
        "near": "P" * 19 + "f",
        "low": "f" * 20,
        "cut": "P" + "-" * 19,
    }.items():
        store_run(bench.results, name, outcomes)
    assert [(row.agent_id, row.rank) for row in boards(bench.results)[0].rows] == [
        ("top", (1, 2)),
        ("near", (1, 2)),
        ("low", (3, 3)),
        ("cut", None),
    ]


def test_an_unknown_cost_is_never_zero(bench):
    store_run(bench.results, "a", "PP")
    store_run(bench.results, "a", "PP", trial={"usage": Usage()})
    assert boards(bench.results)[0].rows[0].usage == Usage()


def test_other_tasks_get_another_board_and_other_configurations_another_row(bench):
    store_run(bench.results, "a", "Pf", tasks=planned(2) | {"task-01": planned(2, "old")["task-01"]})
    store_run(bench.results, "a", "Pf")
    store_run(bench.results, "a", "Pf", timeout_seconds=300)
    store_run(bench.results, "a", "PP", timeout_seconds=900, network="enabled")
    first, second = boards(bench.results)
    assert "1 with another digest (task-01)" in second.reason
    longer, usual = first.rows
    assert (longer.runs, usual.runs, longer.marks) == (1, 2, ["open network"])
    assert "timeout_seconds 900" in longer.notes[0]
    assert bench.cli("compare", longer.row_id, usual.row_id, "--json").json["difference"] == 0.5
    assert "several configurations" in bench.cli("compare", "a", usual.row_id).err
    (narrowed,) = bench.cli("report", "--json", "--task", "task-00").json["boards"]
    assert sorted(row["runs"] for row in narrowed["rows"]) == [1, 3]


def test_unpinned_and_scripted_runs_are_marked(bench):
    sources = {"nixpkgs": SourceUsed(nar_hash="sha256-x", status="unpinned")}
    store_run(bench.results, "a", "P", scripted=True, trial={"sources": sources})
    printed = bench.cli("report").out
    assert "a (scripted, unpinned)" in printed
    assert "1 calibrating" in printed
    assert bench.cli("compare", "a", "a", "--json").json["a"]["marks"] == ["scripted", "unpinned"]
    rig = RigUsed(programs="0" * 64, status="unpinned", date="20270101T000000Z", kernel="namespaces")
    store_run(bench.results, "b", "P", trial={"rig": rig})
    assert "b (unpinned)" in bench.cli("report").out


def test_copied_folders_merge_and_a_run_counts_once(bench):
    whole = store_run(bench.results / "machine-a/results", "a", "PP")
    store_run(bench.results / "machine-b", "a", "Pf")
    earlier = shutil.copytree(whole, bench.results / "an earlier copy")
    shutil.rmtree(earlier / "task-01")
    summary = json.loads((earlier / "summary.json").read_text())
    (earlier / "summary.json").write_text(json.dumps(summary | {"complete": False, "tasks": []}))
    (row,) = boards(bench.results)[0].rows
    assert (row.runs, row.pass_at_1, row.incomplete) == (2, 0.75, [])


@pytest.mark.parametrize("damage", ["", '{"run_id": ', "[]", "\xff\0", '{"schema_version": 99}', None])
def test_a_damaged_summary_is_named_and_skipped(bench, damage):
    store_run(bench.results, "good", "P")
    path = store_run(bench.results, "bad", "P") / "summary.json"
    path.unlink() if damage is None else path.write_bytes(damage.encode("latin-1"))
    results = load_results(bench.results)
    assert [run.metadata.agent_id for run in results.runs] == ["good"]
    assert [problem.partition(": ")[0] for problem in results.problems] == [str(path)]


def test_a_damaged_result_is_named(bench):
    path = store_run(bench.results, "a", "PP") / "task-01/result.json"
    path.write_text(path.read_text().replace('"pass"', '"fail"'))
    assert "differs from its run's summary" in load_results(bench.results).problems[0]
    path.write_text("{")
    assert str(path) in bench.cli("report").err
    shutil.rmtree(path.parent)
    assert "has no folder for task-01" in load_results(bench.results).problems[0]


def test_results_of_the_public_harness_load_on_a_board_of_their_own(bench):
    store_run(bench.results, "a", "Pf")
    process = {
        "command": "codex exec",
        "returncode": 0,
        "duration_seconds": 3,
        "timed_out": False,
        "log_path": "x",
    }
    tasks = [
        {
            "task_id": name,
            "category": "flakes",
            "passed": passed,
            "score": 100 * passed,
            "max_score": 100,
            "agent": process,
            "check": process,
        }
        for name, passed in (("task-00", True), ("task-01", False))
    ]
    summary = {
        "run_id": "20260625T072711Z-e484ea0f",
        "metadata": {"model": "m", "effort": "high"},
        "tasks": tasks,
    }
    write(
        bench.results,
        {f"{summary['run_id']}/summary.json": json.dumps(summary), "studies/s/summary.json": "{}"},
    )
    own, public = boards(bench.results)
    assert (len(own.rows), public.rows[0].pass_at_1, public.rows[0].agent_seconds) == (1, 0.5, 6)
    assert "public NixBench" in public.reason


def test_labels_stay_text_in_a_spreadsheet_and_in_markdown(bench):
    store_run(bench.results, "a", "Pf", label='=HYPERLINK("x")', effort="@a|<b>\n[c](d)")
    (line,) = csv.DictReader(io.StringIO(bench.cli("report", "--format", "csv").out))
    assert (line["label"], line["effort"][:2], line["pass_at_1"]) == ('\'=HYPERLINK("x")', "'@", "0.5")
    assert r"| @a\|&lt;b&gt; \[c\](d) |" in bench.cli("report", "--format", "markdown").out
    by_area = csv.DictReader(io.StringIO(bench.cli("report", "--format", "csv", "--by", "area").out))
    assert [(line["area"], line["pass_at_1"]) for line in by_area] == [("flakes", "1.0"), ("modules", "0.0")]


def test_a_redacted_report_names_no_task(bench):
    store_run(bench.results, "a", "Pf")
    store_run(bench.results, "a", "Pff")
    printed = bench.cli("report", "--json", "--redact")
    assert printed.json["boards"][1]["rows"][0]["pass_at_1"] == 0.5
    assert not [word for word in ("task-0", "Task 0", "flakes") if word in printed.out]


def test_compare_pairs_by_task(bench):
    for name, outcomes in {"a": "P" * 16 + "f" * 4, "b": "P" * 6 + "f" * 14, "c": "P" * 14 + "f" * 6}.items():
        store_run(bench.results, name, outcomes)
    found = bench.cli("compare", "a", "b", "--json").json
    assert (found["difference"], found["p_value"], found["verdict"]) == (
        0.5,
        pytest.approx(2 / 2**10),
        "better",
    )
    assert found["ci95"][0] > 0
    assert bench.cli("compare", "b", "a", "--json").json["verdict"] == "worse"
    close = bench.cli("compare", "a", "c").out
    for words in ("can't tell a from c", "smallest difference", "task-14", "task-15"):
        assert words in close


def test_compare_refuses_agents_that_did_other_tasks(bench):
    store_run(bench.results, "a", "PP")
    store_run(bench.results, "b", "PP", tasks=planned(2, "other"))
    done = bench.cli("compare", "a", "b")
    assert (done.code, "share no board" in done.err) == (2, True)
