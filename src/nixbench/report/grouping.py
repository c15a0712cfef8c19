"""Which runs pool: one board for each set of task digests, and on it one row for each configuration."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import msgspec

from nixbench.corpus.digest import corpus_digest
from nixbench.corpus.task import AGENT_SECONDS
from nixbench.report.runs import Run
from nixbench.results.identity import AgentConfig
from nixbench.results.records import PlannedTask

TaskFilter = Callable[[str, PlannedTask], bool]


@dataclass
class RowRuns:
    agent_id: str
    config: AgentConfig
    runs: list[Run] = field(default_factory=list)
    row_id: str = ""
    """The agent's id, and a mark of its configuration where the board has that id more than once."""

    @property
    def complete(self) -> list[Run]:
        return [run for run in self.runs if run.complete]


@dataclass
class BoardRuns:
    digest: str
    tasks: Mapping[str, PlannedTask]
    """As the newest run planned them."""
    rows: list[RowRuns]
    newest: Run


def group(runs: Iterable[Run], wanted: TaskFilter | None = None) -> list[BoardRuns]:
    """`runs` are oldest first. Boards come with the most tasks first, then the newest; foreign ones last."""
    runs = list(runs)
    origins = {run.id: run.metadata.regraded_from for run in runs}
    plans: dict[int, tuple[str, dict[str, PlannedTask]]] = {}
    members: dict[str, dict[str, Run]] = defaultdict(dict)
    for run in runs:
        if id(run.planned) not in plans:
            tasks = {
                name: task for name, task in sorted(run.planned.items()) if not wanted or wanted(name, task)
            }
            plans[id(run.planned)] = corpus_digest(task.digest for task in tasks.values()), tasks
        digest, tasks = plans[id(run.planned)]
        # A regrade is the same work as its origin, so on one board it takes the origin's place.
        work = _first_origin(run.id, origins)
        if tasks and (run.complete or work not in members[digest]):
            members[digest].pop(work, None)
            members[digest][work] = run
    boards = []
    for digest, found in members.items():
        newest = next(reversed(found.values()))
        tasks = plans[id(newest.planned)][1]
        boards.append(BoardRuns(digest, tasks, _rows(found.values(), tasks), newest))
    return sorted(
        boards, key=lambda b: (not b.newest.foreign, len(b.tasks), b.newest.created_at), reverse=True
    )


def _first_origin(run_id: str, origins: Mapping[str, str | None]) -> str:
    for _ in origins:
        if not (origin := origins.get(run_id)):
            break
        run_id = origin
    return run_id


def _rows(runs: Iterable[Run], tasks: Mapping[str, PlannedTask]) -> list[RowRuns]:
    defaults = {AGENT_SECONDS.get(task.suite) for task in tasks.values()}
    rows: dict[tuple[str, bytes], RowRuns] = {}
    for run in runs:
        config = run.metadata.config
        if defaults == {config.timeout_seconds}:
            config = msgspec.structs.replace(config, timeout_seconds=None)
        key = (run.metadata.agent_id, msgspec.json.encode(config, order="sorted"))
        rows.setdefault(key, RowRuns(key[0], config)).runs.append(run)
    names = [name for name, _ in rows]
    for (name, encoded), row in rows.items():
        row.row_id = name if names.count(name) == 1 else f"{name}@{hashlib.sha256(encoded).hexdigest()[:6]}"
    return list(rows.values())
