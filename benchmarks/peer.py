"""Start-up and the cost of a trial, beside Inspect AI, which runs its trial with no isolation.

Usage: peer.py PATH-OF-INSPECT     (`pip install inspect-ai`, in an environment of its own)
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from support import measure, within
from trial import floor, trial

NIXBENCH = Path(sys.executable).with_name("nixbench")
FEW, MANY, ROUNDS = 5, 205, 3


def inspect_trial(inspect):
    with tempfile.TemporaryDirectory() as logs:
        argv = [
            inspect,
            "eval",
            "inspect_task.py",
            "--max-samples",
            "1",
            "--display",
            "none",
            "--log-dir",
            logs,
        ]
        few, many = (
            measure([*argv, "-T", f"trials={n}"], cwd=Path(__file__).parent).seconds for n in (FEW, MANY)
        )
        # Inspect exits 0 even if no trial ran.
        for log in Path(logs).glob("*.eval"):
            header = json.loads(subprocess.check_output([inspect, "log", "dump", "--header-only", log]))
            if (
                header["status"] != "success"
                or header["results"]["scores"][0]["metrics"]["accuracy"]["value"] != 1
            ):
                sys.exit(f"Inspect's trials did not all pass: {header.get('error')}")
    return (many - few) / (MANY - FEW)


def main():
    inspect = sys.argv[1]
    commands = ([inspect, "--help"], [NIXBENCH, "--help"], [NIXBENCH, "list"])
    starts = [[measure(argv).seconds for argv in commands] for _ in range(9)]
    theirs, helping, listing = map(median, zip(*starts, strict=True))
    print(
        f"Inspect's --help {1000 * theirs:.0f} ms; --help {1000 * helping:.0f} ms; list {1000 * listing:.0f} ms"
    )
    rounds = [(floor(), trial(), inspect_trial(inspect)) for _ in range(ROUNDS)]
    bare, ours, unisolated = map(median, zip(*rounds, strict=True))
    print(
        f"floor {1000 * bare:.1f} ms; trial {1000 * ours:.1f} ms; Inspect's trial {1000 * unisolated:.1f} ms"
    )
    return all(
        [
            within("--help, as a share of Inspect's", helping / theirs, 0.1),
            within("list, as a share of Inspect's --help", listing / theirs, 0.1),
            within("a trial, in floors", ours / bare, 5),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
