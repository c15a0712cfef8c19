"""A tool loop over episodes: the policy asks for a command, sees what it printed, and is rewarded at the end.

Usage: python examples/tool_loop.py [TASK]

The policies here are scripts and no model. One only looks around, and the other also types in the task's reference,
which it reads outside the sandbox. Put a call to your own model in their place.
"""

import shlex
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from nixbench.api import Episode, Grade, Task, load_tasks

MOST_TURNS = 30
Messages = list[dict[str, str]]
Policy = Callable[[Messages], str | None]
"""Gives the next shell command, or None when it is done."""


def roll_out(task: Task, policy: Policy) -> tuple[Messages, Grade]:
    with Episode(task) as episode:
        messages = [{"role": "user", "content": episode.prompt}]
        for _ in range(MOST_TURNS):
            if episode.ended or (command := policy(messages)) is None:
                break
            result = episode.run(command, timeout_seconds=60)
            seen = f"{result.stdout}{result.stderr}"[-8000:]
            messages.append({"role": "assistant", "content": command})
            messages.append({"role": "tool", "content": f"exit {result.code}\n{seen}"})
        return messages, episode.grade()


def scripted(commands: list[str]) -> Policy:
    remaining = iter(commands)
    return lambda messages: next(remaining, None)


def main() -> None:
    wanted = sys.argv[1] if sys.argv[1:] else "layered-settings"
    if not (task := next((task for task in load_tasks() if task.id == wanted), None)):
        sys.exit(f"there is no task {wanted} to run here; `nixbench list` shows them")
    look, reference = ["git ls-files", "nix-instantiate --find-file nixpkgs"], task.path / "reference"
    edits = [
        f"printf %s {shlex.quote(file.read_text())} | install -D /dev/stdin {shlex.quote(str(file.relative_to(reference)))}"
        for file in reference.rglob("*")
        if file.is_file()
    ]
    policies = {"looks": scripted(look), "solves": scripted([*look, *edits])}
    with ThreadPoolExecutor() as pool:
        rollouts = pool.map(lambda policy: roll_out(task, policy), policies.values())
        for name, (messages, grade) in zip(policies, rollouts, strict=True):
            # An evaluator that broke gives no reward, which is not a reward of 0.
            reward = "none" if grade.progress is None else f"{grade.progress:.2f}"
            print(f"{name}: {len(messages) // 2} commands, {grade.outcome}, reward {reward}")


if __name__ == "__main__":
    main()
