"""Episodes, in real sandboxes."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from nixbench.api import Episode, InputError, Limits, load_tasks
from tests.support.bench import CHECKOUT, SOLVE, Bench, Sleeper, wait_until


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("episodes") / "my work")
    bench.task()
    (task,) = load_tasks(bench.tasks)
    # While one is open, the others share its workshop.
    with Episode(task):
        yield task


def test_the_example_rewards_only_the_policy_that_solves():
    said = subprocess.check_output([sys.executable, CHECKOUT / "examples/tool_loop.py"], text=True)
    assert [line.split(", ", 1)[1] for line in said.splitlines()] == [
        "fail, reward 0.00",
        "pass, reward 1.00",
    ]


def test_commands_give_their_code_and_both_streams_and_share_files_and_the_store(task):
    with Episode(task) as episode:
        done = episode.run("cat; printf 'caf\\xe9' >/dev/stderr; yes | head -1; exit 3", stdin="é\n")
        assert (done.code, done.stdout, done.stderr) == (3, "é\ny\n", "caf\ufffd")
        path = episode.run("cd /tmp && echo 42 >note && nix-store --add note").stdout.strip()
        assert (
            episode.run(f"cp {path} answer.nix && cat /tmp/note $NIXBENCH_PROMPT").stdout
            == f"42\n{episode.prompt}"
        )
        odd = {"": 0, "-x": 127, "a\0b": 126, "#" * 2**17: 126, "#" * (2**17 - 1): 0}
        assert [episode.run(command).code for command in odd] == list(odd.values())
        grade = episode.grade()
        assert (grade.passed, grade.progress, b"+42" in grade.patch) == (True, 1, True)
        assert episode.run("test -e /tmp/note || echo 41 >answer.nix").code == 0
        assert episode.grade().outcome == "fail"


def test_an_episode_sees_neither_answers_nor_another_episode_and_cannot_change_nixpkgs(task):
    with Episode(task) as one, Episode(task) as other:
        one.run("echo left | tee note /tmp/note ~/note; nix-store --add note")
        assert other.run("cat note /tmp/note ~/note /nix/store/*-note").stdout == ""
        assert other.run(f"cat '{task.path}/reference/answer.nix'").code == 1
        assert "Read-only" in other.run("touch $(nix-instantiate --find-file nixpkgs)/note").stderr
        assert other.run("tail -n +3 /proc/net/dev | cut -d: -f1").stdout.split() == ["lo"]


def test_a_background_process_goes_on_printing_and_ends_with_the_episode(task):
    sleeper = Sleeper()
    with Episode(task) as episode:
        background = (
            f"(until test -e go; do sleep 0.01; done; seq 100000 && touch done; exec {sleeper}) & echo now"
        )
        assert episode.run(background).stdout == "now\n"
        assert episode.run("touch go; until test -e done; do sleep 0.01; done", timeout_seconds=30).code == 0
        wait_until(sleeper.running)
    assert not sleeper.running()


def test_a_command_that_runs_out_of_time_is_killed_and_the_last_ends_the_episode(task):
    sleeper = Sleeper()
    with Episode(task, timeout_seconds=1) as episode:
        done = episode.run(f"{SOLVE}; echo begun; {sleeper}; true", timeout_seconds=0.2)
        assert (done.code, done.timed_out, done.stdout, episode.ended) == (124, True, "begun\n", None)
        wait_until(lambda: not sleeper.running())
        assert "has used its 1 s" in episode.run(str(sleeper)).stderr
        assert (episode.run("echo more").stdout, episode.seconds_left) == ("", 0)
        assert episode.grade().outcome == "timeout"


@pytest.mark.parametrize(
    ("limits", "command", "said"),
    [
        (Limits(memory_mib=64), "head -c 80000000 /dev/zero >/tmp/big; sleep 30", "memory limit"),
        (Limits(processes=20), "for n in $(seq 25); do sleep 30 & done; wait", "20 processes"),
        (Limits(worktree_files=5), "touch 1 2 3 4 5 6", "5 files"),
    ],
)
def test_a_broken_limit_fails_a_right_answer(task, limits, command, said):
    with Episode(task, limits=limits) as episode:
        episode.run(f"{SOLVE}; {command}")
        grade = episode.grade()
        assert (grade.outcome, grade.progress, said in grade.reason) == ("fail", 0, True)


def test_a_flood_is_cut_and_a_policy_that_kills_its_sandbox_keeps_its_worktree(task):
    with Episode(task, limits=Limits(log_mib=1)) as episode:
        flood = episode.run("echo first; head -c 9000000 /dev/zero; echo last").stdout
        assert (flood[:6], flood[-5:], len(flood) <= 2**20) == ("first\n", "last\n", True)
        assert episode.run(f"{SOLVE}; kill -9 $PPID; sleep 30").code == 137
        assert (episode.run("cat answer.nix").stdout, episode.ended) == ("42\n", None)


def test_many_run_at_once_and_leave_no_descriptor_open(task):
    def play(number):
        with Episode(task) as episode:
            episode.run(f"echo {number} >answer.nix")
            return episode.run("cat answer.nix").stdout, episode.grade().passed

    before = len(os.listdir("/proc/self/fd"))  # noqa: PTH208
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(38, 46))) == [(f"{n}\n", n == 42) for n in range(38, 46)]
    wait_until(lambda: len(os.listdir("/proc/self/fd")) <= before)  # noqa: PTH208


def test_misuse_names_its_fix(task):
    with pytest.raises(InputError, match="load_tasks"):
        Episode("answer")
    with pytest.raises(InputError, match="above 0"):
        Episode(task, timeout_seconds=0)
    with ExitStack() as stack:
        episode = stack.enter_context(Episode(task))
        with pytest.raises(InputError, match="open already"):
            stack.enter_context(episode)
    with pytest.raises(InputError, match="with Episode"):
        episode.run("true")
