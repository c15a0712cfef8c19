"""Record: a trial's result, and the evidence files that every trial has."""

from pathlib import Path

import msgspec

from nixbench.corpus.digest import problem_digest
from nixbench.corpus.task import Task
from nixbench.results.identity import SOLUTIONS
from nixbench.results.records import ErrorKind, SourceUsed, TrialResult, now
from nixbench.results.store import encode
from nixbench.sandbox.log import mask_json
from nixbench.trial.check import Verdict
from nixbench.trial.edit import Agent, Assignment, Edit, Trouble
from nixbench.trial.workshop import Workshop


def record(
    workshop: Workshop, agent: Agent, assignment: Assignment, edit: Edit, verdict: Verdict
) -> TrialResult:
    prepared = assignment.prepared
    result = msgspec.structs.replace(
        _result(prepared.task, agent, assignment.evidence, edit, verdict),
        task_digest=prepared.digest,
        problem_digest=prepared.problem_digest,
        nix_version=workshop.toolchain.nix_version,
        sources={
            name: SourceUsed(nar_hash=source.nar_hash, status="pinned" if source.pinned else "unpinned")
            for name, source in prepared.sources.items()
        },
    )
    if not edit.secrets:
        return result
    # An error's message or a refused host's name can hold a secret too.
    return msgspec.json.decode(mask_json(msgspec.json.encode(result), edit.secrets), type=TrialResult)


def result_without_trial(
    task: Task, digest: str, agent: Agent, evidence: Path, trouble: Trouble
) -> TrialResult:
    """The error that stands in for a trial of which nothing came back."""
    result = _result(task, agent, evidence, Edit(trouble=trouble), Verdict("error", trouble.reason))
    return msgspec.structs.replace(result, task_digest=digest, problem_digest=problem_digest(task))


def _result(task: Task, agent: Agent, evidence: Path, edit: Edit, verdict: Verdict) -> TrialResult:
    score = verdict.score
    for name in ("agent.log", "check.log", "diff.patch"):
        (evidence / name).touch()
    has_detail = score.valid and score.detail is not None
    (evidence / "score.json").write_bytes(encode(score.detail if has_detail else {"score": score.points}))
    error_kind: ErrorKind = edit.trouble.kind if edit.trouble else "evaluator"
    return TrialResult(
        task_id=task.id,
        name=task.name,
        category=task.category,
        difficulty=task.difficulty,
        suite=task.suite,
        fresh=task.fresh,
        task_digest="",
        problem_digest="",
        agent_id=agent.id,
        solution_mode=agent.config.harness if agent.config.harness in SOLUTIONS else "agent",
        outcome=verdict.outcome,
        reason=verdict.reason,
        passed=verdict.outcome == "pass",
        score=score.points,
        max_score=task.max_score,
        score_valid=score.valid,
        score_detail=score.detail,
        criteria=score.criteria,
        limit=verdict.limit,
        error_kind=error_kind if verdict.outcome == "error" else None,
        retry_after_seconds=edit.trouble.retry_after_seconds if edit.trouble else None,
        dropped=edit.dropped,
        isolation=agent.config.isolation,
        nix_version="",
        usage=edit.usage,
        wire=edit.wire,
        created_at=now(),
        agent=edit.process,
        check=verdict.process,
    )
