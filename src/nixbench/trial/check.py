"""Check: run a task's evaluator on a frozen tree, and say what its answer means."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.answers import Answer
from nixbench.corpus.trees import lay_over, make_folder, write_text
from nixbench.results.records import Outcome, Process
from nixbench.sandbox.job import Exit, Job, Limits, Mount, Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.git import PROMPT_FILE
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.score import Score, read_score
from nixbench.trial.workshop import WORKSPACE, Workshop

NOT_RUN = Process(command="", returncode=None, duration_seconds=0, timed_out=False, log_path="")


class Stopped(Exception):
    """The trial was interrupted, and has no result."""


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    reason: str
    score: Score = Score()  # noqa: RUF009
    limit: str | None = None
    process: Process = NOT_RUN


def process_record(command: str, ended: Exit) -> Process:
    if ended.stopped:
        raise Stopped
    seconds = round(ended.seconds, 4)
    return Process(
        command=command,
        returncode=ended.returncode,
        duration_seconds=seconds,
        timed_out=ended.timed_out,
        log_path="",
    )


def check(
    workshop: Workshop, prepared: PreparedTask, tree: Path, log: Path, limits: Limits, stop: Stop
) -> Verdict:
    """`tree` is the evaluator's to use up, and the folder beside it too."""
    task, path = prepared.task, workshop.sandbox.path
    workdir = Mount(tree, WORKSPACE, writable=True)
    scores = Mount(tree.with_name("score"), Path("/score"), writable=True)
    view = Mount(prepared.view, Path("/task"))
    write_text(tree / PROMPT_FILE, task.prompt)
    make_folder(scores.source)
    around = workshop.surroundings(prepared, workdir)
    job = Job(
        argv=["/bin/sh", str(path(view) / task.evaluator), str(path(workdir))],
        workdir=workdir,
        mounts=[scores, view, workshop.kit, *around.mounts],
        env={
            **around.env,
            "NIXBENCH_TASK_DIR": str(path(view)),
            "NIXBENCH_SCORE_FILE": str(path(scores) / "score.json"),
            "NIXBENCH_KIT": str(path(workshop.kit)),
            "NIXBENCH_ISOLATION": workshop.sandbox.isolation,
            **(
                {"NIXBENCH_EVALUATOR_EXIT": str(path(workshop.kit) / "evaluator_exit.py")}
                if task.criteria
                else {}
            ),
            **({"NIXBENCH_NO_BUILD": "1"} if prepared.sources else {}),
        },
        log=log,
        timeout_seconds=task.timeout_seconds,
        limits=limits,
        stop=stop,
    )
    ended = workshop.sandbox.run(job)
    process = process_record(shlex.join(job.argv), ended)
    if ended.breach:
        return Verdict(
            "fail", f"grading broke {limits.describe(ended.breach)}", limit=ended.breach, process=process
        )
    if ended.timed_out:
        reason = f"grading broke the evaluator's time limit of {task.timeout_seconds} s"
        return Verdict("fail", reason, limit="evaluator-time", process=process)
    if ended.returncode not in (0, 1):
        return Verdict("error", f"the evaluator is broken: it exited {ended.returncode}", process=process)
    scores.source.chmod(0o755)
    score = read_score(scores.source / "score.json", task, accepted=ended.returncode == 0)
    outcome: Outcome = "pass" if ended.returncode == 0 and score.valid else "fail"
    return Verdict(outcome, _reason(outcome, score), score, process=process)


def _reason(outcome: Outcome, score: Score) -> str:
    if isinstance(score.detail, dict) and not score.valid:
        return f"the score file is invalid: {score.detail['error']}"
    if outcome == "pass":
        return "every required criterion holds" if score.criteria else "the evaluator accepted it"
    unmet = [name for name, holds in score.criteria.items() if not holds]
    return f"unmet: {', '.join(unmet)}" if unmet else "the evaluator rejected it"


def check_answer(
    workshop: Workshop, prepared: PreparedTask, answer: Answer, stop: Stop
) -> tuple[Verdict, str]:
    """Grade one of a task's own answers, recording nothing. Also gives the evaluator's log."""
    with scratch_folder(workshop.scratch) as folder:
        tree = folder / WORKSPACE.name
        lay_over(prepared.starter, tree)
        answer.apply(tree)
        verdict = check(workshop, prepared, tree, folder / "check.log", Limits(), stop)
        return verdict, (folder / "check.log").read_text(errors="replace")
