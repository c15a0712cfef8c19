"""Only the step that broke is tried again."""

import json
import shutil
import signal

import pytest

from tests.support.bench import COMPARE, CRITERIA, SOLVE, Sleeper, wait_until


def row(bench):
    (only,) = bench.cli("report", "--json").json["boards"][0]["rows"]
    return only


@pytest.mark.parametrize("giving_up", ["exit 1", "exit 127", "no-such-program"])
def test_a_command_that_gives_up_has_failed(bench, giving_up):
    for name in "abc":
        bench.task(name)
    done = bench.run(f'if test "$NIXBENCH_TASK_ID" = b; then {SOLVE}; else {giving_up}; fi', "--retries", 2)
    assert [(r["outcome"], r["attempt"]) for r in done.results] == [("fail", 1), ("pass", 1), ("fail", 1)]
    assert bench.cli("resume", done.json["study_id"], "--json").results == done.results
    assert (row(bench)["pass_at_1"], row(bench)["set_aside"]) == (1 / 3, 0)


def test_a_study_in_which_the_command_never_did_anything_is_not_ranked(bench):
    bench.task("a")
    bench.task("b")
    command = (f'[ "$WORKS_KEY" = "$NIXBENCH_TASK_ID" ] || exit 1; {SOLVE}', "--env", "WORKS_KEY")
    done = bench.run(*command, WORKS_KEY="")
    assert (done.code, "is not ranked" in done.err, row(bench)["rank"]) == (3, True, None)
    assert bench.cli("regrade", "--all", "--json").json["runs"] == []
    assert bench.cli("resume", done.json["study_id"], WORKS_KEY="a").code == 1
    assert (row(bench)["pass_at_1"], row(bench)["set_aside"]) == (0.5, 2)
    bench.task("c")
    assert bench.run(*command, "--missing", WORKS_KEY="").code == 1
    assert (row(bench)["tasks"], row(bench)["pass_at_1"]) == (3, 1 / 3)


def test_a_tree_that_breaks_its_grading_twice_has_failed(bench):
    bench.task(check=f"[ ! -e wreck ] || exit 2\n{COMPARE}", more=CRITERIA)
    result = bench.run("touch wreck", "--retries", 2).result
    assert [result[key] for key in ("outcome", "attempt", "unjudged")] == ["fail", 1, ["value", "style"]]


def test_a_build_that_locks_the_store_has_failed(bench):
    bench.kit_task()
    wreck = "chmod 0 /nix/store /nix/var/nix/db /nix/var/nix /nix/var /nix"
    nix = f'{{ pkgs, ... }}: pkgs.runCommand "greet" {{ }} "{wreck}"'
    result = bench.run(f"echo '{nix}' >default.nix", "--retries", 2).result
    assert (result["outcome"], result["attempt"]) == ("fail", 1)


def test_a_broken_evaluator_s_retries_grade_the_kept_tree_and_never_call_the_agent(bench):
    mended = bench.root / "mended"
    bench.task(check=f"[ -e '{mended}' ] || exit 2\n{COMPARE}")
    done = bench.run(f"echo $$ $(date +%N); {SOLVE}", "--retries", 2, "--isolation", "none")
    log = done.log
    assert [done.code, done.result["error_kind"], done.result["attempt"]] == [3, "evaluator", 1]
    mended.touch()
    resumed = bench.cli("resume", done.json["study_id"], "--json")
    assert (resumed.result["outcome"], resumed.log, resumed.result["agent"]) == (
        "pass",
        log,
        done.result["agent"],
    )
    assert (list(bench.results.glob("*/_attempts")), row(bench)["set_aside"]) == ([], 0)


def test_an_interrupted_grading_keeps_the_agent_s_work(bench):
    sleeper, quick = Sleeper(), bench.root / "quick"
    bench.task(check=f"[ -e '{quick}' ] || {sleeper}\n{COMPARE}")
    harness = bench.start("run-all", "--agent-cmd", f"date +%N; {SOLVE}", "--isolation", "none")
    wait_until(sleeper.running)
    harness.send_signal(signal.SIGINT)
    assert harness.wait(60) == 130
    log = bench.finished()[0].with_name("agent.log").read_text()
    quick.touch()
    resumed = bench.cli("resume", bench.study_id(), "--json")
    assert (resumed.result["outcome"], resumed.log) == ("pass", log)


@pytest.mark.parametrize("keep_plan", [True, False])
def test_deleted_runs_are_said_to_be_missing(bench, keep_plan):
    bench.task()
    for run in bench.run(SOLVE, "--trials", 3).json["runs"][1:]:
        shutil.rmtree(bench.results / run["run_id"])
    if not keep_plan:
        shutil.rmtree(bench.results / "studies")
    done = bench.cli("report")
    assert ("(2 runs missing)" in done.out, "is missing 2 runs" in done.err) == (True, True)


def test_the_later_grading_counts_though_the_clock_has_gone_back(bench):
    verdict = bench.root / "verdict"
    bench.task(check=f"exit $(cat '{verdict}')")
    verdict.write_text("1")
    study = bench.run(SOLVE, "--isolation", "none").json["study_id"]
    first = bench.cli("regrade", study, "--isolation", "none", "--json").json
    # The first regrade was made while the clock was in the year 2100.
    (bench.results / "studies" / first["study_id"]).rename(
        bench.results / "studies/21000101T000000Z-00000000"
    )
    path = bench.results / first["runs"][0]["run_id"] / "summary.json"
    path.write_text(
        json.dumps(json.loads(path.read_text()) | {"created_at": "2100-01-01T00:00:00.500+00:00"})
    )
    verdict.write_text("0")
    bench.cli("regrade", study, "--isolation", "none")
    assert row(bench)["pass_at_1"] == 1
