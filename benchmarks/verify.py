"""`verify` beside `regrade`, in CPU time, on one run of every core task. The patches are the tasks' references."""

import shutil
import sys

from support import bench, measure, within

from nixbench.api import load_tasks

ROUNDS = 2


def main():
    with bench() as place:
        for task in load_tasks(suite="core"):
            shutil.copytree(task.path, place.tasks / task.id, symlinks=True)
        place.cli("corpus", "id", "--set-version", "1")
        study_id = place.cli("run-all", "--json", "--solution", "reference").json["study_id"]
        sent = shutil.copytree(place.results, place.root / "sent")
        commands = [("regrade", study_id), ("verify", sent, "--accept-matches")]
        rounds = [
            [measure(place.argv(*each, "--jobs", 1)).cpu_seconds for each in commands] for _ in range(ROUNDS)
        ]
    regrade, verify = map(min, zip(*rounds, strict=True))
    print(f"regrade {regrade:.1f} CPU s, verify {verify:.1f} CPU s")
    return within("verify, in regrades", verify / regrade, 1.2)


if __name__ == "__main__":
    sys.exit(not main())
