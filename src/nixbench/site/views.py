"""The report's boards, made fit to publish."""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from nixbench.report.boards import Board, Row, make_board, make_boards, one_suite, redact, row_gap
from nixbench.report.grouping import BoardTrials, former_boards, group
from nixbench.report.rows import Rounds
from nixbench.report.runs import Run, Trial
from nixbench.report.tables import corpus_name
from nixbench.report.verified import VERIFIED, VerifiedRuns
from nixbench.site.addresses import agent_slug, board_folder, slug, suite_page, task_page
from nixbench.site.board_names import name_boards
from nixbench.site.scrub import Scrubber
from nixbench.text import count

MOST_FORMER_ROWS = 1000
DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True, eq=False)
class AgentView:
    row: Row
    runs: Sequence[Run]
    """Those that planned a task of the board, whether or not their trials count."""
    rounds: Rounds
    slug: str
    """Its permanent name, from its id and its configuration."""

    def counts(self, run: Run, task_id: str) -> bool:
        return run in self.rounds.runs_of(task_id)

    @property
    def gap(self) -> str | None:
        return row_gap(self.row)

    @property
    def name(self) -> str:
        return self.row.label or self.row.config.model or self.row.agent_id

    @cached_property
    def short_slug(self) -> str:
        """Shared by every configuration with its id."""
        return slug(self.row.agent_id)

    @cached_property
    def detail(self) -> str:
        """The harness, and what tells it from other rows of the same agent."""
        config, mark = self.row.config, self.row.row_id.removeprefix(self.row.agent_id)
        return " ".join(filter(None, (config.harness, mark and config.version, mark)))

    @cached_property
    def title(self) -> str:
        return " · ".join(filter(None, (self.name, self.detail, self.row.config.effort)))


@dataclass(frozen=True, eq=False)
class BoardView:
    board: Board
    source: BoardTrials
    """As recorded, and so never shown."""
    agents: Sequence[AgentView]
    folder: str
    """Its permanent address, which ends in a slash."""
    title: str = ""
    listed: bool = True
    """False where a larger board has since taken its trials in, and it is kept for the links to it."""
    suites: Mapping[str, "BoardView"] = field(default_factory=dict)
    """Where it has several: the same board, on each suite's tasks alone."""

    @cached_property
    def ranked(self) -> list[AgentView]:
        return [agent for agent in self.agents if agent.row.runs]

    @property
    def name(self) -> str:
        return corpus_name(self.board)

    @cached_property
    def measured(self) -> list[str]:
        """The first and the last day on which an agent worked on a trial that counts; one day if they are the same."""
        runs = (run for agent in self.ranked for run in agent.runs if run.id in agent.row.run_ids)
        days = sorted(day[0] for run in runs if (day := DATE.match(run.origin.created_at)))
        return sorted({*days[:1], *days[-1:]})

    @cached_property
    def task_pages(self) -> dict[str, str]:
        return {name: task_page(name, task.digest) for name, task in self.board.tasks.items()}

    @cached_property
    def addresses(self) -> dict[str, AgentView]:
        """The agent that each name leads to on this board. An id leads to its oldest configuration that is ranked."""
        by_age = sorted(self.agents, key=lambda a: (a.runs[0].origin.created_at, a.runs[0].origin.id))
        return first_claims((name, agent) for agent in by_age for name in (agent.slug, agent.short_slug))

    def trials_in(self, run: Run) -> dict[str, Trial]:
        """Those of a run's trials that are on this board."""
        tasks = self.source.tasks
        return {
            n: t for n, t in run.trials.items() if n in tasks and tasks[n].digest == run.planned[n].digest
        }

    def front_page(self, suite: str | None = None) -> str:
        return self.folder + suite_page(suite)


def first_claims(claims: Iterable[tuple[str, AgentView]]) -> dict[str, AgentView]:
    """Each name goes to the first ranked agent that claims it, or else to the first."""
    found: dict[str, AgentView] = {}
    for name, agent in sorted(claims, key=lambda claim: not claim[1].row.runs):
        found.setdefault(name, agent)
    return found


def board_views(
    runs: Sequence[Run], scrub: Scrubber, *, redacted: bool, suite_sizes: Mapping[tuple[str, str], int]
) -> list[BoardView]:
    """In the order of `report`, and then the former boards."""
    # Scrubbed only after grouping: two commands that differ in a home folder are two rows in `report`.
    sources = {source.digest: source for source in group(runs)}
    boards = [(board, sources[board.corpus_digest]) for board in make_boards(list(sources.values()))]
    boards += [(make_board(source), source) for source in _former(runs, list(sources.values()))]
    verified = VerifiedRuns()
    views = [_view(redact(board) if redacted else board, source, scrub, verified) for board, source in boards]
    titles = name_boards([view.board for view in views], suite_sizes)
    return [
        dataclasses.replace(
            view,
            title=scrub.text(title),
            listed=view.source.digest in sources,
            suites=_suites(view, scrub, verified),
        )
        for view, title in zip(views, titles, strict=True)
    ]


def _former(runs: Sequence[Run], listed: Sequence[BoardTrials]) -> Iterator[BoardTrials]:
    rows = 0
    for source in former_boards(runs, listed):
        if (rows := rows + len(source.rows)) > MOST_FORMER_ROWS:
            return
        yield source


def _suites(view: BoardView, scrub: Scrubber, verified: VerifiedRuns) -> dict[str, BoardView]:
    names = sorted({task.suite for task in view.board.tasks.values()})
    sources = {name: one_suite(view.source, name) for name in names} if len(names) > 1 else {}
    return {
        name: dataclasses.replace(
            _view(make_board(source), source, scrub, verified),
            folder=view.folder,
            title=count(len(source.tasks), f"{name} task"),
        )
        for name, source in sources.items()
    }


def _view(board: Board, source: BoardTrials, scrub: Scrubber, verified: VerifiedRuns) -> BoardView:
    trials_of = {row.row_id: row for row in source.rows}
    agents: list[AgentView] = []
    for row in board.rows:
        public, own = _public(row, scrub), trials_of[row.row_id]
        if verified.cover(own.runs, own.rounds):
            public = replace(public, marks=[*public.marks, VERIFIED])
        name = agent_slug(public.agent_id, own.config)
        # Two ids can be alike once they are scrubbed.
        name += f"-{len(agents)}" * any(agent.slug == name for agent in agents)
        agents.append(AgentView(public, own.runs, own.rounds, name))
    board = replace(
        board,
        corpus_id=scrub.text(board.corpus_id),
        corpus_version=scrub.text(board.corpus_version),
        nixbench_versions=list(map(scrub.text, board.nixbench_versions)),
        tasks={name: replace(task, name=scrub.code(task.name)) for name, task in board.tasks.items()},
        rows=[agent.row for agent in agents],
    )
    return BoardView(board, source, agents, board_folder(board.corpus_digest))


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
