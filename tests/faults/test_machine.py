"""The machine is never the agent's fault."""

import json
import os
import signal
import time

import pytest

from tests.support.bench import COMPARE, SOLVE, Sleeper, wait_until
from tests.support.disturbed import ONE_PROCESSOR, burn, busy, small_disk


def outcomes(bench):
    return [
        (r["outcome"], r["error_kind"]) for r in (json.loads(path.read_text()) for path in bench.finished())
    ]


def test_gradings_that_crowd_one_processor_all_pass(bench):
    bench.task(check=f"{burn(0.4)}\n{COMPARE}", timeout_seconds=1)
    done = bench.cli(
        "run-all", "--json", "--solution", "reference", "--trials", 6, "--jobs", 6, before=ONE_PROCESSOR
    )
    assert [result["outcome"] for result in done.results] == ["pass"] * 6


def test_another_program_s_load_takes_no_time_from_agent_or_evaluator(bench):
    bench.task(check=f"{burn(0.4)}\n{COMPARE}", timeout_seconds=1)
    words = ("run-all", "--json", "--agent-cmd", f"{burn(0.4)}; {SOLVE}", "--agent-timeout-seconds", 1)
    with busy(4):
        result = bench.cli(*words, before=ONE_PROCESSOR).result
    assert (result["outcome"], result["attempt"]) == ("pass", 1)


def test_a_job_that_crowds_itself_gains_no_time(bench):
    bench.task()
    command = "for _ in 1 2 3 4; do while :; do :; done & done; wait"
    words = ("run-all", "--json", "--agent-cmd", command, "--agent-timeout-seconds", 1)
    assert bench.cli(*words, before=ONE_PROCESSOR).result["outcome"] == "timeout"


@pytest.mark.parametrize(
    ("phase", "outcome"), [("grading", ("pass", None)), ("working", ("error", "machine"))]
)
def test_a_suspended_harness_fails_nobody(bench, phase, outcome):
    sleeper = Sleeper(0.5)
    bench.task(check=f"{sleeper if phase == 'grading' else ''}\n{COMPARE}", timeout_seconds=2)
    command = f"{sleeper if phase == 'working' else ':'}; {SOLVE}"
    harness = bench.start("run-all", "--agent-cmd", command, "--agent-timeout-seconds", 2, "--retries", 0)
    wait_until(sleeper.running)
    harness.send_signal(signal.SIGSTOP)
    time.sleep(3)
    harness.send_signal(signal.SIGCONT)
    harness.wait(60)
    assert outcomes(bench) == [outcome]


@pytest.fixture
def small_scratch(bench):
    if os.geteuid():
        pytest.skip("mounting a small disk needs root")
    with small_disk(bench.tmp):
        yield


def test_a_neighbour_s_full_disk_costs_a_right_agent_nothing(bench, small_scratch):
    bench.task()
    sleeper = Sleeper(0.8)
    harness = bench.start("run-all", "--agent-cmd", f"{sleeper}; echo 42 >new && mv new answer.nix")
    wait_until(sleeper.running)
    room = os.statvfs(bench.tmp)
    (bench.tmp / "filler").write_bytes(bytes(room.f_bavail * room.f_bsize))
    time.sleep(2)
    (bench.tmp / "filler").unlink()
    assert (harness.wait(60), outcomes(bench)) == (0, [("pass", None)])


def test_an_agent_that_fills_the_disk_itself_gets_no_second_try(bench, small_scratch):
    bench.task()
    result = bench.run("cat /dev/zero >big; sleep 0.6; rm big; echo 1 >answer.nix", "--retries", 2).result
    assert (result["outcome"], result["attempt"]) == ("fail", 1)


def test_a_file_that_is_deleted_and_open_counts_towards_the_worktree(bench):
    bench.task()
    command = "exec 3>hidden; rm hidden; head -c 8000000 /dev/zero >&3; sleep 30"
    assert bench.run(command, "--max-worktree-mib", 1).result["limit"] == "worktree-size"
