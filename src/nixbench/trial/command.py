"""An agent that is the user's own shell command."""

from dataclasses import replace
from pathlib import Path

from nixbench.sandbox.command_line import CommandLine
from nixbench.sandbox.job import Job
from nixbench.trial.edit import Agent, Assignment, Edit
from nixbench.trial.launcher import Launcher, edit_from
from nixbench.trial.workshop import Workshop

SHELL_REFUSALS = (126, 127)


class CommandEditor:
    def __init__(self, workshop: Workshop, agent: Agent, line: CommandLine) -> None:
        self.agent, self._sandbox, self._line = agent, workshop.sandbox, line
        self._launcher = Launcher(workshop, agent, line.needs)
        self._connection = None
        if agent.config.gateway or agent.config.allow_hosts:
            # The gateway's libraries take a while to load.
            from nixbench.trial.connection import Connection

            self._connection = Connection(workshop.sandbox, agent, agent.config.model)

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        edit = self._run(assignment, worktree)
        refused = edit.process is not None and edit.process.returncode in SHELL_REFUSALS
        return replace(edit, cannot_start=refused and self._line.cannot_start)

    def _run(self, assignment: Assignment, worktree: Path) -> Edit:
        command = self._line.for_worktree(worktree)
        job = self._launcher.job(assignment, worktree, ["/bin/sh", "-c", command])
        if not (connection := self._connection):
            return edit_from(command, job, self._sandbox.run(job))

        def launch(url: str) -> tuple[str, Job]:
            return command, replace(job, env={**job.env, **connection.variables(url)})

        return connection.run(assignment, launch, assignment.prepared.briefing)
