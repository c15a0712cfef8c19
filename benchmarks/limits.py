"""How long it takes to refuse input that is past a limit of docs/limits.md. Huge files are sparse."""

import resource
import sys

from support import bench, within

from nixbench.files import cache_dir
from tests.support.bench import write

HUGE = 8 * 2**30


def huge(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.truncate(HUGE)
    return path


def prompt(place):
    huge(place.task() / "prompt.md")
    return ["list"], "larger than 4 MiB"


def defaults(place):
    return ["list", "--config", huge(place.root / "big.toml")], "larger than 4 MiB"


def notes(place):
    return ["site", "site", "--notes", huge(place.root / "notes.md")], "larger than 4 MiB"


def showcase(place):
    return [
        "showcase",
        "validate",
        "--data",
        huge(place.root / "data/cases.json").parent,
    ], "larger than 4 MiB"


def number(place):
    return ["run-all", "--trials", "9" * 10], "up to 9 digits"


def score(place):
    place.task(check='truncate -s 200M "$NIXBENCH_SCORE_FILE"\n')
    return ["run-all", "--solution", "reference"], "larger than 1,000,000 bytes"


def source(place):
    place.env["NIXBENCH_CACHE"] = str(place.root / "cache")
    (place.root / "cache").mkdir()
    (place.root / "cache/toolchain").symlink_to(cache_dir() / "toolchain")
    return ["setup", "--source", f"nixpkgs={huge(place.root / 'tree/file').parent}"], "more than 4 GiB"


def agents(place):
    write(
        place.root,
        {"votes.csv": "left,right,winner\n" + "".join(f"a{n},b{n},left\n" for n in range(100_000))},
    )
    return ["arena", "rank", "votes.csv"], "more than 5,000 agents"


def cell(place):
    write(place.root, {"votes.csv": f"left,right,winner\na,{'b' * (2**26 + 1)},left\n"})
    return ["arena", "rank", "votes.csv"], "field larger than"


def spent():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def cost(case):
    with bench() as place:
        arguments, words = case(place)
        before = spent()
        done = place.cli(*arguments)
    if not done.code or words not in done.out + done.err:
        sys.exit(f"{case.__name__}: not refused with {words!r}: {done}")
    return spent() - before


def main():
    cases = (prompt, defaults, notes, showcase, number, score, source, agents, cell)
    return not all([within(case.__name__, cost(case), 3, " CPU s") for case in cases])  # noqa: C419


if __name__ == "__main__":
    sys.exit(main())
