"""Results written by the public NixBench harness. They carry no digests, so a task is known by its id alone."""

from pathlib import Path
from typing import Any

import msgspec

from nixbench.report.runs import Run, Timing, Trial
from nixbench.results.identity import SOLUTIONS, AgentConfig, default_agent_id
from nixbench.results.records import PlannedTask, RunMetadata

CORPUS = "public NixBench harness"


class _Process(msgspec.Struct):
    command: Any = None
    duration_seconds: float = 0
    timed_out: bool = False


class _PublicResult(msgspec.Struct, kw_only=True):
    task_id: str
    passed: bool
    score: float
    max_score: float
    name: str = ""
    category: str = ""
    difficulty: str = ""
    solution_mode: str = "agent"
    agent: _Process | None = None
    check: _Process | None = None


class _PublicSummary(msgspec.Struct, kw_only=True):
    run_id: str
    tasks: list[_PublicResult]
    created_at: str = ""
    metadata: dict[str, Any] | None = None


def read_foreign(data: str, folder: Path) -> Run:
    summary = msgspec.json.decode(data, type=_PublicSummary)
    if not summary.tasks:
        raise msgspec.ValidationError("it lists no tasks")
    words = {key: str(value) for key, value in (summary.metadata or {}).items() if value is not None}
    first = summary.tasks[0]
    solution = first.solution_mode in SOLUTIONS
    config = AgentConfig(
        harness=first.solution_mode if solution else "command",
        command=str(first.agent.command) if first.agent else None,
        version=words.get("agent_version"),
        model=words.get("model"),
        effort=words.get("effort"),
        network=words.get("network", "unknown"),
        settings={key: value for key, value in words.items() if "timeout" in key},
        isolation="none",
        scripted=solution,
    )
    metadata = RunMetadata(
        agent_id=default_agent_id(config, words.get("label")),
        config=config,
        label=words.get("label"),
        corpus_id=CORPUS,
    )
    planned = {result.task_id: _planned(result) for result in summary.tasks}
    return Run(
        id=summary.run_id,
        study_id=words.get("study_id", ""),
        path=folder,
        created_at=summary.created_at,
        metadata=metadata,
        planned=planned,
        board=planned,
        trials={result.task_id: _trial(result) for result in summary.tasks},
        complete=True,
        foreign=True,
    )


def _planned(result: _PublicResult) -> PlannedTask:
    return PlannedTask(
        digest=f"{CORPUS}: {result.task_id} {result.max_score}",
        state="unknown",
        name=result.name,
        category=result.category,
        difficulty=result.difficulty,
        suite="public",
        fresh=False,
        max_score=result.max_score,
    )


def _trial(result: _PublicResult) -> Trial:
    timed_out = result.agent is not None and result.agent.timed_out
    return Trial(
        task_id=result.task_id,
        outcome="pass" if result.passed else "timeout" if timed_out else "fail",
        score=result.score,
        agent=Timing(result.agent.duration_seconds) if result.agent else None,
        check=Timing(result.check.duration_seconds if result.check else 0),
    )
