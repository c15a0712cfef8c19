"""64 waiting agents at once, beside one; and `report` beside reading the summaries, at two sizes."""

import json
import shutil
import sys
import time
from statistics import median

from support import bench, measure, within

from tests.support.stored_runs import store_run

READ = "import glob, json, sys\nfor path in glob.glob(sys.argv[1] + '/*/summary.json'): json.load(open(path))"
TASKS, AGENTS = 40, 25


def waiting():
    with bench() as place:
        place.task()
        command = ("run-all", "--agent-cmd", "sleep 10; echo 42 > answer.nix", "--jobs", 64, "--trials")
        one, many = (measure(place.argv(*command, count)).seconds for count in (1, 64))
    print(f"one agent {one:.1f} s, 64 agents {many:.1f} s")
    return within("64 agents, in one agent's time", many / one, 1.5)


def reporting(trials):
    """The first `report` on a folder opens every trial's file, and later ones look at their sizes and times."""
    with bench() as place:
        for agent in range(AGENTS):
            outcomes = "".join("Pf"[(task * 7 + agent * task) % AGENTS > agent] for task in range(TASKS))
            run = store_run(place.tmp, f"agent-{agent}", outcomes)
            summary = json.loads((run / "summary.json").read_text())
            for number in range(trials // TASKS // AGENTS):
                folder = place.results / f"20260101T000000Z-{agent:04x}{number:04x}"
                shutil.copytree(run, folder, copy_function=shutil.copyfile)
                (folder / "summary.json").write_text(json.dumps(summary | {"run_id": folder.name}, indent=2))
        time.sleep(2)
        first = measure(place.argv("report")).seconds
        pairs = [
            (measure([sys.executable, "-c", READ, place.results]), measure(place.argv("report")))
            for _ in range(5)
        ]
    read, report = (median(cost.seconds for cost in side) for side in zip(*pairs, strict=True))
    print(
        f"{trials:,} trials: reading {read:.2f} s, report {report:.2f} s ({first:.2f} s at first), "
        f"{pairs[0][1].peak_mb:.0f} MB"
    )
    return read, report, pairs[0][1].peak_mb


def main():
    (_, small, _), (read, large, memory) = reporting(10_000), reporting(100_000)
    checks = [
        within("report, in readings", large / read, 2),
        within("its memory", memory, 500, " MB"),
        within("ten times the trials, in time", large / small, 10),
        waiting(),
    ]
    return all(checks)


if __name__ == "__main__":
    sys.exit(not main())
