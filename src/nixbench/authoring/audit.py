"""Mutate each reference, and list the mutants that its evaluator still passes."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import msgspec

from nixbench.authoring.memory import Grading, Memory
from nixbench.authoring.mutants import Mutant, mutants
from nixbench.corpus.answers import Answer, load_answers
from nixbench.corpus.task import Task
from nixbench.corpus.trees import lay_over, read_files
from nixbench.sandbox.job import Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.study.pool import work_through
from nixbench.trial.check import check_answer
from nixbench.trial.workshop import Workshop

MOST_EQUIVALENT = 0.1


class Survivor(msgspec.Struct, frozen=True, kw_only=True):
    task_id: str
    id: str
    operator: str
    path: str
    line: int
    description: str


class TaskAudit(msgspec.Struct, kw_only=True):
    id: str
    mutants: int = 0
    killed: int = 0
    equivalent: int = 0
    survivors: int = 0


class AuditReport(msgspec.Struct, frozen=True, kw_only=True):
    ok: bool
    mutants: int
    killed: int
    equivalent: int
    survivors: list[Survivor]
    problems: list[str]
    tasks: list[TaskAudit]


@dataclass(frozen=True, kw_only=True)
class Audit:
    sample: int | None = None
    """How many mutants of each task to try; None for all."""
    seed: int = 0
    use_cache: bool = True
    jobs: int = 1
    on_progress: Callable[[int, int], None] = lambda done, total: None


def audit(workshop: Workshop, tasks: Sequence[Task], how: Audit) -> AuditReport:
    answers = {task.id: load_answers(task) for task in tasks}
    every = {task.id: _mutants(workshop, task, answers[task.id].reference) for task in tasks}
    # None stands for the reference itself: an evaluator that rejects everything kills every mutant.
    queue = [(task, mutant) for task in tasks for mutant in (None, *_sample(every[task.id], task, how))]
    gradings: dict[tuple[str, str | None], Grading] = {}
    memory, stop = Memory(workshop, "audit"), Stop()

    def grade(item: tuple[Task, Mutant | None]) -> None:
        task, mutant = item
        prepared = workshop.prepare(task)
        answer = replace(answers[task.id].reference, edits={mutant.path: mutant.content} if mutant else {})
        grading = memory.recall(prepared, answer) if how.use_cache else None
        if grading is None:
            verdict, _ = check_answer(workshop, prepared, answer, stop, stop_early=True)
            grading = Grading.of(verdict)
            # A limit may have been broken only because the machine was busy.
            memory.keep(prepared, answer, None if verdict.outcome == "error" or verdict.limit else grading)
        gradings[task.id, mutant.id if mutant else None] = grading
        how.on_progress(len(gradings), len(queue))

    work_through(queue, grade, how.jobs, stop)
    counts = {task.id: TaskAudit(id=task.id) for task in tasks}
    survivors, problems = [], []
    for task, mutant in queue:
        grading, count = gradings[task.id, mutant.id if mutant else None], counts[task.id]
        recorded = answers[task.id].equivalent
        if mutant is None:
            if grading.outcome != "pass":
                problems.append(
                    f"{task.id}: the reference doesn't pass ({grading.reason}); run `nixbench validate`"
                )
            stale = set(recorded) - {known.id for known in every[task.id]}
            problems += [
                f"{task.id}: there is no mutant {name}; remove it from answers.toml" for name in sorted(stale)
            ]
            continue
        count.mutants += 1
        if grading.outcome == "error":
            problems.append(f"{task.id}: on mutant {mutant.id} {grading.reason}")
        elif grading.outcome != "pass":
            count.killed += 1
            if mutant.id in recorded:
                problems.append(f"{task.id}: mutant {mutant.id} is recorded as equivalent, yet is rejected")
        elif mutant.id in recorded:
            count.equivalent += 1
        else:
            count.survivors += 1
            survivors.append(_survivor(task, mutant))
    total, killed, equivalent = (
        sum(getattr(c, key) for c in counts.values()) for key in ("mutants", "killed", "equivalent")
    )
    if how.sample is None and equivalent > MOST_EQUIVALENT * total:
        problems.append(f"{equivalent} of {total} mutants are recorded as equivalent; at most 10% may be")
    return AuditReport(
        ok=not (survivors or problems),
        mutants=total,
        killed=killed,
        equivalent=equivalent,
        survivors=survivors,
        problems=problems,
        tasks=list(counts.values()),
    )


def _mutants(workshop: Workshop, task: Task, reference: Answer) -> list[Mutant]:
    with scratch_folder(workshop.scratch) as tree:
        lay_over(task.starter, tree)
        reference.apply(tree)
        return mutants(read_files(task.starter), read_files(tree))


def _sample(every: list[Mutant], task: Task, how: Audit) -> list[Mutant]:
    if how.sample is None or how.sample >= len(every):
        return every
    return random.Random(f"{how.seed} {task.id}").sample(every, how.sample)


def _survivor(task: Task, mutant: Mutant) -> Survivor:
    return Survivor(
        task_id=task.id,
        id=mutant.id,
        operator=mutant.operator,
        path=mutant.path,
        line=mutant.line,
        description=mutant.description,
    )
