"""The harness's own cost for a trial, beside two bare bubblewrap starts; and its memory under a flood of output."""

import sys
from statistics import median

from support import bare_bubblewrap, bench, measure, within

FEW, MANY, ROUNDS = 5, 55, 5


def floor():
    bare = bare_bubblewrap()
    return 2 * median(measure(bare).seconds for _ in range(50))


def trial():
    """What one more trial costs, with an agent and an evaluator that do next to nothing."""
    with bench() as place:
        place.task(check="read answer < answer.nix; [ $answer = 42 ]")
        few, many = (
            measure(place.argv("run-all", "--agent-cmd", "echo 42 > answer.nix", "--trials", count)).seconds
            for count in (FEW, MANY)
        )
    return (many - few) / (MANY - FEW)


def main():
    floors, trials = zip(*((floor(), trial()) for _ in range(ROUNDS)), strict=True)
    print(f"floor {1000 * median(floors):.1f} ms, trial {1000 * median(trials):.1f} ms")
    with bench() as place:
        place.task()
        flood = measure(
            place.argv("run-all", "--agent-cmd", "head -c 2000000000 /dev/zero; echo 42 > answer.nix")
        )
    ratio = within("a trial, in floors", median(trials) / median(floors), 5)
    return within("memory while the agent prints 2 GB", flood.peak_mb, 150, " MB") and ratio


if __name__ == "__main__":
    sys.exit(not main())
