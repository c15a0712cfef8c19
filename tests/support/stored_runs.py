"""Made-up results for tests and benchmarks of reading. No agent made them, and they are never published."""

import hashlib
import itertools

from nixbench.results.identity import AgentConfig
from nixbench.results.records import PlannedTask, Process, RunMetadata, RunSummary, TrialResult
from nixbench.results.store import RunFolder, encode
from nixbench.results.usage import Usage

OUTCOMES = {"P": "pass", "f": "fail", "t": "timeout", "e": "error"}
USAGE = Usage(input_tokens=1000, cached_tokens=900, output_tokens=50, reasoning_tokens=10, cost_usd=0.25)
_numbers = itertools.count()


def planned(count, edition=""):
    return {
        f"task-{number:02}": PlannedTask(
            digest=hashlib.sha256(f"{number}{edition}".encode()).hexdigest(),
            state="calibrating",
            name=f"Task {number}",
            category=("flakes", "modules")[number % 2],
            difficulty=("easy", "medium", "hard")[number % 3],
            suite="nixpkgs" if number % 4 == 3 else "core",
            fresh=number % 4 == 3,
            max_score=100,
            failure_classes={"evaluates": "evaluation", "works": ("wrong-value", "overfit")[number % 2]},
        )
        for number in range(count)
    }


def store_run(results, agent_id, outcomes, *, tasks=None, label=None, trial=None, **config):
    """`outcomes` has a letter for each task: P, f, t, e, or - for one that wasn't run.

    `trial` overrides fields: it is a mapping, or a function of the task's number that gives one.
    """
    number, tasks = next(_numbers), tasks or planned(len(outcomes))
    folder = RunFolder(results / f"20260101T000000Z-{number:08x}")
    config = AgentConfig(**{"harness": "command", "command": agent_id, "model": agent_id, **config})
    process = Process(command="made up", returncode=0, duration_seconds=2, timed_out=False, log_path="")
    for place, ((task_id, task), letter) in enumerate(zip(tasks.items(), outcomes, strict=True)):
        if letter == "-":
            continue
        fields = {
            **{
                name: getattr(task, name)
                for name in ("name", "category", "difficulty", "suite", "fresh", "max_score")
            },
            "outcome": OUTCOMES[letter],
            "passed": letter == "P",
            "score": 100 if letter == "P" else 40,
            "criteria": {"evaluates": True, "works": letter == "P"},
            "usage": USAGE,
            "agent": process,
            **(trial(place) if callable(trial) else trial or {}),
        }
        result = TrialResult(
            task_id=task_id,
            task_digest=task.digest,
            problem_digest="",
            agent_id=agent_id,
            solution_mode="agent",
            reason="made up",
            score_valid=True,
            score_detail={"schema_version": 2, "criteria": fields["criteria"], "notes": []},
            isolation=config.isolation,
            nix_version="2.26.3",
            created_at="2026-01-01T00:00:00.000+00:00",
            check=process,
            **fields,
        )
        (folder.path / task_id).mkdir(parents=True)
        (folder.path / task_id / "result.json").write_bytes(encode(result))
    metadata = RunMetadata(
        agent_id=agent_id, config=config, label=label, corpus_id="made-up", corpus_version="1"
    )
    outline = RunSummary(
        run_id=folder.path.name,
        study_id=f"study-{number}",
        created_at=f"2026-01-01T00:00:00.{number:06}",
        metadata=metadata,
        planned=tasks,
    )
    folder.path.mkdir(parents=True, exist_ok=True)
    folder.summary_path.write_bytes(encode(folder.summarise(outline)))
    return folder.path
