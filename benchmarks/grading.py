"""Grading a core task, beside a bare `nix eval`; and `validate` on one core and on two."""

import sys
from statistics import median

from support import bench, measure, within

from nixbench.files import shipped
from nixbench.toolchain import find_toolchain


def main():
    bare = [
        find_toolchain().nix,
        "--extra-experimental-features",
        "nix-command",
        "eval",
        "--store",
        "dummy://",
    ]
    start = median(measure([*bare, "--expr", "1"]).seconds for _ in range(50))
    with bench() as place:
        place.tasks = shipped("tasks")
        done = place.cli("run-all", "--json", "--suite", "core", "--solution", "reference", "--jobs", 1)
        gradings = [result["check"]["duration_seconds"] for result in done.results]
        validate = ("validate", "--suite", "core", "--solution", "reference", "--no-cache", "--jobs")
        one, two = (measure(place.argv(*validate, jobs)).seconds for jobs in (1, 2))
    print(
        f"nix eval {1000 * start:.0f} ms; grading: median {1000 * median(gradings):.0f} ms, most {max(gradings):.2f} s"
    )
    print(f"validate: {one:.1f} s with one job, {two:.1f} s with two: {one / two:.2f} times as fast")
    return within("the median grading, in bare starts", median(gradings) / start, 20)


if __name__ == "__main__":
    sys.exit(not main())
