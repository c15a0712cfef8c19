"""The Python API."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from nixbench.api import AgentOptions, Grader, InputError, lay_out, load_tasks, read_runs, run_study
from tests.support.bench import CHECKOUT, EVALUATE, SOLVE
from tests.support.locked import with_own_cache


def test_the_example_fails_its_first_turn_and_passes_its_second():
    done = subprocess.run(
        [sys.executable, CHECKOUT / "examples/episode.py"], capture_output=True, text=True, check=True
    )
    turns = [line.split(": ")[1] for line in done.stdout.splitlines() if ", turn " in line]
    assert (turns[0].split(",")[0], turns[1]) == ("fail", "pass, reward 1.00")


def test_threads_share_a_grader_which_leaves_the_folders_alone(bench):
    bench.task(check=EVALUATE)
    (task,) = load_tasks(bench.tasks)
    trees = [lay_out(task, bench.root / str(number)) for number in range(40, 44)]
    for tree in trees:
        script = f"nix eval --expr '{tree.path.name} + 0' >answer.nix"
        subprocess.run(["sh", "-c", script], cwd=tree.path, env={**os.environ, **tree.env}, check=True)
    with Grader() as grader, ThreadPoolExecutor(4) as pool:
        grades = list(pool.map(lambda tree: grader.grade(task, tree.path), trees))
    assert [(grade.passed, grade.score) for grade in grades] == [
        (False, 0),
        (False, 0),
        (True, 100),
        (False, 0),
    ]
    assert [grade.progress for grade in grades] == [0, 0, 1, 0]
    assert b"+42" in grades[2].patch
    assert trees[0].prompt.read_text() == task.prompt
    assert not bench.results.exists()


def test_no_worktree_finds_what_another_left_in_its_store_or_its_nixpkgs(bench, monkeypatch):
    monkeypatch.setenv("NIXBENCH_CACHE", str(with_own_cache(bench).cache))
    bench.task()
    (task,) = load_tasks(bench.tasks)
    one, other = (lay_out(task, bench.root / name) for name in ("one", "other"))

    def shell(tree, script):
        argv = ["sh", "-c", f"nixpkgs=$(nix-instantiate --find-file nixpkgs); {script}; true"]
        return subprocess.check_output(argv, cwd=tree.path, env={**os.environ, **tree.env}, text=True)

    shell(one, 'echo left >note; nix-store --add note; cp note "$nixpkgs"; cat note >>"$nixpkgs/default.nix"')
    look = 'cat "$NIX_STORE_DIR"/*-note "$nixpkgs/note" "$nixpkgs/default.nix" | grep -cx left'
    assert [shell(tree, look) for tree in (one, other)] == ["3\n", "0\n"]
    shutil.rmtree(one.path)
    lay_out(task, one.path)
    assert [Path(tree.env["NIX_CONF_DIR"]).exists() for tree in (one, other)] == [False, True]


def test_a_study_from_python_shares_a_row_with_one_from_the_command_line(bench, capfd):
    bench.task("one")
    bench.run(SOLVE, "--model", "m", "--agent-timeout-seconds", 20, "--env", "MODE=x")
    bench.task("two")
    agent = AgentOptions(agent_cmd=SOLVE, model="m", agent_timeout_seconds=20, env=["MODE=x"])
    study = run_study(agent, load_tasks(bench.tasks), results_dir=bench.results, missing=True)
    assert (study.complete, [(r.task_id, r.passed) for r in study.runs[0].tasks]) == (True, [("two", True)])
    assert capfd.readouterr() == ("", "")
    (board,) = bench.cli("report", "--json").json["boards"]
    assert (board["task_count"], [row["runs"] for row in board["rows"]]) == (2, [1])
    with pytest.raises(InputError, match="looks like a secret"):
        run_study(AgentOptions(agent_cmd=SOLVE, env=["MY_KEY=hidden"]), load_tasks(bench.tasks))


def test_misuse_names_its_fix(bench):
    bench.task()
    (task,) = load_tasks(bench.tasks)
    with pytest.raises(InputError, match="with Grader"):
        Grader().grade(task, bench.root)
    with Grader() as grader, pytest.raises(InputError, match="no such folder"):
        grader.grade(task, bench.root / "absent")
    with pytest.raises(InputError, match="not empty"):
        lay_out(task, bench.root)
    with pytest.raises(InputError, match="no such folder"):
        read_runs(bench.results)


def test_runs_are_read_with_their_trials_even_after_a_move(bench):
    bench.task()
    bench.run(SOLVE, "--trials", 2)
    moved = bench.results.rename(bench.root / "moved")
    runs = list(read_runs(moved))
    assert [(run.complete, run.tasks[0].outcome) for run in runs] == [(True, "pass")] * 2
    assert runs[0].tasks[0].diff_path.startswith(str(moved))
    (moved / runs[0].run_id / "summary.json").write_text("{")
    with pytest.raises(InputError, match=r"summary\.json"):
        read_runs(moved)
