"""A run as reports need it: small enough to hold a hundred thousand trials."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated

import msgspec

from nixbench.results.records import SCHEMA_VERSION, Outcome, PlannedTask, RigUsed, RunMetadata, SourceUsed
from nixbench.results.spending import Spending
from nixbench.results.usage import Usage


class Timing(msgspec.Struct, frozen=True, gc=False):
    duration_seconds: float = 0


class Sent(msgspec.Struct, frozen=True, gc=False):
    differences: tuple[str, ...] = ()
    statuses: dict[str, int] = {}
    unmetered: int = 0
    safety_stop: str | None = None


class Trial(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """The part of `result.json` that is counted."""

    schema_version: int = SCHEMA_VERSION
    task_id: str
    outcome: Outcome
    score: Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
    progress: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None
    criteria: dict[str, bool] = {}
    unjudged: tuple[str, ...] = ()
    limit: str | None = None
    error_kind: str | None = None
    attempt: int = 1
    idle: bool = False
    agent: Timing | None = None
    check: Timing = Timing()
    usage: Usage = Usage()
    wire: Sent | None = None
    sources: dict[str, SourceUsed] = {}
    rig: RigUsed | None = None

    @property
    def unpinned(self) -> bool:
        return any(used and used.status == "unpinned" for used in (*self.sources.values(), self.rig))

    @property
    def has_tree(self) -> bool:
        """Whether the agent's part went well enough for what it left to be graded."""
        return self.outcome != "error" or self.error_kind == "evaluator"


@dataclass(frozen=True, kw_only=True, eq=False)
class Run:
    id: str
    study_id: str
    path: Path
    created_at: str
    metadata: RunMetadata
    planned: Mapping[str, PlannedTask]
    board: Mapping[str, PlannedTask]
    """The tasks that it was made for: those planned, and any that it leaves to other runs."""
    trials: Mapping[str, Trial]
    """By task id."""
    complete: bool
    spending: Mapping[str, Spending] = field(default_factory=dict)
    """By task id."""
    foreign: bool = False
    """Written by the public NixBench harness."""
    never_worked: bool = False
    """Its command failed on every task of the study, having done nothing. None of its trials counts."""
    missing_siblings: int = 0
    """How many of its configuration's runs in its study are not in the folder."""
    earlier: Sequence["Run"] = ()
    """For a regrade that `Lineage.standing` gives: the agent's own run, and the regrades before this one."""

    @cached_property
    def configuration(self) -> tuple[str, bytes]:
        """Equal for runs of one agent with the same settings."""
        return self.metadata.agent_id, msgspec.json.encode(self.metadata.config, order="sorted")

    @property
    def origin(self) -> "Run":
        """The run in which the agent worked, as far as the results still have it."""
        return self.earlier[0] if self.earlier else self

    @cached_property
    def bills(self) -> dict[str, Spending]:
        """What all the attempts at each task cost. A task that is not known to have asked a model is left out."""
        metered = {
            name: Spending(cost_usd=t.usage.cost_usd, lower_bound=bool(t.wire and t.wire.unmetered))
            for name, t in self.trials.items()
            if t.usage.input_tokens is not None or t.usage.cost_usd is not None
        }
        return {**metered, **self.origin.spending}

    def set_aside(self) -> list[tuple[str, int]]:
        """The tasks on which the agent ran without that attempt counting, and how often."""
        return [
            (name, trial.attempt - 1 + (self.never_worked or not trial.has_tree))
            for name, trial in self.trials.items()
            if trial.attempt > 1 or self.never_worked or trial.outcome == "error"
        ]

    def has_verdict(self, task_id: str, digest: str) -> bool:
        trial = None if self.never_worked else self.trials.get(task_id)
        return trial is not None and trial.outcome != "error" and self.planned[task_id].digest == digest


@dataclass(frozen=True)
class Results:
    runs: list[Run]
    """Oldest first, each once."""
    problems: list[str]
    """One line for each file that was skipped."""
    missing: list[str]
    """One line for each study that lacks some of its runs."""

    @property
    def private(self) -> bool:
        return any(run.metadata.private for run in self.runs)
