"""The report's boards, made fit to publish, with the place of each page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from nixbench.report.boards import Board, Row, make_boards, redact, row_gap
from nixbench.report.grouping import BoardTrials, group
from nixbench.report.rows import Rounds
from nixbench.report.runs import Run, Trial
from nixbench.report.tables import corpus_name
from nixbench.site.output import fingerprint
from nixbench.site.scrub import Scrubber


@dataclass(frozen=True)
class AgentView:
    row: Row
    runs: Sequence[Run]
    """Those that planned a task of the board, whether or not their trials count."""
    rounds: Rounds
    slug: str

    def counts(self, run: Run, task_id: str) -> bool:
        return run in self.rounds.runs_of(task_id)

    @property
    def gap(self) -> str | None:
        return row_gap(self.row)

    @property
    def name(self) -> str:
        return self.row.label or self.row.config.model or self.row.agent_id

    @cached_property
    def detail(self) -> str:
        """The harness, and what tells it from other rows of the same agent."""
        return self.row.config.harness + self.row.row_id.removeprefix(self.row.agent_id).replace("@", " @")

    @cached_property
    def title(self) -> str:
        return " · ".join(filter(None, (self.name, self.detail, self.row.config.effort)))


@dataclass(frozen=True)
class BoardView:
    board: Board
    source: BoardTrials
    """As recorded, and so never shown."""
    agents: Sequence[AgentView]
    folder: str
    """Ends in a slash. The first board's is empty."""

    @cached_property
    def ranked(self) -> list[AgentView]:
        return [agent for agent in self.agents if agent.row.runs]

    @property
    def name(self) -> str:
        return corpus_name(self.board)

    @property
    def suites(self) -> list[str]:
        return sorted({task.suite for task in self.board.tasks.values()})

    def trials_in(self, run: Run) -> dict[str, Trial]:
        """Those of a run's trials that are on this board."""
        tasks = self.source.tasks
        return {
            n: t for n, t in run.trials.items() if n in tasks and tasks[n].digest == run.planned[n].digest
        }

    def front_page(self, suite: str | None = None) -> str:
        return self.folder + (f"suite-{slug(suite)}.html" if suite else "index.html")


def slug(name: str) -> str:
    """A file name that is this name's alone, even where case is ignored."""
    plain = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:80]
    return plain if plain and plain == name else f"{plain or 'x'}-{fingerprint(name)[:6]}"


def board_views(runs: Sequence[Run], scrub: Scrubber, *, redacted: bool) -> list[BoardView]:
    # Scrubbed only after grouping: two commands that differ in a home folder are two rows in `report`.
    groups, views = group(runs), list[BoardView]()
    for source, board in zip(groups, make_boards(groups), strict=True):
        board = redact(board) if redacted else board
        trials_of = {row.row_id: row for row in source.rows}
        agents: dict[str, AgentView] = {}
        for row in board.rows:
            public = _public(row, scrub)
            name = slug(public.row_id)
            name += f"-{len(agents)}" * (name in agents)
            own = trials_of[row.row_id]
            agents[name] = AgentView(public, own.runs, own.rounds, name)
        board = replace(
            board,
            corpus_id=scrub.text(board.corpus_id),
            corpus_version=scrub.text(board.corpus_version),
            nixbench_versions=list(map(scrub.text, board.nixbench_versions)),
            tasks={name: replace(task, name=scrub.code(task.name)) for name, task in board.tasks.items()},
            rows=[agent.row for agent in agents.values()],
        )
        folder = f"boards/{board.corpus_digest[:12]}/" if views else ""
        views.append(BoardView(board, source, list(agents.values()), folder))
    return views


def _public(row: Row, scrub: Scrubber) -> Row:
    hosts = tuple(map(scrub.host, row.config.allow_hosts))
    notes = row.notes
    for host, shown in zip(row.config.allow_hosts, hosts, strict=True):
        notes = [note.replace(host, shown) for note in notes]
    return replace(
        row,
        agent_id=scrub.text(row.agent_id),
        row_id=scrub.text(row.row_id),
        label=row.label and scrub.text(row.label),
        config=replace(scrub.record(row.config), harness=row.config.harness, allow_hosts=hosts),
        notes=list(map(scrub.text, notes)),
        mounts=tuple(map(scrub.text, row.mounts)),
        variables=tuple(map(scrub.text, row.variables)),
    )
