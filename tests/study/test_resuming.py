"""Errors, retries, `resume` and `regrade`: no finished trial is lost or run twice."""

import json
import os
import signal

import pytest

from tests.support.bench import SOLVE, Sleeper, wait_until, write


def gated():
    """The agent first runs the code in GATE_KEY, which is named like a key, and so may change within a study."""
    return ["--agent-cmd", f'eval "$GATE_KEY"; {SOLVE}', "--env", "GATE_KEY", "--agent-id", "gated"]


def gate(tasks, code):
    return f"case $NIXBENCH_TASK_ID in {tasks}) {code};; esac"


def test_an_outage_is_retried_in_a_fresh_worktree_and_every_attempt_is_kept(bench):
    bench.task()
    done = bench.run("ls; touch left-over; exit 75", "--retries", 2, "--backoff-seconds", 0.01)
    assert [done.code, *(done.result[key] for key in ("outcome", "error_kind", "attempt"))] == [
        3,
        "error",
        "outage",
        3,
    ]
    earlier = [
        json.loads(path.read_text())
        for path in sorted(bench.results.glob("*/_attempts/answer/*/result.json"))
    ]
    assert [attempt["attempt"] for attempt in earlier] == [1, 2]
    assert all(os.path.isfile(attempt["agent"]["log_path"]) for attempt in earlier)  # noqa: PTH113
    assert "left-over" not in done.log


def test_one_pass_and_nine_errors_is_incomplete_until_it_is_resumed(bench):
    for number in range(10):
        bench.task(f"t{number}")
    done = bench.cli("run-all", *gated(), "--retries", 0, GATE_KEY=gate("t[1-9]", "exit 75"))
    assert (done.code, "Incomplete" in done.out, "nixbench resume" in done.err) == (3, True, True)
    (row,) = bench.cli("report", "--json").json["boards"][0]["rows"]
    assert (row["pass_at_1"], row["rank"], row["incomplete"][0]["errors"]) == (None, None, 9)
    assert "100%" not in bench.cli("report").out
    resumed = bench.cli("resume", row["incomplete"][0]["run_id"], "--json", GATE_KEY="")
    assert (resumed.code, [result["attempt"] for result in resumed.results]) == (0, [1] + [2] * 9)
    (row,) = bench.cli("report", "--json").json["boards"][0]["rows"]
    assert (row["set_aside"], row["marks"]) == (9, ["9 attempts set aside"])


def test_a_study_and_its_resume_can_both_be_killed(bench):
    sleeper, kept = Sleeper(), {}
    for name in "abc":
        bench.task(name)
    for arguments, task in (
        (lambda: ["run-all", *gated(), "--trials", 2], "b"),
        (lambda: ["resume", bench.study_id()], "c"),
    ):
        harness = bench.start(*arguments(), GATE_KEY=gate(task, sleeper))
        wait_until(sleeper.running)
        rival = bench.cli("resume", bench.study_id(), GATE_KEY="")
        assert (rival.code, "another nixbench" in rival.err) == (2, True)
        harness.send_signal(signal.SIGKILL)
        harness.wait()
        wait_until(lambda: not sleeper.running())
        kept = {path: path.read_bytes() for path in bench.finished()} | kept
    done = bench.cli("resume", bench.study_id(), "--json", GATE_KEY="")
    assert (done.code, [result["attempt"] for result in done.results], len(kept)) == (0, [1] * 6, 2)
    assert all(path.read_bytes() == content for path, content in kept.items())
    assert not [*bench.tmp.iterdir(), *bench.results.rglob("*.partial")]


def test_a_full_disk_stops_a_study_that_resume_then_finishes(bench):
    if os.geteuid():
        pytest.skip("mounting a small disk needs root")
    bench.task()
    bench.results.mkdir()
    script = (
        'mount -t tmpfs -o size=1m none "$R"; head -c 900000 /dev/zero > "$R/filler"; '
        '"$@" run-all --trials 20 --agent-cmd "$SOLVE" && exit 9; [ $? = 3 ] || exit 8; rm "$R/filler"; '
        '"$@" resume "$(ls "$R/studies")" --json'
    )
    done = bench.cli(
        before=["unshare", "--mount", "sh", "-c", script, "sh"], R=str(bench.results), SOLVE=SOLVE
    )
    assert "No space left on device; free some space" in done.err
    assert (done.code, [result["outcome"] for result in done.results]) == (0, ["pass"] * 20)


def test_resume_mends_a_damaged_summary(bench):
    bench.task()
    (run,) = bench.run(SOLVE).json["runs"]
    (bench.results / run["run_id"] / "summary.json").write_text('{"cut')
    assert bench.cli("resume", run["run_id"], "--json").json["runs"] == [run]


def test_resume_refuses_changed_tasks_and_unknown_ids(bench):
    folder = bench.task()
    study = bench.run("exit 75").json["study_id"]
    write(folder, {"tests/check.sh": "exit 0"})
    changed, unknown = bench.cli("resume", study), bench.cli("resume", study[:-1])
    assert (changed.code, "digest of answer has changed" in changed.err) == (2, True)
    assert (unknown.code, f'did you mean "{study}"' in unknown.err) == (2, True)


def test_regrade_judges_kept_trees_anew_without_calling_the_agent(bench):
    folders = {name: bench.task(name) for name in ("harsher", "same", "slow")}
    slow = gate("slow", f"{SOLVE}; sleep 600")
    first = bench.cli("run-all", *gated(), "--json", "--agent-timeout-seconds", 2, GATE_KEY=slow)
    bench.env["GATE_KEY"] = "exit 75"
    write(folders["harsher"], {"tests/check.sh": "exit 1"})
    second = bench.cli("regrade", first.json["study_id"], "--json")
    assert [result["outcome"] for result in second.results] == ["fail", "pass", "timeout"]
    assert [(c["task_id"], c["before"], c["after"]) for c in second.json["changed"]] == [
        ("harsher", "pass", "fail")
    ]
    assert second.json["runs"][0]["metadata"]["regraded_from"] == first.json["runs"][0]["run_id"]
    assert second.results[1]["agent"]["duration_seconds"] == first.results[1]["agent"]["duration_seconds"]
    assert "0 verdicts changed" in bench.cli("regrade", second.json["study_id"]).out
    assert [
        row["runs"] for board in bench.cli("report", "--json").json["boards"] for row in board["rows"]
    ] == [1, 1]


@pytest.mark.parametrize("name", ["prompt.md", "starter/new"])
def test_regrade_refuses_a_task_that_now_asks_something_else(bench, name):
    folder = bench.task()
    study = bench.run(SOLVE).json["study_id"]
    write(folder, {name: "changed"})
    done = bench.cli("regrade", study)
    assert (done.code, "prompt or starter has changed" in done.err, len(bench.finished())) == (2, True, 1)


def test_a_moved_study_resumes_from_anywhere_with_the_program_that_it_began_with(bench):
    bench.task()
    write(
        bench.root,
        {"agent.sh": f'[ "$GATE_KEY" ] || exit 75; {SOLVE}', "elsewhere/agent.sh": "touch x"},
    )
    study = bench.run("sh agent.sh", "--env", "GATE_KEY", GATE_KEY="").json["study_id"]
    bench.root /= "elsewhere"
    (bench.root / "merged").mkdir()
    bench.results.rename(bench.root / "merged/one")
    done = bench.cli("resume", study, "--results-dir", "merged", "--json", GATE_KEY="open")
    assert (done.result["outcome"], done.file("agent.log").is_file()) == ("pass", True)


def test_a_damaged_patch_or_an_edited_plan_is_refused(bench):
    bench.task()
    done = bench.run(SOLVE)
    done.file("diff.patch").write_text("")
    assert "not the patch that was recorded" in bench.cli("regrade", done.json["study_id"]).err
    plan = bench.results / "studies" / done.json["study_id"] / "plan.json"
    plan.write_text(plan.read_text().replace(SOLVE, "true", 1))
    assert "its parts disagree" in bench.cli("resume", done.json["study_id"]).err
