"""Disturb studies at 100 seeded random moments in each of three ways, and hold them against undisturbed ones.

Usage: faults.py [killed] [starved] [shaken]     (by default all; `starved` needs root)
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from support import within

from tests.support.disturbed import Disturbed, killed, starved
from tests.support.shaken import shaken

TIMES, TRIALS = 100, 25


def cut_short(root, disturb):
    """By SIGKILL or a full disk, with a `resume` after each."""
    calm = Disturbed(root / f"calm-{disturb.__name__}", TRIALS).finish()
    studies = list(disturb(root / disturb.__name__, TIMES, TRIALS))
    print(f"{disturb.__name__} {TIMES} times, over {len(studies)} studies of {len(calm)} trials")
    return within("studies unlike the undisturbed one", sum(study != calm for study in studies), 0)


def shaken_up(root):
    """By load, suspension and a flaky provider."""
    ((calm, _, _),) = shaken(root, 0, TRIALS, Counter())
    studies = list(shaken(root, TIMES, TRIALS, kinds := Counter()))
    print(f"shaken by {dict(kinds)}, over {len(studies)} studies of {len(calm)} trials")
    print(
        "recorded and billed:", ", ".join(f"${spent:.2f} and ${billed:.2f}" for _, spent, billed in studies)
    )
    unlike = within("studies unlike the undisturbed one", sum(found != calm for found, _, _ in studies), 0)
    off = sum(abs(spent - billed) > 1e-9 for _, spent, billed in studies)
    return within("studies whose recorded cost is not the server's bill", off, 0) and unlike


def main():
    ways = {
        "killed": lambda root: cut_short(root, killed),
        "starved": lambda root: cut_short(root, starved),
        "shaken": shaken_up,
    }
    chosen = sys.argv[1:] or [name for name in ways if name != "starved" or os.geteuid() == 0]
    with tempfile.TemporaryDirectory() as folder:
        held = [ways[name](Path(folder)) for name in chosen]
    return all(held)


if __name__ == "__main__":
    sys.exit(not main())
