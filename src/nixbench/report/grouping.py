"""Which boards a folder of results has. A board is a set of task digests."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from nixbench.corpus.digest import corpus_digest
from nixbench.report.rows import Configuration, RowTrials, TrialIndex
from nixbench.report.runs import Run
from nixbench.results.records import PlannedTask

TaskFilter = Callable[[str, PlannedTask], bool]
Tasks = Mapping[str, PlannedTask]


@dataclass(frozen=True, kw_only=True)
class BoardTrials:
    digest: str
    tasks: Tasks
    """As the newest run that was made for it planned them."""
    rows: list[RowTrials]
    newest: Run
    superseded: bool
    """All the trials of one of its tasks have been graded again, on another digest."""


@dataclass
class _Proposal:
    """A set of tasks that may become a board."""

    tasks: Tasks
    newest: Run
    owners: set[Configuration] = field(default_factory=set)
    """The configurations that were run on just these tasks."""
    rows: dict[Configuration, RowTrials] = field(default_factory=dict)

    def rounds(self, configuration: Configuration) -> int:
        return self.rows[configuration].rounds.count if configuration in self.rows else 0

    def includes(self, other: "_Proposal") -> bool:
        return all(
            name in self.tasks and self.tasks[name].digest == t.digest for name, t in other.tasks.items()
        )


def group(runs: Sequence[Run], wanted: TaskFilter | None = None, digest: str = "") -> list[BoardTrials]:
    """`runs` are oldest first. Boards come with the most tasks first, then the newest; outdated and foreign ones last.

    With `digest`, those whose digest starts so, even if they add nothing to a larger board.
    """
    index, kept = TrialIndex(runs), dict[str, _Proposal]()
    for name, proposal in sorted(_proposals(runs, wanted).items(), key=lambda item: -len(item[1].tasks)):
        if name.startswith(digest):
            proposal.rows = index.rows(proposal.tasks)
            larger = [other for other in kept.values() if other.includes(proposal)]
            if proposal.rows and (digest or _adds_to(proposal, larger)):
                kept[name] = proposal
    boards = [_board(name, proposal, index) for name, proposal in kept.items()]
    return sorted(
        boards,
        key=lambda b: (not b.newest.foreign, not b.superseded, len(b.tasks), b.newest.created_at),
        reverse=True,
    )


def board_of(runs: Sequence[Run], digests: Mapping[str, str]) -> list[BoardTrials]:
    """The board of just these tasks, if any run was made for them all."""
    return group(runs, lambda name, task: digests.get(name) == task.digest, corpus_digest(digests.values()))


def former_boards(runs: Sequence[Run], listed: Sequence[BoardTrials]) -> Iterator[BoardTrials]:
    """Those that `group` may have given before later runs, and now leaves out. Studies' own come first, newest first."""
    index, known = TrialIndex(runs), {board.digest for board in listed}
    found = {name: p for name, p in _proposals(runs, None, steps=True).items() if name not in known}
    for name, proposal in sorted(
        found.items(),
        key=lambda item: (len(item[1].tasks) == len(item[1].newest.board), item[1].newest.created_at),
        reverse=True,
    ):
        proposal.rows = index.rows(proposal.tasks)
        owners = [proposal.rows[owner] for owner in proposal.owners if owner in proposal.rows]
        if not all(_is_second_try(row, proposal) for row in owners):
            yield _board(name, proposal, index)


def _is_second_try(row: RowTrials, proposal: _Proposal) -> bool:
    """Whether the agent had failed all these tasks, in runs that had others too."""
    return all(
        runs and len(runs[0].board) > len(proposal.tasks) and runs[0].trials[name].outcome != "pass"
        for name, runs in row.rounds.verdicts.items()
    )


def _proposals(runs: Sequence[Run], wanted: TaskFilter | None, steps: bool = False) -> dict[str, _Proposal]:
    """The tasks that each run was made for, and all those that each configuration has been run on."""
    found: dict[str, _Proposal] = {}
    narrowed: dict[int, tuple[Tasks, str, Tasks]] = {}
    for run, tasks in (*((run, run.board) for run in runs), *_unions(runs, steps)):
        # The runs of one study share one mapping. It is kept here, so that no other takes its id.
        if id(tasks) not in narrowed:
            chosen = {name: task for name, task in sorted(tasks.items()) if not wanted or wanted(name, task)}
            narrowed[id(tasks)] = tasks, corpus_digest(task.digest for task in chosen.values()), chosen
        _, digest, chosen_tasks = narrowed[id(tasks)]
        if chosen_tasks:
            proposal = found.setdefault(digest, _Proposal(chosen_tasks, run))
            if run.created_at >= proposal.newest.created_at:
                proposal.tasks, proposal.newest = chosen_tasks, run
            # `grade` takes one task at a time, and means no board by that.
            if run.metadata.config.harness != "manual" or tasks is not run.board:
                proposal.owners.add(run.configuration)
    return found


def _unions(runs: Sequence[Run], steps: bool) -> Iterator[tuple[Run, Tasks]]:
    """For each configuration and corpus, every task that it was run on, with its latest digest.

    With `steps`, also what that was after each earlier study.
    """
    histories: dict[object, list[Run]] = defaultdict(list)
    for run in runs:
        if not run.foreign:
            histories[run.configuration, run.metadata.corpus_id].append(run)
    for history in histories.values():
        last, tasks = history[0], dict(history[0].board)
        for run in history[1:]:
            if run.board is not last.board:
                changed = any(tasks.get(name, task).digest != task.digest for name, task in run.board.items())
                # After an upgrade that changes digests, the old ones and the new make no board together.
                if changed and _versions(run) != _versions(last):
                    yield last, tasks
                    tasks = {}
                elif steps:
                    yield last, dict(tasks)
                tasks |= run.board
            last = run
        yield last, tasks


def _versions(run: Run) -> tuple[str, str]:
    return run.metadata.nixbench_version, run.metadata.corpus_version


def _adds_to(proposal: _Proposal, larger: Sequence[_Proposal]) -> bool:
    """Whether it has more rounds than any larger board, of an agent that was run on just these tasks."""
    if not larger:
        return True
    suites = {task.suite for task in proposal.tasks.values()}
    whole = all(
        sum(t.suite in suites for t in other.tasks.values()) == len(proposal.tasks) for other in larger
    )
    for owner in proposal.owners:
        elsewhere = max(other.rounds(owner) for other in larger)
        if proposal.rounds(owner) > elsewhere:
            rounds = proposal.rows[owner].rounds
            # Tasks that were picked because the agent failed them make no board: a second try could only gain.
            picked = not whole and all(rounds.trials_of(name)[0].outcome != "pass" for name in proposal.tasks)
            if not (elsewhere and picked):
                return True
    return False


def _board(digest: str, proposal: _Proposal, index: TrialIndex) -> BoardTrials:
    rows = list({row.row_id: row for row in proposal.rows.values()}.values())
    if superseded := any(_is_outdated(name, rows, index) for name in proposal.tasks):
        # Nobody should fill a row here any more.
        owned = {proposal.rows[owner].row_id for owner in proposal.owners if owner in proposal.rows}
        rows = [replace(row, stale=0) for row in rows if row.rounds.count or row.row_id in owned] or rows
    return BoardTrials(
        digest=digest, tasks=proposal.tasks, rows=rows, newest=proposal.newest, superseded=superseded
    )


def _is_outdated(task_id: str, rows: Sequence[RowTrials], index: TrialIndex) -> bool:
    runs = [run for row in rows for run in row.rounds.verdicts[task_id]] if index.regraded else []
    return bool(runs) and all((run.id, task_id) in index.regraded for run in runs)
