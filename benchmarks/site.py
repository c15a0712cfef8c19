"""How the site's build grows, what a rebuild costs, and how heavy the front page is. The results are made up."""

import json
import random
import re
import sys

from support import bench, measure, within

from tests.support.bench import write
from tests.support.stored_runs import planned, store_run

TASKS = planned(50)
NIX = [f'  name{n} = lib.optionalString cfg.enable "value-${{toString {n}}}"; # why' for n in range(40)]
PATCH = "diff --git a/default.nix b/default.nix\n--- a/default.nix\n+++ b/default.nix\n@@ -1,30 +1,30 @@\n"
PATCH += "".join(f"{' - +'[number % 4]}{line}\n" for number, line in enumerate(NIX))
STEP = {
    "source": "agent",
    "message": "Next, the module. " * 5,
    "tool_calls": [
        {"tool_call_id": "1", "function_name": "bash", "arguments": {"command": "cat default.nix"}}
    ],
    "observation": {"results": [{"source_call_id": "1", "content": "\n".join(NIX[:10])}]},
}
EVIDENCE = {
    "diff.patch": PATCH,
    "agent.log": "a line of the log\n" * 200,
    "trajectory.json": json.dumps({"steps": [STEP] * 10}),
}


def add_run(results, agent, chance):
    outcomes = "".join("P" if chance.random() < 0.1 + agent / 125 else "f" for _ in TASKS)
    model, effort = f"made-up-model-{agent // 3}", ("low", "medium", "high")[agent % 3]
    run = store_run(
        results, f"{model}-codex-{effort}", outcomes, tasks=TASKS, harness="codex", model=model, effort=effort
    )
    for name in TASKS:
        write(run / name, EVIDENCE)


def costs(agents):
    """Of a full build with two runs for each agent and of a rebuild after one more; and the front page's bytes."""
    chance = random.Random(0)
    with bench() as place:
        for agent in [*range(agents)] * 2:
            add_run(place.results, agent, chance)
        site = place.root / "site"
        full = measure(place.argv("site", site), cwd=place.root)
        add_run(place.results, agents // 2, chance)
        again = measure(place.argv("site", site), cwd=place.root)
        loaded = set(
            re.findall(
                r'(?:<link rel="(?:icon|stylesheet)" href|src)="([^"]+)"', (site / "index.html").read_text()
            )
        )
        weight = sum((site / name).stat().st_size for name in ("index.html", *loaded))
    print(f"{agents * 2 * len(TASKS):,} trials, {agents} agents: {full}\n  rebuilt: {again}")
    return full, again, weight


def main():
    (small, _, _), (large, again, weight) = costs(10), costs(100)
    met = [
        within("CPU time for ten times the trials", large.cpu_seconds / small.cpu_seconds, 11, " times"),
        within("Peak memory", large.peak_mb, 500, " MB"),
        within("A rebuild's share of a full build's CPU time", again.cpu_seconds / large.cpu_seconds, 0.2),
        within("The front page and all that it loads, with 100 agents", weight / 1000, 300, " KB"),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
