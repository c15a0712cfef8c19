"""Editors with no model behind them."""

from dataclasses import dataclass, replace
from pathlib import Path

from nixbench.corpus.answers import load_answers, load_reference
from nixbench.sandbox.job import Mount
from nixbench.sandbox.programs import Needs
from nixbench.trial.answer_tree import lay_out_answer
from nixbench.trial.edit import Agent, Assignment, Edit
from nixbench.trial.git import write_diff
from nixbench.trial.launcher import Launcher, edit_from
from nixbench.trial.source_store import adjust_locks
from nixbench.trial.workshop import Workshop

REPLAYS = ("reference", "wrong-answers", "idle")


@dataclass(frozen=True)
class SolutionEditor:
    """`--solution reference` and `--solution starter`."""

    agent: Agent

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        if self.agent.config.harness == "reference":
            load_reference(assignment.prepared.task).apply(worktree)
        return Edit()


@dataclass(frozen=True)
class FolderEditor:
    """Work that was done elsewhere, in a folder laid out by `start`."""

    agent: Agent
    folder: Path
    leave_out: Path | None = None
    """The results folder, which lies inside when the user grades from there."""

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        return Edit(tree=self.folder, leave_out=self.leave_out)


class ReplayEditor:
    """The demo's agents. Each is handed a patch, and applies it inside the agent's sandbox."""

    def __init__(self, workshop: Workshop, agent: Agent) -> None:
        self.agent, self._workshop = agent, workshop
        self._launcher = Launcher(workshop, agent, Needs())

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        prepared, replay = assignment.prepared, self.agent.config.command
        answers = load_answers(prepared.task)
        choices = (
            [answer for answer in answers.others if answer.kind == "wrong"]
            if replay == "wrong-answers"
            else []
        )
        answer = answers.reference if replay == "reference" else choices[0] if choices else answers.starter
        tree, patch = (
            worktree.with_name("answer"),
            Mount(worktree.with_name("answer.patch"), Path("/answer.patch")),
        )
        lay_out_answer(prepared.task, answer, prepared.sources, tree)
        adjust_locks(tree, prepared.sources)
        write_diff(self._workshop.neutral_repository, prepared.starter, tree, patch.source)
        patch.source.chmod(0o644)
        argv = ["git", "apply", "--verbose", str(self._workshop.sandbox.path(patch))]
        job = self._launcher.job(assignment, worktree, argv if patch.source.stat().st_size else ["true"])
        job = replace(job, mounts=[*job.mounts, patch])
        return edit_from(f"scripted: replay {answer.label}", job, self._workshop.sandbox.run(job))
