"""Prove a task's evaluator on its own answers: right ones get full marks, wrong ones fail where they should."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import msgspec

from nixbench.authoring.changes import change_problems
from nixbench.authoring.memory import Grading, Memory
from nixbench.corpus.answers import Answer, load_answers
from nixbench.corpus.corpus import Corpus
from nixbench.corpus.task import Task
from nixbench.corpus.trees import read_files
from nixbench.errors import InputError
from nixbench.files import read_text
from nixbench.sandbox.job import Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.study.pool import work_through
from nixbench.trial.answer_tree import lay_out_answer
from nixbench.trial.check import check_answer
from nixbench.trial.workshop import Workshop


class AnswerReport(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    ok: bool
    problem: str | None
    cached: bool
    blind: bool
    outcome: str
    score: float
    criteria: dict[str, bool]
    unjudged: tuple[str, ...]
    seconds: float
    log: str | None
    """The end of the evaluator's log, where there is a problem."""


class TaskReport(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    digest: str
    ok: bool
    problems: list[str]
    gaps: list[str]
    """Evidence that the task lacks. Gaps don't fail it."""
    answers: list[AnswerReport]
    compared_on_real_trees: int = 0


@dataclass(frozen=True, kw_only=True)
class Validation:
    only: str | None = None
    """`reference` or `starter`; None for every answer."""
    use_cache: bool = True
    jobs: int = 1
    on_progress: Callable[[int, int], None] = lambda done, total: None


def validate(workshop: Workshop, corpus: Corpus, tasks: Sequence[Task], how: Validation) -> list[TaskReport]:
    answers = {task.id: [a for a in load_answers(task).all if how.only in (None, a.kind)] for task in tasks}
    queue = [(task, answer) for task in tasks for answer in answers[task.id]]
    reports: dict[tuple[str, str], AnswerReport] = {}
    memory, stop = Memory(workshop, "validate"), Stop()
    _require_patches_apply(workshop, [(t, a) for t, a in queue if not memory.recall(workshop.prepare(t), a)])

    def prove(item: tuple[Task, Answer]) -> None:
        task, answer = item
        prepared = workshop.prepare(task)
        remembered = memory.recall(prepared, answer) if how.use_cache else None
        if remembered and not _problem(task, answer, remembered):
            first, problem, log = remembered, None, ""
        else:
            remembered = None
            verdict, log = check_answer(
                workshop, prepared, answer, stop, stop_early=stops_early(task, answer)
            )
            first = second = Grading.of(verdict)
            if task.suite == "core" or answer.kind in ("reference", "starter"):
                second = Grading.of(check_answer(workshop, prepared, answer, stop)[0])
            problem = _wavering(first, second) or _problem(task, answer, first)
            memory.keep(prepared, answer, None if problem else first)
        reports[task.id, answer.label] = AnswerReport(
            name=answer.label,
            ok=problem is None,
            problem=problem,
            cached=remembered is not None,
            blind=answer.blind,
            outcome=first.outcome,
            score=first.score,
            criteria=first.criteria,
            unjudged=first.unjudged,
            seconds=first.seconds,
            log=log[-4000:] if problem else None,
        )
        how.on_progress(len(reports), len(queue))

    work_through(queue, prove, how.jobs, stop)
    changes: dict[str, list[str]] = {}

    def pair(task: Task) -> None:
        changes[task.id] = change_problems(workshop, workshop.prepare(task), stop, use_cache=how.use_cache)

    work_through([] if how.only else tasks, pair, how.jobs, stop)
    results = []
    for task in tasks:
        proved = [reports[task.id, answer.label] for answer in answers[task.id]]
        problems = [*_canary_problems(corpus, task), *(f"{a.name}: {a.problem}" for a in proved if a.problem)]
        problems += changes.get(task.id, [])
        if problems and task.suite == "core" and (lack := workshop.prepare(task).inputs.lack):
            problems.append(lack)
        gaps = [] if how.only else _gaps(task, answers[task.id], proved)
        digest = workshop.prepare(task).digest
        results.append(
            TaskReport(
                id=task.id, digest=digest, ok=not problems, problems=problems, gaps=gaps, answers=proved
            )
        )
    return results


def _require_patches_apply(workshop: Workshop, answers: Sequence[tuple[Task, Answer]]) -> None:
    """Name all that don't, before any time is spent on grading."""
    refusals = []
    for task, answer in answers:
        if answer.patch:
            try:
                with scratch_folder(workshop.scratch) as tree:
                    lay_out_answer(task, answer, workshop.prepare(task).sources, tree)
            except InputError as error:
                refusals.append(str(error))
    if refusals:
        raise InputError("\n".join(refusals))


def stops_early(task: Task, answer: Answer) -> bool:
    """Whole systems are slow, so their wrong answers are judged on the criterion that they name."""
    return task.whole_systems and answer.kind == "wrong"


def _wavering(first: Grading, second: Grading) -> str | None:
    if (first.outcome, first.score, first.criteria) == (second.outcome, second.score, second.criteria):
        return None
    return (
        f"the evaluator wavers: its verdict changed between calls, from {first.outcome} with {first.score:g} "
        f"({first.reason}) to {second.outcome} with {second.score:g} ({second.reason})"
    )


def _problem(task: Task, answer: Answer, grading: Grading) -> str | None:
    if grading.outcome == "error" or not grading.score_valid:
        return grading.reason
    if grading.unjudged:
        return f"the judge couldn't decide {', '.join(grading.unjudged)}; make it pass or reject this answer"
    if answer.should_pass:
        full = grading.outcome == "pass" and grading.score == task.max_score
        return None if full else f"should get full marks, but got {grading.score:g} ({grading.reason})"
    if grading.outcome == "pass":
        return "should be rejected, but passed"
    if answer.fails and grading.criteria.get(answer.fails, True):
        return f"should fail {answer.fails}, but was rejected for something else ({grading.reason})"
    return None


def _canary_problems(corpus: Corpus, task: Task) -> list[str]:
    if not corpus.canary:
        return []
    problems = [
        f"{name} lacks the corpus's canary; add a comment with {corpus.canary}"
        for name in ("prompt.md", task.evaluator)
        if corpus.canary not in read_text(task.path / name)
    ]
    shown = {"prompt.md": task.prompt.encode(), **read_files(task.starter)}
    problems += [
        f"the agent would see the canary in {n}"
        for n, text in shown.items()
        if corpus.canary.encode() in text
    ]
    return problems


def _gaps(task: Task, answers: list[Answer], reports: list[AnswerReport]) -> list[str]:
    if not (task.path / "answers").is_dir():
        return []
    right = sum(answer.kind == "right" and not answer.blind for answer in answers)
    wrong = [report for answer, report in zip(answers, reports, strict=True) if answer.kind == "wrong"]
    gaps = [f"only {right} of 2 other right answers"] if right < 2 else []
    gaps += [f"only {len(wrong)} of 4 wrong answers"] if len(wrong) < 4 else []
    gaps += ["fresh, but with no paired check"] if task.fresh and not load_answers(task).changes else []
    if cut_short := [answer for answer in answers if stops_early(task, answer)]:
        failed = {answer.fails or "" for answer in cut_short}
    else:
        failed = {name for report in wrong for name, holds in report.criteria.items() if not holds}
    return gaps + [
        f"no wrong answer fails {c.id}" for c in task.criteria if c.required and c.id not in failed
    ]
