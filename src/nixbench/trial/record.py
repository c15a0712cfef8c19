"""Record: a trial's result, and the evidence files that every trial has."""

from dataclasses import dataclass, field

import msgspec

from nixbench.corpus.task import Task
from nixbench.results.identity import SOLUTIONS
from nixbench.results.records import Execution, Process, RigUsed, SourceUsed, TrialResult, now
from nixbench.results.store import Draft, encode, file_digest
from nixbench.sandbox.log import mask_json
from nixbench.trial.check import Verdict
from nixbench.trial.edit import Agent, Edit
from nixbench.trial.prepared import PreparedTask

MAY_HOLD_SECRETS = ("reason", "score_detail", "dropped", "wire", "agent")


@dataclass(frozen=True)
class GradedOn:
    """The task, and what a result says of the machine that graded it."""

    task: Task
    digest: str
    problem_digest: str
    nix_version: str = ""
    """Empty, like the sources, for a trial of which nothing came back."""
    sources: dict[str, SourceUsed] = field(default_factory=dict)
    rig: RigUsed | None = None

    @classmethod
    def of(cls, prepared: PreparedTask, nix_version: str) -> "GradedOn":
        sources = {
            name: SourceUsed(nar_hash=source.nar_hash, status="pinned" if source.pinned else "unpinned")
            for name, source in prepared.sources.items()
        }
        return cls(
            prepared.task, prepared.digest, prepared.problem_digest, nix_version, sources, prepared.rig
        )


def record(
    on: GradedOn, agent: Agent, draft: Draft, edit: Edit, verdict: Verdict, progress: float | None
) -> TrialResult:
    task, score, folder = on.task, verdict.score, draft.folder
    for name in ("agent.log", "check.log", "diff.patch"):
        (draft.evidence / name).touch()
    has_detail = score.valid and score.detail is not None
    (draft.evidence / "score.json").write_bytes(
        encode(score.detail if has_detail else {"score": score.points})
    )

    def logged(execution: Execution, log: str) -> Process:
        return msgspec.convert(msgspec.structs.asdict(execution) | {"log_path": str(folder / log)}, Process)

    result = TrialResult(
        task_id=task.id,
        name=task.name,
        category=task.category,
        difficulty=task.difficulty,
        suite=task.suite,
        fresh=task.fresh,
        task_digest=on.digest,
        problem_digest=on.problem_digest,
        agent_id=agent.id,
        solution_mode=agent.config.harness if agent.config.harness in SOLUTIONS else "agent",
        outcome=verdict.outcome,
        reason=verdict.reason,
        passed=verdict.outcome == "pass",
        score=score.points,
        max_score=task.max_score,
        progress=progress,
        score_valid=score.valid,
        score_detail=score.detail,
        criteria=score.criteria,
        unjudged=score.unjudged,
        limit=verdict.limit,
        error_kind=verdict.error_kind if verdict.outcome == "error" else None,
        retry_after_seconds=edit.trouble.retry_after_seconds if edit.trouble else None,
        attempt=draft.attempt,
        idle=edit.idle,
        dropped=edit.dropped,
        isolation=agent.config.isolation,
        nix_version=on.nix_version,
        sources=on.sources,
        rig=on.rig,
        usage=edit.usage,
        wire=edit.wire,
        created_at=now(),
        agent=logged(edit.process, "agent.log") if edit.process else None,
        check=logged(verdict.process, "check.log"),
        workdir=str(folder / "workdir") if (draft.evidence / "workdir").is_dir() else None,
        result_dir=str(folder),
        diff_path=str(folder / "diff.patch"),
        diff_sha256=file_digest(draft.evidence / "diff.patch"),
    )
    if not edit.secrets:
        return result
    # An error's message or a refused host's name can hold a secret too. The rest is the harness's own.
    theirs = {name: getattr(result, name) for name in MAY_HOLD_SECRETS}
    masked = msgspec.json.decode(mask_json(msgspec.json.encode(theirs), edit.secrets))
    return msgspec.convert(msgspec.to_builtins(result) | masked, TrialResult)
