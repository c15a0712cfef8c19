"""Hold the stand-ins to the real sources: every core answer must get the same verdicts on both."""

from collections.abc import Sequence

from msgspec.structs import replace

from nixbench.authoring.memory import Grading, Memory
from nixbench.authoring.validate import TaskReport, Validation
from nixbench.corpus.answers import Answer, load_answers
from nixbench.corpus.task import Task
from nixbench.kit.errors import NOT_BUILT
from nixbench.sandbox.job import Stop
from nixbench.study.pool import work_through
from nixbench.trial.check import check_answer
from nixbench.trial.workshop import Workshop


def check_parity(
    real: Workshop, tasks: Sequence[Task], reports: list[TaskReport], how: Validation
) -> list[TaskReport]:
    """`real` grades on the real trees. Gives the reports again, with each difference as a problem."""
    core = [task for task in tasks if task.suite == "core"]
    queue = [
        (task, answer)
        for task in core
        for answer in load_answers(task).all
        if how.only in (None, answer.kind)
    ]
    gradings: dict[tuple[str, str], Grading] = {}
    memory, stop = Memory(real, "parity"), Stop()

    def grade(item: tuple[Task, Answer]) -> None:
        task, answer = item
        prepared = real.prepare(task)
        grading = memory.recall(prepared, answer) if how.use_cache else None
        if grading is None:
            grading = Grading.of(check_answer(real, prepared, answer, stop)[0])
            memory.keep(prepared, answer, grading if grading.criteria else None)
        gradings[task.id, answer.label] = grading
        how.on_progress(len(gradings), len(queue))

    work_through(queue, grade, how.jobs, stop)
    return [_compared(report, gradings) for report in reports]


def _compared(report: TaskReport, gradings: dict[tuple[str, str], Grading]) -> TaskReport:
    problems, compared = [], 0
    for answer in report.answers:
        real = gradings.get((report.id, answer.name))
        if real and answer.criteria and not real.criteria:
            problems.append(f"{answer.name}: on the real trees {real.reason}")
        for name, holds in real.criteria.items() if real else ():
            note = next((note for note in real.notes if note.startswith(f"{name}: ")), "") if real else ""
            if note != f"{name}: {NOT_BUILT}" and name in answer.criteria:
                compared += 1
                if holds != answer.criteria[name]:
                    where = "only on the real trees" if holds else f"only on the stand-in ({note})"
                    problems.append(f"{answer.name}: {name} holds {where}")
    return replace(
        report,
        ok=report.ok and not problems,
        problems=report.problems + problems,
        compared_on_real_trees=compared,
    )
