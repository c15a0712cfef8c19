"""What grading a reference on the rig costs, with its baseline cached.

It needs what the rig needs for namespaces. A cgroup counts the time, since most of a rig's processes end unwaited for.
"""

import os
import shutil
import sys
from statistics import median

from support import own_cgroup, task_parser, within, workshop_of
from systems import grade, make_plain

from nixbench.corpus.answers import load_answers
from nixbench.corpus.corpus import load_corpus
from nixbench.corpus.task import load_task
from nixbench.files import shipped
from nixbench.rig.choice import VARIABLE
from nixbench.sandbox.job import Stop
from nixbench.trial.baseline import RIG_STORE, ensure_baseline
from tests.support.rig import TASK

LIMITS = {"nixpkgs": (90, 4), "fleet": (180, 6)}
"""CPU seconds and GB."""


def passing(workshop, prepared):
    grading, use = grade(workshop, prepared, load_answers(prepared.task).reference)
    if grading.outcome != "pass":
        sys.exit(f"{prepared.task.id}: the reference doesn't pass: {grading.reason} {grading.notes}")
    return use


def cost(task, kernel, spent, arguments):
    """CPU seconds and peak GB."""
    os.environ[VARIABLE] = kernel
    with workshop_of(arguments) as workshop:
        prepared = workshop.prepare(task)
        ensure_baseline(workshop, prepared, workshop.scratch / "log", Stop())
        # Less this process's own time, which is mostly the sampling of memory.
        before = spent() - sum(os.times()[:2])
        use = passing(workshop, prepared)
        seconds = spent() - sum(os.times()[:2]) - before
    print(f"{task.id}, {kernel}: {seconds:.1f} CPU s, {use.peak_gb:.2f} GB", flush=True)
    return seconds, use.peak_gb


def plain_cost(task, arguments):
    """The evaluation alone, of candidate and baseline. The rig still runs, or the judge would stop early."""
    os.environ[VARIABLE] = "namespaces"
    with workshop_of(arguments) as kit, workshop_of(arguments) as plain:
        ours, theirs = kit.prepare(task), make_plain(plain).prepare(task)
        ensure_baseline(kit, ours, kit.scratch / "log", Stop())
        shutil.copyfile(ours.view / RIG_STORE, theirs.view / RIG_STORE)
        (theirs.view / "baseline.json").touch()
        seconds = passing(plain, theirs).evaluation_seconds
    print(f"{task.id}, evaluated the plain way: {seconds:.1f} CPU s", flush=True)
    return seconds


def main():
    parser = task_parser(__doc__)
    parser.add_argument("--small", action="store_true", help="the tests' small task, which needs no sources")
    parser.add_argument("--plain", action="store_true", help="also evaluate each task as systems.py does")
    parser.add_argument("--user-mode", action="store_true", help="also grade under User-Mode Linux")
    arguments, corpus = parser.parse_args(), load_corpus(shipped("tasks"))
    usual = [task for task in corpus.tasks if task.suite == arguments.suite and (task.rig or task.repository)]
    tasks = [load_task(TASK)] if arguments.small else list(map(corpus.find, arguments.tasks)) or usual
    fast, slow, plain = {}, {}, {}
    with own_cgroup() as spent:
        for task in tasks:
            fast[task.id] = cost(task, "namespaces", spent, arguments)
            if arguments.user_mode and task.rig and not task.needs_namespaces:
                slow[task.id] = cost(task, "user-mode-linux", spent, arguments)[0] / fast[task.id][0]
            if arguments.plain:
                plain[task.id] = plain_cost(task, arguments)
    seconds, peaks = zip(*fast.values(), strict=True)
    print(f"The median grading takes {median(seconds):.1f} CPU s")
    if slow:
        print(f"User-Mode Linux takes a median of {median(slow.values()):.1f} times as long")
    most_seconds, most_gb = LIMITS.get(tasks[0].suite, LIMITS["nixpkgs"])
    met = [within("the slowest grading", max(seconds), most_seconds, " CPU s")]
    met.append(within("the largest", max(peaks), most_gb, " GB"))
    if plain:
        met.append(within("the median, beside the plain way's", median(seconds) / median(plain.values()), 1))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
