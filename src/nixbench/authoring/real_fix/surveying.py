"""Evaluate the two commits of a fix, in the evaluator's sandbox."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from nixbench.authoring.real_fix.findings import Findings, Observed, Survey, compare
from nixbench.corpus.answers import Answer, load_answers
from nixbench.errors import HostError, InputError
from nixbench.sandbox.scratch import scratch_folder
from nixbench.text import Say
from nixbench.trial.answer_tree import lay_out_answer
from nixbench.trial.evaluator import evaluator_job, scores_beside
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.source_store import adjust_locks
from nixbench.trial.workshop import WORKSPACE, Workshop

SCRIPT = "tests/survey.py"
SECONDS = 1800


def survey_fix(
    workshop: Workshop, prepared: PreparedTask, entry: str, roots: Sequence[str], say: Say
) -> tuple[Findings, float]:
    """Also gives the seconds that the fixed commit took. `entry` is the file from which the outputs come."""
    if damage := workshop.damage(prepared):
        raise InputError(damage)
    answers = load_answers(prepared.task)
    say("Evaluating the broken commit")
    broken, _ = _survey(workshop, prepared, answers.starter, roots)
    say("Evaluating the fixed commit, as it is and with a harmless edit")
    fixed, seconds = _survey(workshop, prepared, answers.reference, roots)
    file = next(
        path for tree in ("reference", "starter") if (path := prepared.task.part(tree) / entry).exists()
    )
    touched, _ = _survey(
        workshop, prepared, replace(answers.reference, edits={entry: file.read_bytes() + b"\n"}), roots
    )
    return compare(broken, fixed, touched), seconds


def _survey(
    workshop: Workshop, prepared: PreparedTask, answer: Answer, roots: Sequence[str]
) -> tuple[Survey, float]:
    with scratch_folder(workshop.scratch) as folder:
        lay_out_answer(prepared.task, answer, prepared.sources, tree := folder / WORKSPACE.name)
        adjust_locks(tree, prepared.sources)
        job = evaluator_job(workshop, prepared, tree, folder / "log")
        argv = [
            "python3",
            "-IS",
            f"{job.env['NIXBENCH_TASK_DIR']}/{SCRIPT}",
            job.env["NIXBENCH_WORKDIR"],
            *roots,
        ]
        ended = workshop.sandbox.run(replace(job, argv=argv, timeout_seconds=SECONDS))
        if ended.breach or ended.timed_out:
            limit = job.limits.describe(ended.breach) if ended.breach else f"the time limit of {SECONDS} s"
            raise InputError(f"evaluating every output broke {limit}; name those that matter with --output")
        if ended.returncode:
            said = job.log.read_text(errors="replace").strip()[-600:]
            raise HostError(f"the outputs can't be listed: {said}; run `nixbench doctor`")
        found = (scores_beside(tree).source / "score.json").read_bytes()
        return msgspec.json.decode(found, type=dict[str, Observed]), ended.seconds
