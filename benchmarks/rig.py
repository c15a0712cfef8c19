"""What grading on the rig costs: each shipped task's reference, and the tests' small task on both kernels.

Usage: rig.py [--small | TASK...]

It needs what the rig needs for namespaces. A cgroup counts the time, since most of a rig's processes end unwaited for.
"""

import os
import sys
from contextlib import contextmanager
from statistics import median

from support import within
from systems import grade

from nixbench.corpus.answers import load_answers
from nixbench.corpus.corpus import load_corpus
from nixbench.corpus.task import load_task
from nixbench.files import shipped
from nixbench.rig.choice import VARIABLE
from nixbench.rig.privileges import cgroup_parent
from nixbench.sandbox.job import Stop
from nixbench.trial.baseline import ensure_baseline
from nixbench.trial.workshop import WorkshopSettings, open_workshop
from tests.support.rig import TASK


@contextmanager
def own_cgroup():
    (cgroup := cgroup_parent() / f"nixbench-benchmark-{os.getpid()}").mkdir()
    (cgroup / "cgroup.procs").write_text("0")
    try:
        yield lambda: int((cgroup / "cpu.stat").read_text().split()[1]) / 1e6
    finally:
        (cgroup.parent / "cgroup.procs").write_text("0")
        cgroup.rmdir()


def cost(task, kernel, spent):
    """CPU seconds and peak GB of grading the reference, with the baseline taken."""
    os.environ[VARIABLE] = kernel
    with open_workshop(WorkshopSettings()) as workshop:
        prepared = workshop.prepare(task)
        ensure_baseline(workshop, prepared, workshop.scratch / "log", Stop())
        # Less this process's own time, which is mostly the sampling of memory.
        before = spent() - sum(os.times()[:2])
        grading, use = grade(workshop, prepared, load_answers(task).reference)
        seconds = spent() - sum(os.times()[:2]) - before
    if grading.outcome != "pass":
        sys.exit(f"{task.id}: the reference doesn't pass under {kernel}: {grading.reason} {grading.notes}")
    print(f"{task.id}, {kernel}: {seconds:.1f} CPU s, {use.peak_gb:.2f} GB", flush=True)
    return seconds, use.peak_gb


def main():
    corpus, named = load_corpus(shipped("tasks")), [word for word in sys.argv[1:] if word != "--small"]
    tasks = list(map(corpus.find, named)) or [task for task in corpus.tasks if task.rig]
    with own_cgroup() as spent:
        if not named:
            fast, slow = (
                cost(load_task(TASK), kernel, spent) for kernel in ("namespaces", "user-mode-linux")
            )
            print(f"User-Mode Linux takes {slow[0] / fast[0]:.0f} times as long")
        if "--small" in sys.argv:
            return True
        seconds, peaks = zip(*(cost(task, "namespaces", spent) for task in tasks), strict=True)
    print(f"The median grading takes {median(seconds):.1f} CPU s")
    return all(
        [
            within("the slowest grading", max(seconds), 90, " CPU s"),
            within("the largest", max(peaks), 4, " GB"),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
