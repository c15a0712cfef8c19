"""A sweep of ten waiting agents, beside the same trials as one agent's study."""

import shutil
import sys
from statistics import median

from support import bench, measure, within

from tests.support.sweeping import sweep_file

AGENTS, TASKS, JOBS, PAIRS = 10, 4, 10, 3
COMMAND = "sleep 2; echo 42 > answer.nix"


def main():
    with bench() as place:
        for number in range(TASKS):
            place.task(f"task-{number}")
        file = sweep_file(place, {"agent-cmd": COMMAND, "model": [f"scripted-{n}" for n in range(AGENTS)]})
        commands = (("sweep", file), ("run-all", "--agent-cmd", COMMAND, "--trials", AGENTS))

        def seconds(command):
            cost = measure(place.argv(*command, "--jobs", JOBS))
            if len(place.finished()) != AGENTS * TASKS:
                sys.exit(f"{command[0]} made {len(place.finished())} trials")
            shutil.rmtree(place.results)
            return cost.seconds

        pairs = [list(map(seconds, commands)) for _ in range(PAIRS)]
    swept, single = map(median, zip(*pairs, strict=True))
    print(f"{AGENTS * TASKS} trials: a sweep {swept:.1f} s, one study {single:.1f} s")
    return within("the sweep, in the study's time", swept / single, 1.2)


if __name__ == "__main__":
    sys.exit(not main())
