"""Whether each reference on the rig passes every time, also on a loaded machine.

Odd rounds run one grading for each core, and even rounds two. It takes hours, so it notes each pass in the cache and
goes on from there when it is started again. A failure, or a new digest, starts that task's count anew.
"""

import sys

from support import task_parser, workshop_of

from nixbench.authoring.memory import Grading
from nixbench.corpus.answers import load_answers
from nixbench.corpus.corpus import load_corpus
from nixbench.files import cache_dir, shipped
from nixbench.sandbox.job import Stop
from nixbench.study.pool import work_through
from nixbench.trial.check import check_answer
from nixbench.trial.room import processors


def main():
    parser = task_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    arguments, corpus, stop = parser.parse_args(), load_corpus(shipped("tasks")), Stop()
    usual = [task for task in corpus.tasks if task.rig and task.suite == arguments.suite]
    tasks, failed = list(map(corpus.find, arguments.tasks)) or usual, set()
    (notes := cache_dir() / "steady").mkdir(exist_ok=True)
    with workshop_of(arguments) as workshop:

        def passes(task):
            note = notes / workshop.prepare(task).digest
            return int(note.read_text()) if note.exists() else 0

        def grade(task):
            prepared = workshop.prepare(task)
            verdict, log = check_answer(workshop, prepared, load_answers(task).reference, stop)
            (notes / prepared.digest).write_text(str(passes(task) + 1 if verdict.outcome == "pass" else 0))
            if verdict.outcome != "pass":
                failed.add(task.id)
                print(f"{task.id} FAILED: {verdict.reason} {Grading.of(verdict).notes}\n{log[-3000:]}")
            print(f"{task.id}: {passes(task)} in a row", flush=True)

        for done in range(arguments.rounds):
            due = [task for task in tasks if passes(task) == done and task.id not in failed]
            work_through(due, grade, processors() * (1 + done % 2), stop)
    print(f"{len(tasks) - len(failed)} of {len(tasks)} references passed {arguments.rounds} times in a row")
    return not failed


if __name__ == "__main__":
    sys.exit(not main())
