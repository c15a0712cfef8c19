"""Passing diffs, for diff battles."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from textwrap import indent

import msgspec
from markupsafe import Markup

from nixbench.arena.pages.entries import BattleEntry, MakerIdentity, has_pair
from nixbench.arena.pages.icons import BrandIcons
from nixbench.arena.showcase.giveaways import name_pattern
from nixbench.arena.votes.contenders import Contender
from nixbench.corpus.task import Task
from nixbench.corpus.trees import walk
from nixbench.report.runs import Run
from nixbench.site import evidence
from nixbench.site.diffs import MOST_LINES, read_diff
from nixbench.site.highlight import markdown
from nixbench.site.library import MOST_FILE_BYTES, Library
from nixbench.site.output import fingerprint
from nixbench.site.scrub import Scrubber
from nixbench.site.views import AgentView, BoardView

MOST_DOCUMENTS = 12


@dataclass(frozen=True)
class DiffCase:
    """A task that several agents have solved in different ways."""

    id: str
    name: str
    prompt: Markup | None
    documents: Mapping[str, Markup]
    """The starter's README and other prose, where a prompt leaves much of what it asks for."""
    entries: list[BattleEntry]


@dataclass(frozen=True)
class _Solver:
    """A row of one board. Rows of several boards that share a run have one identity."""

    view: BoardView
    agent: AgentView
    identity: MakerIdentity


def find_diff_cases(
    views: Sequence[BoardView], library: Library, scrub: Scrubber, icons: BrandIcons
) -> list[DiffCase]:
    """From every board, so that a later run that changes the boards' order withdraws no diff.

    Of a task's versions, the one that comes first and has a pair is used.
    """
    solvers, cases = _solvers(views, icons), dict[str, DiffCase]()
    by_version: dict[tuple[str, str], list[_Solver]] = {}
    for solver in solvers:
        for task_id in solver.view.board.tasks:
            by_version.setdefault((task_id, solver.view.source.tasks[task_id].digest), []).append(solver)
    for (task_id, digest), own in by_version.items():
        if task_id not in cases and len(own) > 1 and has_pair(entries := _entries(task_id, own, scrub)):
            known = library.find(task_id, digest, own[0].agent.runs)
            cases[task_id] = DiffCase(
                id=task_id,
                name=own[0].view.board.tasks[task_id].name or task_id,
                prompt=_prose(scrub.code(known.task.prompt)) if known else None,
                documents=_documents(known.task, scrub) if known else {},
                entries=entries,
            )
    return sorted(cases.values(), key=lambda case: case.id)


def _solvers(views: Sequence[BoardView], icons: BrandIcons) -> list[_Solver]:
    """Only those on the first board with two of them get a pass@1, which means nothing across boards."""
    found: list[_Solver] = []
    identities: dict[Run, MakerIdentity] = {}
    boards = [(view, [a for a in view.ranked if not evidence.holds_answers(a.row.config)]) for view in views]
    for place, (view, agents) in enumerate(sorted(boards, key=lambda board: len(board[1]) < 2)):
        for agent in agents:
            identity = next((identities[run] for run in agent.runs if run in identities), None)
            if not identity:
                taken = {solver.identity.agent for solver in found}
                identity = _identity(agent, icons, taken, with_rate=place == 0)
            identities |= dict.fromkeys(agent.runs, identity)
            found.append(_Solver(view, agent, identity))
    return found


def _entries(task_id: str, solvers: Iterable[_Solver], scrub: Scrubber) -> list[BattleEntry]:
    """One for each agent, the oldest work first."""
    passes = [(run, solver) for solver in solvers if (run := _first_pass(solver.agent, task_id))]
    oldest: dict[str, tuple[Run, _Solver]] = {}
    for run, solver in sorted(passes, key=lambda found: found[0].origin.created_at):
        oldest.setdefault(solver.identity.agent, (run, solver))
    entries = []
    for name, (run, solver) in oldest.items():
        if patch := _fit_to_judge(path := run.path / task_id / "diff.patch", solver.agent, scrub):
            contender = Contender(task_id, name, fingerprint(_voted_on(run, task_id), patch))
            content = cache(partial(_as_json, path, scrub))
            entries.append(
                BattleEntry(contender, solver.identity, content, trial=f"{run.origin.id}/{task_id}")
            )
    return entries


def _documents(task: Task, scrub: Scrubber) -> dict[str, Markup]:
    starter, found = task.starter, {}
    names = [name for name, _ in walk(starter) if name.endswith((".md", ".txt"))]
    names.sort(key=lambda name: (name != "README.md", name not in task.prompt, name.count("/"), name))
    for name in names[:MOST_DOCUMENTS]:
        if excerpt := evidence.read_excerpt(starter / name, MOST_FILE_BYTES, scrub.code):
            text = "\n\n…\n\n".join(filter(None, (excerpt.head, excerpt.tail)))
            found[scrub.code(name)] = _prose(text if name.endswith(".md") else indent(text, "    "))
    return found


def _prose(text: str) -> Markup:
    """A link to another file of the starter would lead nowhere, so only its words stay."""
    return Markup(re.sub(r'<a href="(?!https?://)[^>]*>(.*?)</a>', r"\1", markdown(text), flags=re.DOTALL))


def _first_pass(agent: AgentView, task_id: str) -> Run | None:
    """The oldest, so that neither more trials nor later ones change what is judged."""
    for run in agent.rounds.runs_of(task_id):
        if run.trials[task_id].outcome == "pass":
            return None if (run.path / task_id).is_symlink() else run
    return None


def _voted_on(run: Run, task_id: str) -> str:
    """The digest under which a diff's votes are stored. A regrade leaves it alone, unless version 0.1.0 made it."""
    gradings = [each for each in (*run.earlier, run) if task_id in each.planned]
    stored = [each for each in gradings if each.metadata.nixbench_version == "0.1.0"]
    return (stored[-1] if stored else gradings[0]).planned[task_id].digest


def _fit_to_judge(path: Path, agent: AgentView, scrub: Scrubber) -> str | None:
    """The patch, unless it is too long to show whole or gives its maker away."""
    patch = evidence.read_excerpt(path, evidence.MOST_DIFF_BYTES, scrub.code)
    if not patch or patch.left_out or patch.head.count("\n") >= MOST_LINES:
        return None
    config = agent.row.config
    program = config.harness.partition("-")[0]
    names = name_pattern(agent.name, agent.row.agent_id, config.model or "", config.harness, program)
    return None if names.search(patch.head) else patch.head


def _as_json(path: Path, scrub: Scrubber) -> str:
    diff = read_diff(path, scrub)
    return msgspec.json.encode(diff.files if diff else []).decode()


def _identity(
    agent: AgentView, icons: BrandIcons, taken: Container[str], *, with_rate: bool
) -> MakerIdentity:
    row = agent.row
    # Another board may have another version of the agent under the same name.
    name = f"{row.agent_id}@{fingerprint(agent.runs[0].id)[:6]}" if row.row_id in taken else row.row_id
    marked = (row.config.harness, row.config.version, name.removeprefix(row.agent_id))
    return MakerIdentity(
        agent=name,
        label=agent.name,
        harness=agent.detail if name == row.row_id else " ".join(filter(None, marked)),
        effort=row.config.effort or "",
        icon=None if row.config.scripted else icons.find(row.config.model or agent.name),
        mark="scripted" if row.config.scripted else None,
        pass_at_1=row.pass_at_1 if with_rate else None,
        pass_ci95=row.ci95 if with_rate else None,
    )
