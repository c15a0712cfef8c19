"""Kill a study at 100 seeded random moments, resuming it each time; and, as root, fill its disk 100 times."""

import os
import sys
import tempfile
from pathlib import Path

from support import within

from tests.support.disturbed import Disturbed, killed, starved

TIMES, TRIALS = 100, 25


def main():
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        calm, fine = Disturbed(root / "calm", TRIALS).finish(), True
        for disturb in (killed, starved) if os.geteuid() == 0 else (killed,):
            studies = list(disturb(root / disturb.__name__, TIMES, TRIALS))
            print(f"{disturb.__name__} {TIMES} times, over {len(studies)} studies of {len(calm)} trials")
            fine &= within("studies unlike the undisturbed one", sum(study != calm for study in studies), 0)
    return fine


if __name__ == "__main__":
    sys.exit(not main())
