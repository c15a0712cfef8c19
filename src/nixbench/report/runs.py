"""A run as reports need it: small enough to hold a hundred thousand trials."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec

from nixbench.results.records import Outcome, PlannedTask, RunMetadata, SourceUsed
from nixbench.results.usage import Usage


class Timing(msgspec.Struct, frozen=True, gc=False):
    duration_seconds: float = 0


class Sent(msgspec.Struct, frozen=True, gc=False):
    differences: tuple[str, ...] = ()


class Trial(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """The part of `result.json` that is counted."""

    task_id: str
    outcome: Outcome
    score: Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
    criteria: dict[str, bool] = {}
    agent: Timing | None = None
    check: Timing = Timing()
    usage: Usage = Usage()
    wire: Sent | None = None
    sources: dict[str, SourceUsed] = {}


@dataclass(frozen=True, kw_only=True)
class Run:
    id: str
    study_id: str
    path: Path
    created_at: str
    metadata: RunMetadata
    planned: Mapping[str, PlannedTask]
    trials: Mapping[str, Trial]
    """By task id."""
    complete: bool
    foreign: bool = False
    """Written by the public NixBench harness."""


@dataclass(frozen=True)
class Results:
    runs: list[Run]
    """Oldest first, each once."""
    problems: list[str]
    """One line for each file that was skipped."""
