"""One episode of each task through the Python API: lay it out, let a policy work, and take the reward.

Usage: python examples/episode.py [TASK...]

The policy here is a script and no model: it does nothing on its first turn, and copies the reference on its second.
Put your own agent in its place.
"""

import os
import shutil
import subprocess
import sys
import tempfile

from nixbench.api import Grader, Task, Worktree, lay_out, load_tasks


def scripted_policy(task: Task, worktree: Worktree, turn: int) -> None:
    # A real agent would read `worktree.prompt`, and run its commands like this one.
    env = {**os.environ, **worktree.env}
    subprocess.run(["nix-instantiate", "--find-file", "nixpkgs"], cwd=worktree.path, env=env, check=True)
    if turn == 2:
        shutil.copytree(task.path / "reference", worktree.path, dirs_exist_ok=True)


def main() -> None:
    wanted = sys.argv[1:] or ["layered-settings"]
    with Grader() as grader:
        for task in (task for task in load_tasks() if task.id in wanted):
            with tempfile.TemporaryDirectory() as folder:
                worktree = lay_out(task, folder)
                for turn in (1, 2):
                    scripted_policy(task, worktree, turn)
                    grade = grader.grade(task, worktree.path)
                    # An evaluator that broke gives no reward, which is not a reward of 0.
                    reward = "none" if grade.progress is None else f"{grade.progress:.2f}"
                    print(f"{task.id}, turn {turn}: {grade.outcome}, reward {reward}")


if __name__ == "__main__":
    main()
