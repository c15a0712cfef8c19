"""Whether each reference on the rig passes every time, also on a loaded machine.

The first half of the rounds run two gradings for each core, and the rest one. It takes hours, so it notes each pass in
the cache and goes on from there when it is started again. A failure, or a new digest, starts that task's count anew.
"""

import sys
import threading

from support import task_parser, workshop_of

from nixbench.authoring.memory import Grading
from nixbench.corpus.answers import load_answers
from nixbench.corpus.corpus import load_corpus
from nixbench.files import cache_dir, shipped
from nixbench.sandbox.job import Stop
from nixbench.study.pool import work_through
from nixbench.trial.check import check_answer
from nixbench.trial.room import processors

ROUNDS = 20


def main():
    parser = task_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    arguments, corpus, stop = parser.parse_args(), load_corpus(shipped("tasks")), Stop()
    usual = [task for task in corpus.tasks if task.rig and task.suite == arguments.suite]
    tasks, failed = list(map(corpus.find, arguments.tasks)) or usual, set()
    noting = threading.Lock()
    (notes := cache_dir() / "steady").mkdir(exist_ok=True)
    with workshop_of(arguments) as workshop:

        def passes(task):
            note = notes / workshop.prepare(task).digest
            return int(note.read_text()) if note.exists() else 0

        def grade(task):
            if task.id in failed:
                return
            prepared = workshop.prepare(task)
            verdict, log = check_answer(workshop, prepared, load_answers(task).reference, stop)
            with noting:
                if verdict.outcome != "pass":
                    failed.add(task.id)
                    print(f"{task.id} FAILED: {verdict.reason} {Grading.of(verdict).notes}\n{log[-3000:]}")
                (notes / prepared.digest).write_text(str(0 if task.id in failed else passes(task) + 1))
                print(
                    f"{task.id}: {passes(task)} in a row ({verdict.process.duration_seconds:.0f} s)",
                    flush=True,
                )

        for load, rounds in ((2, min(ROUNDS // 2, arguments.rounds)), (1, arguments.rounds)):
            due = [task for done in range(rounds) for task in tasks if passes(task) <= done]
            work_through(due, grade, processors() * load, stop)
    print(f"{len(tasks) - len(failed)} of {len(tasks)} references passed {arguments.rounds} times in a row")
    return not failed


if __name__ == "__main__":
    sys.exit(not main())
