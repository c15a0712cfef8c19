"""The recorded cost is the scripted server's bill, however a study is disturbed."""

import csv
import json
import signal

import pytest

from nixbench.results.spending import Charge, read_spending, write_charge
from tests.support.asking import RATES, asking
from tests.support.bench import Sleeper, wait_until
from tests.support.model_server import Fault, ModelServer


def row(bench):
    return bench.cli("report", "--json").json["boards"][0]["rows"][0]


def study_summary(bench):
    return json.loads((bench.results / "studies" / bench.study_id() / "summary.json").read_text())


def test_the_limit_holds_and_all_is_recorded_over_interruptions_and_kills(bench):
    bench.task()
    sleeper = Sleeper()
    with ModelServer() as server:
        words = (*asking(bench, server, requests=4, then=str(sleeper)), "--max-cost", 5)
        for number in (signal.SIGINT, signal.SIGKILL):
            harness = bench.start(*words)
            wait_until(sleeper.running)
            harness.send_signal(number)
            harness.wait(60)
            wait_until(lambda: not sleeper.running())
            assert row(bench)["spent_usd"] == server.billed_usd(**RATES)
            words = ("resume", bench.study_id(), "--json")
        done = bench.cli(*words)
    assert (done.code, done.result["error_kind"], server.billed_usd(**RATES)) == (3, "budget", 4.5)
    for record in (done.json["runs"][0], study_summary(bench), row(bench)):
        assert (record["spent_usd"], record["spent_is_lower_bound"]) == (4.5, False)


def test_a_request_that_is_under_way_at_a_kill_counts_at_its_ceiling(bench):
    bench.task()
    with ModelServer(faults=[Fault("silent", times=1, after=1)]) as server:
        harness = bench.start(*asking(bench, server, requests=2), "--max-cost", 2.2)
        wait_until(lambda: len(server.requests) == 2)
        harness.kill()
        harness.wait()
        done = bench.cli("resume", bench.study_id(), "--json")
    assert (done.result["error_kind"], len(server.requests)) == ("budget", 2)
    assert (done.json["runs"][0]["spent_usd"], done.json["runs"][0]["spent_is_lower_bound"]) == (0.5, True)


def test_set_aside_attempts_count_once_with_a_regrade_and_without_a_journal(bench):
    bench.task()
    with ModelServer(faults=[Fault(503, times=1, after=1)]) as server:
        done = bench.cli(*asking(bench, server, requests=2), "--trials", 2)
    assert study_summary(bench)["spent_usd"] == server.billed_usd(**RATES) == 2.5
    assert bench.cli("regrade", done.json["study_id"], "--json").json["runs"][0]["spent_usd"] is None
    assert (row(bench)["spent_usd"], row(bench)["usage"]["cost_usd"]) == (2.5, 1.25)
    # As earlier releases stored it.
    for journal in list(bench.results.glob("*/spending.jsonl")):
        summary = json.loads(journal.with_name("summary.json").read_text())
        del summary["spending"]
        journal.with_name("summary.json").write_text(json.dumps(summary))
        journal.unlink()
    assert (row(bench)["spent_usd"], row(bench)["usage"]["cost_usd"]) == (2.5, 1.25)


def test_a_cost_that_lacks_a_replys_usage_is_shown_as_a_lower_bound(bench):
    bench.task()
    with ModelServer(faults=[Fault("altered", after=1, turn={"usage": {}})]) as server:
        done = bench.cli(*(word for word in asking(bench, server, requests=5) if word != "--json"))
    assert "Cost: at least $0.5000." in done.out
    assert bench.cli("report", "--format", "markdown").out.count("at least \\$0.50") == 3
    (line,) = csv.DictReader(bench.cli("report", "--format", "csv").out.splitlines())
    assert (line["cost_usd"], line["usage_is_lower_bound"]) == ("0.5", "True")
    (result,) = bench.finished()
    assert json.loads(result.read_text())["usage"]["lower_bound"]
    assert "total_cost_usd" not in result.with_name("trajectory.json").read_text()
    bench.cli("site", bench.root / "site")
    pages = [
        path.read_text() for path in (bench.root / "site").rglob("*.html") if "$0.50" in path.read_text()
    ]
    assert len(pages) >= 3
    assert all("≥\N{NO-BREAK SPACE}$0.50" in page or "lower bound" in page for page in pages)


def test_a_line_that_was_cut_short_spoils_no_other(tmp_path):
    for name in "ab":
        write_charge(tmp_path, "task", 1, Charge(id=name, cost_usd=0.1, at_most_usd=0.1, lower_bound=False))
        with (tmp_path / "spending.jsonl").open("ab") as journal:
            journal.write(b'\n{"task_id":"ta')
    assert read_spending(tmp_path)["task"].cost_usd == pytest.approx(0.2)
