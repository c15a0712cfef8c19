"""From an agent's description to the editor that runs it on this machine."""

from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from nixbench.results.identity import SOLUTIONS
from nixbench.text import Say, say_nothing
from nixbench.trial.agent_files import GivenFiles, digests, in_worktree, read_agent_files
from nixbench.trial.edit import Agent, Assignment, Edit, Editor, Trouble
from nixbench.trial.given import Given
from nixbench.trial.scripted import ReplayEditor, SolutionEditor
from nixbench.trial.workshop import Workshop


def make_editor(
    workshop: Workshop, agent: Agent, say: Say = say_nothing, files: GivenFiles | None = None
) -> Editor:
    """Raises, before any trial, if this machine lacks something that the agent needs.

    `files` are those of `--agent-file`, where another machine has read them.
    """
    harness = agent.config.harness
    if harness in SOLUTIONS:
        return SolutionEditor(agent)
    if harness == "replay":
        return ReplayEditor(workshop, agent)
    files = read_agent_files(agent.files, workshop.hidden) if files is None else files
    config = msgspec.structs.replace(agent.config, files=digests(agent.files, files))
    agent = msgspec.structs.replace(agent, config=config)
    # The shell parser and the gateway's libraries take a while to load.
    if harness == "command":
        from nixbench.sandbox.command_line import CommandLine
        from nixbench.trial.command import CommandEditor, with_arguments

        line = CommandLine(with_arguments(config.command or "", config.arguments), Path(agent.folder))
        for name in line.missing:
            say(f"--agent-cmd names `{name}`, which is not on PATH.")
        given = Given(agent, line.named, line.needs.projects, workshop.hidden)
        editor: Editor = CommandEditor(workshop, given.identified(), line, files, say)
    else:
        from nixbench.trial.adapted import AdapterEditor

        given = Given(agent, (), (), workshop.hidden)
        editor = AdapterEditor(workshop, given.identified(), files, say)
    return _Watched(_Staged(editor, workshop), given, in_worktree(files))


@dataclass(frozen=True)
class _Staged:
    """Gives the agent its task's staging network, if that has one."""

    editor: Editor
    workshop: Workshop

    @property
    def agent(self) -> Agent:
        return self.editor.agent

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        if not assignment.prepared.task.staging:
            return self.editor.edit(assignment, worktree)
        from nixbench.trial.staging import with_staging

        with with_staging(self.workshop, assignment, worktree, self.agent.config.limits) as staged:
            return self.editor.edit(staged, worktree)


@dataclass(frozen=True)
class _Watched:
    """Runs the agent only while its files are those that its row stands for."""

    editor: Editor
    given: Given
    ungraded: frozenset[str]

    @property
    def agent(self) -> Agent:
        return self.editor.agent

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        if changed := self.given.changed():
            reason = (
                f"{changed} has changed since the study began, so this would be another agent; restore it"
            )
            return Edit(trouble=Trouble("fatal", f"{reason}, or start a new study"))
        return replace(self.editor.edit(assignment, worktree), given=self.ungraded)
