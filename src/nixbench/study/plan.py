"""A study's plan: written before its first trial, and all that `resume` needs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from importlib.metadata import version
from itertools import zip_longest
from pathlib import Path

import msgspec
from msgspec.structs import replace

from nixbench.corpus.corpus import Corpus
from nixbench.corpus.digest import corpus_digest
from nixbench.corpus.trees import remove
from nixbench.errors import InputError
from nixbench.files import write_whole
from nixbench.results.identity import AgentConfig
from nixbench.results.records import (
    ID_TIME,
    SCHEMA_VERSION,
    PlannedTask,
    RunMetadata,
    RunSummary,
    new_id,
    timestamp,
)
from nixbench.results.store import RunFolder, decode, encode
from nixbench.study.agent_options import AgentOptions
from nixbench.trial.edit import Agent


class Labels(msgspec.Struct, frozen=True, kw_only=True):
    """The user's words for a study. They don't decide which runs pool."""

    label: str | None = None
    series: str | None = None
    marker: str | None = None
    kind: str | None = None
    system: str = ""

    @classmethod
    def of(cls, source: RunMetadata | AgentOptions, system: str) -> "Labels":
        return cls(
            label=source.label, series=source.series, marker=source.marker, kind=source.kind, system=system
        )


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    """`studies/<study>/plan.json`, or one configuration in that of a sweep."""

    schema_version: int = SCHEMA_VERSION
    study_id: str
    created_at: str
    run_ids: tuple[str, ...]
    tasks_dir: str
    tasks: dict[str, PlannedTask]
    """The study's board."""
    run_tasks: dict[str, tuple[str, ...]] = {}
    """The tasks of each run that only fills gaps. Any other run has them all."""
    agent: Agent
    metadata: RunMetadata
    keep_workdir: bool = False
    allow_unpinned: bool = False
    origins: dict[str, str] = {}
    """For a regrade: the run whose trees each run grades."""

    def tasks_of(self, run_id: str) -> tuple[str, ...]:
        return self.run_tasks.get(run_id) or tuple(self.tasks)

    @property
    def tasks_to_run(self) -> list[str]:
        wanted = {name for run_id in self.run_ids for name in self.tasks_of(run_id)}
        return [name for name in self.tasks if name in wanted]

    def outline(self, run_id: str) -> RunSummary:
        """A run's summary before any trial."""
        metadata = replace(self.metadata, regraded_from=self.origins.get(run_id))
        planned = {name: self.tasks[name] for name in self.tasks_of(run_id)}
        return RunSummary(
            run_id=run_id,
            study_id=self.study_id,
            created_at=self.created_at,
            metadata=metadata,
            planned=planned,
            rest_of_board={name: task for name, task in self.tasks.items() if name not in planned},
        )


class SweepPlan(msgspec.Struct, frozen=True, kw_only=True):
    """`studies/<study>/plan.json` of a sweep."""

    schema_version: int = SCHEMA_VERSION
    study_id: str
    created_at: str
    run_ids: tuple[str, ...]
    configurations: tuple[Plan, ...]


@dataclass(frozen=True, kw_only=True)
class RunWanted:
    """One run of a study that is being planned."""

    tasks: Collection[str]
    origin: str | None = None
    """For a regrade."""


@dataclass(frozen=True, kw_only=True)
class PlanWanted:
    """One configuration of a study that is being planned."""

    corpus: Corpus
    digests: Mapping[str, str]
    """Of the whole board."""
    agent: Agent
    labels: Labels
    runs: Sequence[RunWanted]
    keep_workdir: bool = False
    allow_unpinned: bool = False


def new_study(results: Path, wanted: Sequence[PlanWanted], *, is_sweep: bool = False) -> "Study":
    moment = _after_all_in(results)
    study_id = new_id(moment)
    return Study(tuple(_new_plan(study_id, moment, each) for each in wanted), results, is_sweep=is_sweep)


def _new_plan(study_id: str, moment: datetime, wanted: PlanWanted) -> Plan:
    corpus, digests, agent, config = wanted.corpus, wanted.digests, wanted.agent, wanted.agent.config
    named = dict(zip(sorted(new_id(moment) for _ in wanted.runs), wanted.runs, strict=True))
    return Plan(
        study_id=study_id,
        created_at=timestamp(moment),
        run_ids=tuple(named),
        tasks_dir=str(corpus.path),
        tasks={name: planned_task(corpus, name, digest) for name, digest in digests.items()},
        run_tasks={
            run_id: tuple(name for name in digests if name in run.tasks)
            for run_id, run in named.items()
            if len(run.tasks) < len(digests)
        },
        origins={run_id: run.origin for run_id, run in named.items() if run.origin},
        keep_workdir=wanted.keep_workdir,
        allow_unpinned=wanted.allow_unpinned,
        agent=agent,
        metadata=RunMetadata(
            agent_id=agent.id,
            config=config,
            model=config.model,
            effort=config.effort,
            agent_version=config.version,
            network=config.network,
            corpus_id=corpus.id,
            corpus_version=corpus.version,
            corpus_digest=corpus_digest(digests.values()),
            nixbench_version=version("nixbench"),
            study_runs=len(named),
            mounts=agent.mounts,
            variables=agent.env,
            private=corpus.private,
            **msgspec.structs.asdict(wanted.labels),
        ),
    )


def is_free(config: AgentConfig) -> bool:
    """Whether it is known to ask no model, so that a budget needn't cover it."""
    return config.scripted and not config.gateway


def identity(agent: Agent) -> tuple[str, bytes]:
    """Equal for agents whose runs make one row."""
    return agent.id, msgspec.json.encode(agent.config, order="sorted")


def _after_all_in(results: Path) -> datetime:
    """Now, unless the clock has gone back. Which trial came first, and which grading last, goes by these times."""
    moment = datetime.now(UTC)
    ahead = (study.name for study in results.glob("studies/*") if study.name[:16] > f"{moment:{ID_TIME}}")
    for name in sorted(ahead, reverse=True):
        with suppress(ValueError, OverflowError):
            return datetime.strptime(name[:16], ID_TIME).replace(tzinfo=UTC) + timedelta(seconds=1)
    return moment


def planned_task(corpus: Corpus, task_id: str, digest: str) -> PlannedTask:
    task = corpus.find(task_id)
    return PlannedTask(
        digest=digest,
        state=corpus.state(task, digest),
        name=task.name,
        category=task.category,
        difficulty=task.difficulty,
        suite=task.suite,
        fresh=task.fresh,
        max_score=task.max_score,
        failure_classes={each.id: each.failure_class for each in task.criteria if each.required},
        repository=task.repository,
    )


@dataclass(frozen=True)
class Slot:
    """One task of one run."""

    run_id: str
    task_id: str


@dataclass(frozen=True)
class Study:
    plans: tuple[Plan, ...]
    """One for each configuration. Only a sweep has more than one."""
    results: Path
    only: str | None = None
    """The one run to work on; None for all."""
    is_sweep: bool = False

    @property
    def id(self) -> str:
        return self.plans[0].study_id

    @cached_property
    def plan_of(self) -> dict[str, Plan]:
        """By the id of each run."""
        return {run_id: plan for plan in self.plans for run_id in plan.run_ids}

    @property
    def run_ids(self) -> tuple[str, ...]:
        return (self.only,) if self.only else tuple(self.plan_of)

    @property
    def is_regrade(self) -> bool:
        return bool(self.plans[0].origins)

    @property
    def max_cost_usd(self) -> float | None:
        return next(filter(None, (plan.agent.max_cost_usd for plan in self.plans)), None)

    def with_max_cost(self, limit: float | None) -> "Study":
        plans = (
            plan
            if is_free(plan.agent.config)
            else replace(plan, agent=replace(plan.agent, max_cost_usd=limit))
            for plan in self.plans
        )
        return Study(tuple(plans), self.results, self.only, self.is_sweep)

    @property
    def folder(self) -> Path:
        return self.results / "studies" / self.id

    def run(self, run_id: str) -> RunFolder:
        return RunFolder(self.results / run_id)

    def summaries(self) -> Iterator[RunSummary]:
        return (decode(self.run(run_id).summary_path, RunSummary) for run_id in self.run_ids)

    def slots(self) -> Iterator[Slot]:
        """Round by round and task by task, so that whatever happens meanwhile falls on all configurations alike."""
        turn = 0
        for run_ids in zip_longest(*(plan.run_ids for plan in self.plans)):
            takers: dict[str, list[str]] = {name: [] for plan in self.plans for name in plan.tasks}
            for run_id in run_ids:
                if run_id and self.only in (None, run_id):
                    for task_id in self.plan_of[run_id].tasks_of(run_id):
                        takers[task_id].append(run_id)
            for task_id, runs in takers.items():
                # No configuration is always the first, or always the one that the budget ends on.
                yield from (Slot(runs[(turn + step) % len(runs)], task_id) for step in range(len(runs)))
                turn += 1

    def tidy(self) -> None:
        """Remove what a killed process left half written. The caller holds the lock of `studies`, and this study's."""
        for folder in (self.folder, *(self.run(run_id).path for run_id in self.plan_of)):
            for draft in folder.glob(".*.partial"):
                remove(draft)
        # A study that was killed before it had a plan has no trials, and nothing could resume it.
        for lock in self.folder.parent.glob("*/.lock"):
            with suppress(OSError):
                if lock.parent != self.folder and all(p.name.startswith(".") for p in lock.parent.iterdir()):
                    remove(lock.parent)

    def save(self) -> None:
        """Write the plan, and an outline of each run that has none, so that a run cut short shows as such."""
        self.folder.mkdir(parents=True, exist_ok=True)
        first = self.plans[0]
        sweep = SweepPlan(
            study_id=self.id,
            created_at=first.created_at,
            run_ids=tuple(self.plan_of),
            configurations=self.plans,
        )
        write_whole(self.folder / "plan.json", encode(sweep if self.is_sweep else first))
        for run_id, plan in self.plan_of.items():
            if not self.run(run_id).summary_path.exists():
                self.run(run_id).write_summary(plan.outline(run_id))


def check_results_dir(results: Path, tasks_dir: Path) -> None:
    if results.is_relative_to(tasks_dir.resolve()):
        raise InputError(
            f"{results}: lies inside the tasks folder; choose a --results-dir outside {tasks_dir}"
        )
    if results.exists() and not results.is_dir():
        raise InputError(f"{results}: is not a folder; choose another --results-dir")
