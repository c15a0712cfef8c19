"""Passing diffs, for diff battles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import msgspec
from markupsafe import Markup

from nixbench.arena.pages.entries import BattleEntry, MakerIdentity, has_pair
from nixbench.arena.pages.icons import BrandIcons
from nixbench.arena.showcase.giveaways import name_pattern
from nixbench.arena.votes.contenders import Contender
from nixbench.files import read_text
from nixbench.report.runs import Run
from nixbench.site import evidence
from nixbench.site.diffs import MOST_LINES, read_diff
from nixbench.site.highlight import markdown
from nixbench.site.library import Library
from nixbench.site.output import fingerprint
from nixbench.site.scrub import Scrubber
from nixbench.site.views import AgentView, BoardView


@dataclass(frozen=True)
class DiffCase:
    """A task that several agents have solved in different ways."""

    id: str
    name: str
    prompt: Markup | None
    entries: list[BattleEntry]


def find_diff_cases(
    views: Sequence[BoardView], library: Library, scrub: Scrubber, icons: BrandIcons
) -> list[DiffCase]:
    """From the first board that has any, since pass@1 means nothing across boards."""
    for view in views:
        if diff_cases := list(_diff_cases(view, library, scrub, icons)):
            return diff_cases
    return []


def _diff_cases(view: BoardView, library: Library, scrub: Scrubber, icons: BrandIcons) -> Iterator[DiffCase]:
    agents = [
        (agent, _identity(agent, icons))
        for agent in view.ranked
        if not evidence.holds_answers(agent.row.config)
    ]
    if len(agents) < 2:
        return
    for task_id, task in view.board.tasks.items():
        task_digest, entries = view.source.tasks[task_id].digest, []
        for agent, identity in agents:
            if not (run := _first_pass(agent, task_id)):
                continue
            if patch := _fit_to_judge(path := run.path / task_id / "diff.patch", agent, scrub):
                contender = Contender(task_id, identity.agent, fingerprint(_voted_on(run, task_id), patch))
                entries.append(BattleEntry(contender, identity, cache(partial(_as_json, path, scrub))))
        if has_pair(entries):
            known = library.find(task_id, task_digest, agents[0][0].runs)
            prompt = markdown(scrub.code(read_text(known.task.path / "prompt.md"))) if known else None
            yield DiffCase(task_id, task.name or task_id, prompt, entries)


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


def _identity(agent: AgentView, icons: BrandIcons) -> MakerIdentity:
    row = agent.row
    return MakerIdentity(
        agent=row.row_id,
        label=agent.name,
        harness=agent.detail,
        effort=row.config.effort or "",
        icon=None if row.config.scripted else icons.find(row.config.model or agent.name),
        mark="scripted" if row.config.scripted else None,
        pass_at_1=row.pass_at_1,
        pass_ci95=row.ci95,
    )
