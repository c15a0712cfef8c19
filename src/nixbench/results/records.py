"""The stored records. Fields may be added, with a default; none is ever removed or given another meaning."""

import os
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec

from nixbench.results.identity import AgentConfig, marks
from nixbench.results.spending import Spending
from nixbench.results.usage import Usage
from nixbench.sandbox.job import Isolation

SCHEMA_VERSION = 1
ID_TIME = "%Y%m%dT%H%M%SZ"
UNASKED = "no model was asked"
"""The mark of an agent that was given a gateway, and was graded on a trial in which it sent it nothing."""
Outcome = Literal["pass", "fail", "timeout", "error"]
Status = Literal["pinned", "unpinned"]
ErrorKind = Literal["outage", "fatal", "budget", "command", "evaluator", "worker", "machine"]


def now() -> str:
    return timestamp(datetime.now(UTC))


def timestamp(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")


def new_id(moment: datetime | None = None) -> str:
    return f"{moment or datetime.now(UTC):{ID_TIME}}-{os.urandom(4).hex()}"


class Execution(msgspec.Struct, frozen=True, kw_only=True):
    command: str
    returncode: int | None
    """None if it never ran."""
    duration_seconds: float
    timed_out: bool


class Process(Execution, frozen=True, kw_only=True):
    log_path: str


class SourceUsed(msgspec.Struct, frozen=True, kw_only=True):
    nar_hash: str
    status: Status


class RigUsed(msgspec.Struct, frozen=True, kw_only=True):
    programs: str
    """The SHA-256 of the hashes of all its Debian packages."""
    status: Status
    date: str
    """Of the Debian archive that had those versions."""
    kernel: Literal["namespaces", "user-mode-linux"]


class Wire(msgspec.Struct, frozen=True, kw_only=True):
    """What the gateway saw."""

    models: tuple[str, ...] = ()
    efforts: tuple[str, ...] = ()
    reply_models: tuple[str, ...] = ()
    """The models that the replies named as their authors."""
    differences: tuple[str, ...] = ()
    """Where the model or effort that was sent, or the model that answered, is not the one asked for."""
    statuses: dict[str, int] = {}
    """How many requests ended with each HTTP status."""
    refused: tuple[str, ...] = ()
    """Hosts and tools that the agent tried and may not use."""
    answered: bool = False
    """The model answered, or found the prompt too long: the agent was at work."""
    unmetered: int = 0
    """Replies that reported no usage. If there are any, the trial's usage is a lower bound."""
    safety_stop: str | None = None
    """What the provider said, if it refused the agent's last request. The trial has then failed."""


class TrialResult(msgspec.Struct, frozen=True, kw_only=True):
    """`<run>/<task>/result.json`."""

    schema_version: int = SCHEMA_VERSION
    task_id: str
    name: str
    category: str
    difficulty: str
    suite: str
    fresh: bool
    task_digest: str
    problem_digest: str
    """Covers the prompt and the starter alone."""
    agent_id: str
    solution_mode: str
    """`agent`, `reference` or `starter`."""
    outcome: Outcome
    reason: str
    """The outcome's cause, in a sentence."""
    passed: bool
    score: float
    max_score: float
    progress: float | None = None
    """Partial credit, from 0 at the starter's points to 1 at full marks. None for an error, or if unknown."""
    score_valid: bool
    score_detail: Any
    """The evaluator's score file, parsed; or why it is invalid."""
    criteria: dict[str, bool]
    unjudged: tuple[str, ...] = ()
    """The criteria that the judge couldn't decide. They are unmet."""
    limit: str | None = None
    """The limit that stopped the agent or the evaluator."""
    error_kind: ErrorKind | None = None
    retry_after_seconds: float | None = None
    attempt: int = 1
    """One more than the number of times that the agent ran before, and was set aside."""
    idle: bool = False
    """The command exited with a failure, having changed nothing and got no answer from a model."""
    dropped: tuple[str, ...] = ()
    """Entries that no patch can hold, and that were left out of the graded tree."""
    isolation: Isolation
    nix_version: str
    sources: dict[str, SourceUsed] = {}
    rig: RigUsed | None = None
    """None for a task that is not graded on the rig."""
    usage: Usage = Usage()
    wire: Wire | None = None
    created_at: str
    agent: Process | None
    check: Process
    workdir: str | None = None
    result_dir: str = ""
    diff_path: str = ""
    diff_sha256: str = ""

    @property
    def notes(self) -> list[str]:
        return notes_in(self.score_detail)


def notes_in(score_detail: object) -> list[str]:
    """What the evaluator says of the criteria that are unmet."""
    notes = score_detail.get("notes") if isinstance(score_detail, dict) else None
    return list(map(str, notes)) if isinstance(notes, list) else []


class PlannedTask(msgspec.Struct, frozen=True, kw_only=True):
    digest: str
    state: str
    name: str
    category: str
    difficulty: str
    suite: str
    fresh: bool
    max_score: float
    failure_classes: dict[str, str | None] = {}
    """Of each required criterion. Empty for a task without criteria, and in the results of release 0.1.0."""
    repository: str | None = None
    """The one that it can share with other tasks."""


class RunMetadata(msgspec.Struct, frozen=True, kw_only=True):
    agent_id: str
    config: AgentConfig
    model: str | None = None
    effort: str | None = None
    agent_version: str | None = None
    network: str = "disabled"
    label: str | None = None
    series: str | None = None
    marker: str | None = None
    kind: str | None = None
    system: str = ""
    corpus_id: str = ""
    corpus_version: str = ""
    corpus_digest: str = ""
    """Of the board that this run was made for."""
    nixbench_version: str = ""
    """The program's version; `corpus_version` is the tasks'."""
    study_runs: int = 0
    """How many runs its study has of this configuration; 0 if unknown."""
    mounts: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    """With `mounts`: what `--env NAME` and `--mount` were given, so that the run can be repeated."""
    regraded_from: str | None = None
    """The run whose trees this one graded again."""
    private: bool = False
    """Its corpus is, so sites and exports give only totals."""

    @property
    def spends(self) -> bool:
        """Whether the run has a bill. A regrade only repeats its origin's usage."""
        return bool(self.config.gateway) and not self.regraded_from


class RunSummary(msgspec.Struct, frozen=True, kw_only=True):
    """`<run>/summary.json`. While `complete` is false, the trials' own files may be ahead of it."""

    schema_version: int = SCHEMA_VERSION
    run_id: str
    study_id: str
    created_at: str
    complete: bool = False
    """Every planned task has an outcome, and none is an error."""
    passed: int = 0
    failed: int = 0
    """Timeouts included, errors not."""
    timeouts: int = 0
    errors: int = 0
    score: float = 0
    """Every counted trial's points, those of failures too. A board's score is that of the passes alone."""
    max_score: float = 0
    metadata: RunMetadata
    planned: dict[str, PlannedTask]
    rest_of_board: dict[str, PlannedTask] = {}
    """For a run that only fills gaps: the tasks of its board that it leaves to other runs."""
    spent_usd: float | None = None
    """By every attempt, those that were set aside or interrupted too. None if unknown, and for a regrade."""
    spent_is_lower_bound: bool = False
    spending: dict[str, Spending] = {}
    """The same, by task."""
    tasks: list[TrialResult] = []

    @property
    def marks(self) -> list[str]:
        config = self.metadata.config
        wires = (result.wire for result in self.tasks if result.outcome != "error")
        unasked = config.gateway and any(wire and not wire.statuses for wire in wires)
        return [*marks(config), *([UNASKED] if unasked else [])]


class RunTotals(msgspec.Struct, frozen=True, kw_only=True):
    run_id: str
    complete: bool
    passed: int
    failed: int
    errors: int
    score: float
    max_score: float
    agent_seconds: float
    spent_usd: float | None = None
    spent_is_lower_bound: bool = False


class Estimate(msgspec.Struct, frozen=True, kw_only=True):
    """Over those of a study's runs that are complete, and have all of its tasks."""

    runs: int
    mean: float
    min: float
    max: float
    ci95: tuple[float, float] | None
    """Student's t; None for a single run."""


class StudySummary(msgspec.Struct, frozen=True, kw_only=True):
    """`studies/<study>/summary.json`."""

    schema_version: int = SCHEMA_VERSION
    study_id: str
    created_at: str
    complete: bool
    metadata: RunMetadata
    trial_count: int
    task_count: int
    trials: list[RunTotals]
    estimates: dict[str, Estimate]
    spent_usd: float | None = None
    """By every attempt of every run, those that were set aside or interrupted too. None if unknown."""
    spent_is_lower_bound: bool = False


class SweepSummary(msgspec.Struct, frozen=True, kw_only=True):
    """`studies/<study>/summary.json` of a sweep. Nothing but money is added up across configurations."""

    schema_version: int = SCHEMA_VERSION
    study_id: str
    created_at: str
    complete: bool
    trial_count: int
    trials: list[RunTotals]
    spent_usd: float | None = None
    """By the configurations that have a bill. None if one of those is unknown."""
    spent_is_lower_bound: bool = False
    configurations: list[StudySummary]
