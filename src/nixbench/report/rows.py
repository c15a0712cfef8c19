"""A row is filled from trials, whichever of its configuration's runs they come from.

Each task's first trial with a verdict belongs to the first round, its second to the second, and so on. Only
complete rounds count. So a top-up fills a row, and trying only the failed tasks again changes nothing.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec

from nixbench.report.lineage import Lineage
from nixbench.report.runs import Run, Trial
from nixbench.results.identity import AgentConfig, configuration_on
from nixbench.results.records import PlannedTask

Configuration = tuple[str, bytes]


@dataclass(frozen=True)
class Rounds:
    verdicts: Mapping[str, Sequence[Run]]
    """For each task of a board, the runs that have a verdict on it, oldest work first."""

    @cached_property
    def count(self) -> int:
        return min(map(len, self.verdicts.values()))

    @property
    def waiting(self) -> int:
        """The trials that are in no complete round."""
        return sum(len(runs) - self.count for runs in self.verdicts.values())

    @property
    def lacking(self) -> list[str]:
        """The tasks that the next round needs."""
        return [name for name, runs in self.verdicts.items() if len(runs) == self.count]

    def runs_of(self, task_id: str) -> Sequence[Run]:
        """The run that gives each complete round its trial of the task."""
        return self.verdicts[task_id][: self.count]

    def trials_of(self, task_id: str) -> list[Trial]:
        return [run.trials[task_id] for run in self.runs_of(task_id)]

    def from_runs(self, wanted: Collection[Run]) -> "Rounds":
        return Rounds({name: [run for run in runs if run in wanted] for name, runs in self.verdicts.items()})


@dataclass(frozen=True, kw_only=True)
class RowTrials:
    agent_id: str
    config: AgentConfig
    row_id: str
    """The agent's id, and a mark of its configuration where the board has that id more than once."""
    runs: Sequence[Run]
    """Those that planned a task of the board, oldest work first."""
    rounds: Rounds
    stale: int
    """Its trials of the tasks that it lacks, which are on another digest and could be graded again."""


class TrialIndex:
    """Every trial that stands, by its configuration and its task's digest."""

    def __init__(self, runs: Sequence[Run]) -> None:
        """`runs` are oldest first."""
        lineage = Lineage(runs)
        self.regraded = lineage.regraded()
        self._places = {run: place for place, run in enumerate(lineage.standing())}
        self._planners: dict[Configuration, dict[str, dict[str, list[Run]]]] = {}
        self._configs: dict[Configuration, AgentConfig] = {}
        for run in self._places:
            self._configs[run.configuration] = run.metadata.config
            by_task = self._planners.setdefault(run.configuration, defaultdict(lambda: defaultdict(list)))
            for name, task in run.planned.items():
                by_task[name][task.digest].append(run)

    def rows(self, tasks: Mapping[str, PlannedTask]) -> dict[Configuration, RowTrials]:
        """Of each configuration that has planned any of these tasks. Two that are alike on them share a row."""
        suites = {task.suite for task in tasks.values()}
        alike: dict[Configuration, list[Configuration]] = defaultdict(list)
        for own, by_task in self._planners.items():
            if any(task.digest in by_task.get(name, ()) for name, task in tasks.items()):
                config = configuration_on(self._configs[own], suites)
                alike[own[0], msgspec.json.encode(config, order="sorted")].append(own)
        namesakes, rows = Counter(name for name, _ in alike), dict[Configuration, RowTrials]()
        for (name, encoded), members in alike.items():
            row_id = name if namesakes[name] == 1 else f"{name}@{hashlib.sha256(encoded).hexdigest()[:6]}"
            config = configuration_on(self._configs[members[0]], suites)
            rows |= dict.fromkeys(members, self._row(row_id, config, members, tasks))
        return rows

    def _row(
        self,
        row_id: str,
        config: AgentConfig,
        members: Sequence[Configuration],
        tasks: Mapping[str, PlannedTask],
    ) -> RowTrials:
        planners = {name: self._planners_of(members, name, task.digest) for name, task in tasks.items()}
        rounds = Rounds(
            {
                name: [run for run in runs if run.complete or run.has_verdict(name, tasks[name].digest)]
                for name, runs in planners.items()
            }
        )
        return RowTrials(
            agent_id=members[0][0],
            config=config,
            row_id=row_id,
            runs=sorted(set().union(*planners.values()), key=self._places.__getitem__),
            rounds=rounds,
            stale=sum(self._stale(members, name, tasks[name].digest) for name in rounds.lacking),
        )

    def _planners_of(self, members: Sequence[Configuration], task_id: str, digest: str) -> list[Run]:
        found = [run for own in members for run in self._planners[own].get(task_id, {}).get(digest, ())]
        return found if len(members) == 1 else sorted(found, key=self._places.__getitem__)

    def _stale(self, members: Sequence[Configuration], task_id: str, digest: str) -> int:
        return sum(
            run.has_verdict(task_id, other) and (run.id, task_id) not in self.regraded
            for own in members
            for other, runs in self._planners[own].get(task_id, {}).items()
            if other != digest
            for run in runs
        )
