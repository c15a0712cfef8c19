"""The harness's peak memory over a study of 1,000 real trials, and one of 10,000."""

import sys

from support import bench, measure, within

TASKS = 20


def peak(trials):
    with bench() as place:
        for number in range(TASKS):
            place.task(f"task-{number}")
        argv = place.argv(
            "run-all", "--agent-cmd", "echo 42 > answer.nix", "--trials", trials // TASKS, "--jobs", 2
        )
        cost = measure(argv)
    print(f"{trials:,} trials: {cost.peak_mb:.1f} MB, {cost.seconds:.0f} s", flush=True)
    return cost.peak_mb


if __name__ == "__main__":
    few, many = peak(1000), peak(10_000)
    sys.exit(not within("memory for ten times the trials", many / few, 1.1, " times"))
