"""Check: run a task's evaluator on a frozen tree, and say what its answer means."""

import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from nixbench.corpus.answers import Answer
from nixbench.corpus.task import Task
from nixbench.results.records import ErrorKind, Execution, Outcome
from nixbench.sandbox.job import TOO_BUSY, Exit, Limits, Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.answer_tree import lay_out_answer
from nixbench.trial.baseline import ensure_baseline
from nixbench.trial.evaluator import evaluator_job, scores_beside
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.rigged import run_evaluator
from nixbench.trial.score import Score, read_score
from nixbench.trial.source_store import adjust_locks
from nixbench.trial.workshop import WORKSPACE, Workshop

NOT_RUN = Execution(command="", returncode=None, duration_seconds=0, timed_out=False)


class Stopped(Exception):
    """The trial was interrupted, and has no result."""


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    reason: str
    score: Score = Score()  # noqa: RUF009
    limit: str | None = None
    process: Execution = NOT_RUN
    error_kind: ErrorKind = "evaluator"
    """Where the outcome is an error."""
    doubt: str | None = None
    """What the machine did that may have spoilt it."""
    ran_out_of_time: bool = False
    """The evaluator did, or a program that it started."""


def process_record(command: str, ended: Exit) -> Execution:
    if ended.stopped:
        raise Stopped
    seconds = round(ended.seconds, 4)
    return Execution(
        command=command,
        returncode=ended.returncode,
        duration_seconds=seconds,
        timed_out=ended.timed_out,
    )


def check(
    workshop: Workshop,
    prepared: PreparedTask,
    tree: Path,
    log: Path,
    limits: Limits,
    stop: Stop,
    first: str | None = None,
) -> Verdict:
    """The evaluator may change `tree`, and writes its score into a new folder beside it.

    With `first` the kit judges that criterion first, if it is one, and stops at the first required one that is unmet.
    """
    task = prepared.task
    if damage := workshop.damage(prepared):
        return Verdict("error", damage, doubt=damage)
    if not ensure_baseline(workshop, prepared, log, stop):
        if stop.is_set():
            raise Stopped
        return Verdict("error", "the evaluator is broken: it gave no baseline of the starter")
    adjust_locks(tree, prepared.sources)
    job = evaluator_job(workshop, prepared, tree, log)
    more = {} if first is None else {"NIXBENCH_JUDGE_FIRST": first}
    job = replace(job, env={**job.env, **more}, limits=limits, stop=stop)
    ended = run_evaluator(workshop, prepared, job)
    verdict = _meaning(task, tree, ended, limits, process_record(shlex.join(job.argv), ended))
    # A judge's own time limits go by the wall's clock.
    cut_short = isinstance(verdict.score.detail, dict) and verdict.score.detail.get("timed_out") is True
    doubt = ended.disturbance or (TOO_BUSY if cut_short and ended.held_up else None)
    return replace(verdict, doubt=doubt, ran_out_of_time=ended.timed_out or cut_short)


def _meaning(task: Task, tree: Path, ended: Exit, limits: Limits, process: Execution) -> Verdict:
    if ended.breach:
        return Verdict(
            "fail", f"grading broke {limits.describe(ended.breach)}", limit=ended.breach, process=process
        )
    if ended.timed_out:
        reason = f"grading broke the evaluator's time limit of {task.timeout_seconds} s"
        return Verdict("fail", reason, limit="evaluator-time", process=process)
    if ended.returncode not in (0, 1):
        return Verdict("error", f"the evaluator is broken: it exited {ended.returncode}", process=process)
    scores_beside(tree).source.chmod(0o755)
    score = read_score(scores_beside(tree).source / "score.json", task, accepted=ended.returncode == 0)
    outcome: Outcome = "pass" if ended.returncode == 0 and score.valid else "fail"
    return Verdict(outcome, _reason(outcome, score), score, process=process)


def _reason(outcome: Outcome, score: Score) -> str:
    if isinstance(score.detail, dict) and not score.valid:
        return f"the score file is invalid: {score.detail['error']}"
    if outcome == "pass":
        return "every required criterion holds" if score.criteria else "the evaluator accepted it"
    unmet = [name for name, holds in score.criteria.items() if not holds and name not in score.unjudged]
    kinds = {"unmet": unmet, "unjudged": score.unjudged}
    said = "; ".join(f"{kind}: {', '.join(names)}" for kind, names in kinds.items() if names)
    return said or "the evaluator rejected it"


def check_answer(
    workshop: Workshop, prepared: PreparedTask, answer: Answer, stop: Stop, *, stop_early: bool = False
) -> tuple[Verdict, str]:
    """Grade one of a task's own answers, recording nothing. Also gives the evaluator's log."""
    with workshop.room_for(prepared), scratch_folder(workshop.scratch) as folder:
        tree = folder / WORKSPACE.name
        lay_out_answer(prepared.task, answer, prepared.sources, tree)
        first = (answer.fails or "") if stop_early else None
        verdict = check(workshop, prepared, tree, folder / "check.log", Limits(), stop, first)
        return verdict, (folder / "check.log").read_text(errors="replace")
