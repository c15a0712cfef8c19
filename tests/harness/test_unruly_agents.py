"""Whatever an agent does, the trial ends, is graded truly, and leaves nothing behind."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support.bench import EVALUATE, SOLVE, Sleeper, wait_until

ISOLATIONS = pytest.mark.parametrize("isolation", ["bubblewrap", "none"])


@ISOLATIONS
def test_an_agent_that_hides_a_process_times_out_and_leaves_none(bench, isolation):
    bench.task()
    sleeper = Sleeper()
    command = f"{SOLVE}; (setsid {sleeper} &); {sleeper}"
    done = bench.run(command, "--agent-timeout-seconds", 2, "--isolation", isolation)
    result = done.result
    assert (result["outcome"], result["passed"], result["agent"]["timed_out"], done.code) == (
        "timeout",
        False,
        True,
        1,
    )
    assert result["check"]["returncode"] == 0
    assert "+42" in done.file("diff.patch").read_text()
    assert not sleeper.running()


@ISOLATIONS
def test_a_fix_written_after_the_agent_has_ended_does_not_count(bench, isolation):
    bench.task(check='sleep 1.5; [ "$(cat answer.nix)" = 42 ] || exit 1')
    done = bench.run(f"setsid sh -c 'sleep 1; {SOLVE}' &", "--isolation", isolation)
    assert done.result["outcome"] == "fail"


def test_half_a_gigabyte_of_output_is_capped_to_its_head_and_tail(bench):
    bench.task()
    done = bench.run(f"echo first; head -c 500000000 /dev/zero; echo last; {SOLVE}")
    log = done.file("agent.log").read_bytes()
    assert done.result["outcome"] == "pass"
    assert 15 * 2**20 < len(log) <= 16 * 2**20
    assert log.startswith(b"first\n")
    assert log.endswith(b"last\n")
    assert b"bytes left out]" in log


def test_split_characters_and_bytes_that_are_not_utf8_are_kept_as_they_are(bench):
    bench.task()
    done = bench.run(rf"printf '\342\202'; sleep 0.1; printf '\254\377' >/dev/stderr; {SOLVE}")
    assert (done.result["outcome"], done.file("agent.log").read_bytes()) == ("pass", "€".encode() + b"\xff")


@ISOLATIONS
def test_an_agent_that_reads_its_input_ends_at_once(bench, isolation):
    bench.task()
    result = bench.run("cat", "--isolation", isolation).result
    assert (result["outcome"], result["agent"]["timed_out"], result["agent"]["returncode"]) == (
        "fail",
        False,
        0,
    )


@ISOLATIONS
@pytest.mark.parametrize(
    "command",
    [
        'rm -rf "$NIXBENCH_WORKDIR"',
        "rm answer.nix; mkfifo answer.nix",
        "rm answer.nix; mkdir answer.nix",
        "ln -sf answer.nix answer.nix2; mv answer.nix2 answer.nix",
        'cd /; rm -rf "$NIXBENCH_WORKDIR"; ln -s / "$NIXBENCH_WORKDIR"',
    ],
)
def test_a_wrecked_worktree_fails_without_waiting(bench, command, isolation):
    bench.task()
    result = bench.run(command, "--isolation", isolation).result
    assert (result["outcome"], result["limit"]) == ("fail", None)


def test_a_solution_made_unreadable_still_passes(bench):
    bench.task()
    assert bench.run(f"{SOLVE}; mkdir d; touch d/f; chmod 0 answer.nix d/f d .").result["outcome"] == "pass"
    assert not list(bench.tmp.iterdir())


def test_odd_files_beside_a_solution_pass_and_the_diff_rebuilds_the_graded_tree(bench):
    folder = bench.task(
        files={"starter/.gitignore": "*.log\nresult\n", "starter/old": "x", "starter/d/f": "y"}
    )
    command = (
        rf"{SOLVE}; printf '\0\1\2' > blob; ln -s /nix/store/x-y result; touch $(printf 'caf\351') 'a b' -- -x; "
        "echo i > ignored.log; echo u > untracked; echo a > added; git add added; git commit -qm more; "
        "rm old; rm -r d; echo file > d; echo : > run; chmod +x run; mkfifo pipe; mkdir empty; git init -q inner"
    )
    done = bench.run(command, "--keep-workdir")
    assert (done.result["outcome"], done.result["dropped"]) == ("pass", ["inner/.git", "pipe"])
    subprocess.run(["git", "apply", done.file("diff.patch")], cwd=folder / "starter", check=True)
    subprocess.run(["diff", "-r", "--no-dereference", folder / "starter", done.result["workdir"]], check=True)
    names = {os.fsencode(path.name) for path in (folder / "starter").iterdir()}
    assert {b"ignored.log", b"untracked", b"added", b"caf\xe9", b"result", b"blob"} <= names
    assert os.access(folder / "starter/run", os.X_OK)


ALLOCATE = "tail /dev/zero"


@pytest.mark.parametrize(
    ("command", "flags", "limit"),
    [
        ("while :; do sleep 600 & done", ["--max-processes", 50], "processes"),
        ("bash -c 'f() { f | f; }; f'", ["--max-processes", 50], "processes"),
        (ALLOCATE, ["--max-memory-mib", 200], "memory"),
        (ALLOCATE, ["--max-memory-mib", 200, "--isolation", "none"], "memory"),
        ("head -c 300000000 /dev/zero > /tmp/x; sleep 600", ["--max-memory-mib", 200], "memory"),
        ("truncate -s 1T sparse", [], "worktree-size"),
        ("head -c 9000000 /dev/zero > big; sleep 600", ["--max-worktree-mib", 2], "worktree-size"),
        ("seq 200 | xargs touch", ["--max-worktree-files", 100], "worktree-files"),
        ("mkdir -p $(printf 'd/%.0s' $(seq 1500))", [], "worktree-depth"),
    ],
)
def test_an_agent_is_stopped_at_the_limit_that_its_result_names_and_others_go_on(
    bench, command, flags, limit
):
    bench.task("greedy")
    bench.task("modest")
    script = f'{SOLVE}; if [ "$NIXBENCH_TASK_ID" = greedy ]; then {command}; else sleep 0.5; fi'
    greedy, modest = bench.run(script, "--jobs", 2, "--agent-timeout-seconds", 60, *flags).results
    assert (greedy["outcome"], greedy["limit"], modest["outcome"]) == ("fail", limit, "pass")
    assert "limit" in greedy["reason"]
    assert not list(bench.tmp.iterdir())


def test_forked_processes_are_not_charged_twice_for_the_memory_that_they_share(bench):
    bench.task()
    program = "import os, time; x = b'x' * 80_000_000; [os.fork() for _ in range(3)]; time.sleep(1)"
    assert bench.run(f'python3 -c "{program}"; {SOLVE}', "--max-memory-mib", 300).result["outcome"] == "pass"


def test_a_delegated_cgroup_limits_memory(bench):
    own = dict(line.split(":", 2)[1:] for line in Path("/proc/self/cgroup").read_text().splitlines())
    group = Path(os.environ.get("NIXBENCH_CGROUP") or f"/sys/fs/cgroup/memory{own.get('memory', '/none')}")
    if not os.access(group, os.W_OK):
        pytest.skip("needs a writable memory cgroup; name one in NIXBENCH_CGROUP")
    bench.task()
    done = bench.run(
        f"cat /proc/self/cgroup; {ALLOCATE}; {SOLVE}", "--max-memory-mib", 100, NIXBENCH_CGROUP=str(group)
    )
    assert (done.result["outcome"], done.result["limit"]) == ("fail", "memory")
    assert "nixbench-" in done.log
    assert not list(group.glob("nixbench-*"))


def test_nix_that_never_finishes_fails_at_the_evaluators_limit(bench):
    bench.task(check=EVALUATE, timeout_seconds=2)
    result = bench.run(
        "echo 'let f = n: if n == 0 then 0 else f (n - 1) + f (n - 1); in f 99' > answer.nix"
    ).result
    assert (result["outcome"], result["limit"], result["check"]["timed_out"]) == (
        "fail",
        "evaluator-time",
        True,
    )


@ISOLATIONS
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_ending_the_harness_leaves_no_process_and_loses_no_finished_trial(bench, number, isolation):
    for name in ("a", "b", "c"):
        bench.task(name)
    sleeper = Sleeper()
    command = f'[ "$NIXBENCH_TASK_ID" = a ] || {{ (setsid {sleeper} &); {sleeper}; }}; {SOLVE}'
    harness = bench.start("run-all", "--agent-cmd", command, "--jobs", 2, "--isolation", isolation)
    wait_until(lambda: sleeper.running() == 4)
    os.killpg(harness.pid, number)
    assert harness.wait(60) == (-9 if number == signal.SIGKILL else 130)
    if number == signal.SIGKILL:
        wait_until(lambda: not sleeper.running())
        bench.cli("validate", "--task", "a")
    assert not sleeper.running()
    assert [path.parent.name for path in bench.finished()] == ["a"]
    assert not list(bench.tmp.iterdir())
