"""Grading the nixpkgs suite, beside the plain way: one default Nix process for each host of candidate and baseline.

It times each reference that is not graded on the rig. `--verdicts` also grades every other answer the plain way, which
takes hours the first time, and compares with what `validate` finds: every criterion, or for a wrong answer the
one that it names.
"""

import shutil
import sys
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil
from support import task_parser, within, workshop_of

from nixbench.authoring.memory import Grading, Memory
from nixbench.authoring.validate import stops_early
from nixbench.corpus.answers import load_answers
from nixbench.corpus.corpus import load_corpus
from nixbench.files import shipped
from nixbench.sandbox.job import Limits, Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.answer_tree import lay_out_answer
from nixbench.trial.baseline import BASELINE, ensure_baseline
from nixbench.trial.check import check


@dataclass
class Use:
    cpu_seconds: float = 0
    evaluation_seconds: float = 0
    """Of the Nix processes that answer probes."""
    peak_gb: float = 0


@contextmanager
def watching():
    """By sampling: the time of a process that ends with its namespace is not added to its parent's."""
    use, spent, evaluators, done = Use(), {}, set(), threading.Event()

    def sample():
        while not done.wait(0.1):
            memory = 0
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error), process.oneshot():
                    spent[process] = sum(process.cpu_times()[:2])
                    memory += (resident := process.memory_info().rss)
                    if resident > 10**8 and "repl" in process.cmdline():
                        evaluators.add(process)
            use.peak_gb = max(use.peak_gb, memory / 1e9)

    (thread := threading.Thread(target=sample)).start()
    try:
        yield use
    finally:
        done.set()
        thread.join()
        use.cpu_seconds = sum(spent.values())
        use.evaluation_seconds = sum(spent[process] for process in evaluators)


def grade(workshop, prepared, answer):
    with scratch_folder(workshop.scratch) as folder, watching() as use:
        lay_out_answer(prepared.task, answer, prepared.sources, tree := folder / "workspace")
        first = answer.fails if stops_early(prepared.task, answer) else None
        verdict = check(workshop, prepared, tree, folder / "log", Limits(memory_mib=16384), Stop(), first)
    return Grading.of(verdict), use


def make_plain(workshop):
    shutil.copyfile(Path(__file__).with_name("plain_kit.py"), workshop.kit.source / "main.py")
    (workshop.kit.source / "nix/sharing.nix").write_text("system: system\n")
    return workshop


def remembered(workshop, purpose, prepared, answer):
    """Only what `validate` has proved belongs in its memory, so that one is read and not written."""
    memory = Memory(workshop, purpose)
    if not (grading := memory.recall(prepared, answer)):
        grading = grade(workshop, prepared, answer)[0]
        if purpose != "validate":
            memory.keep(prepared, answer, grading)
    return grading.outcome, grading.criteria


def compare(kit, plain, task, *, verdicts):
    answers, ours, theirs = load_answers(task), kit.prepare(task), plain.prepare(task)
    ensure_baseline(kit, ours, kit.scratch / "log", Stop())
    fast, fast_use = grade(kit, ours, answers.reference)
    theirs.task = replace(task, timeout_seconds=900)
    # Given an empty baseline the harness prepares nothing, and the kit takes one as part of the grading.
    (theirs.view / BASELINE.name).touch()
    slow, slow_use = grade(plain, theirs, answers.reference)
    unequal = [] if fast.criteria == slow.criteria and fast.outcome == "pass" else ["reference"]
    shutil.copyfile(ours.view / BASELINE.name, theirs.view / BASELINE.name)
    others = answers.all[1:] if verdicts else ()
    unequal += [
        answer.label
        for answer in others
        if remembered(kit, "validate", ours, answer) != remembered(plain, "plain", theirs, answer)
    ]
    print(
        f"{task.id}: {fast_use.cpu_seconds:.1f} CPU s against {slow_use.cpu_seconds:.1f}; {fast.seconds:.0f} s,",
        f"{fast_use.peak_gb:.2f} GB; {1 + len(others)} answers, unequal: {unequal}",
        flush=True,
    )
    return fast_use, slow_use, fast.seconds, len(unequal)


def is_whole_system(task):
    return "kit.complete" in (task.path / "tests/observe.nix").read_text()


def share(rows):
    ours, theirs = (sum(row[side].cpu_seconds for row in rows) for side in (0, 1))
    print(f"{len(rows)} tasks: {ours:.0f} CPU s against {theirs:.0f}")
    return ours / theirs if rows else 0


def main():
    parser = task_parser(__doc__)
    parser.add_argument("--verdicts", action="store_true")
    arguments, corpus = parser.parse_args(), load_corpus(shipped("tasks"))
    usual = [task for task in corpus.tasks if task.suite == arguments.suite and not task.rig]
    tasks = list(map(corpus.find, arguments.tasks)) or usual
    with workshop_of(arguments) as kit, workshop_of(arguments) as plain:
        make_plain(plain)
        rows = [compare(kit, plain, task, verdicts=arguments.verdicts) for task in tasks]
    fast, _, seconds, unequal = zip(*rows, strict=True)
    whole = [row for task, row in zip(tasks, rows, strict=True) if is_whole_system(task)]
    return all(
        [
            within("CPU time, as a share of the plain way's", share(rows), 0.4),
            within("the same without the package sets", share(whole), 1 / 3),
            within("the slowest grading", max(seconds), 60, " s"),
            within("the largest grading", max(use.peak_gb for use in fast), 4, " GB"),
            within("answers whose verdicts differ", sum(unequal), 0),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
