"""An agent that is the user's own shell command."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nixbench.corpus.trees import write_text
from nixbench.errors import InputError
from nixbench.sandbox.command_line import CommandLine
from nixbench.sandbox.job import Job
from nixbench.sandbox.shell import ends_in_argument, reads_arguments
from nixbench.text import Say
from nixbench.trial.agent_files import GivenFiles, lay_out_files
from nixbench.trial.edit import Agent, Assignment, Edit
from nixbench.trial.git import PROMPT_FILE
from nixbench.trial.launcher import Launcher, edit_from, with_added
from nixbench.trial.workshop import Workshop

SHELL_REFUSALS = (126, 127)


def with_arguments(command: str, arguments: Sequence[str]) -> str:
    """They go at its end, unless it places them itself."""
    if not arguments or reads_arguments(command):
        return command
    if not ends_in_argument(f"{command.rstrip()} argument"):
        raise InputError(
            '--agent-arg: nothing can follow the end of --agent-cmd; write "$@" where they belong'
        )
    return f"{command.rstrip()} {shlex.join(arguments)}"


class CommandEditor:
    def __init__(
        self, workshop: Workshop, agent: Agent, line: CommandLine, files: GivenFiles, say: Say
    ) -> None:
        self.agent, self._sandbox, self._line, self._files = agent, workshop.sandbox, line, files
        self._launcher = Launcher(workshop, agent, line.needs)
        self._connection = None
        if agent.config.gateway or agent.config.allow_hosts:
            # The gateway's libraries take a while to load.
            from nixbench.trial.connection import Connection

            self._connection = Connection(workshop.sandbox, agent, agent.config.model, say)

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        edit = self._run(assignment, worktree)
        refused = edit.process is not None and edit.process.returncode in SHELL_REFUSALS
        return replace(edit, cannot_start=refused and self._line.cannot_start)

    def _run(self, assignment: Assignment, worktree: Path) -> Edit:
        command = self._line.for_worktree(worktree)
        config = self.agent.config
        briefing = with_added(assignment.prepared.briefing, config)
        if config.added_instruction:
            write_text(worktree / PROMPT_FILE, f"{briefing}\n")
        positional = ("/bin/sh", *config.arguments) if config.arguments else ()
        job = self._launcher.job(assignment, worktree, ["/bin/sh", "-c", command, *positional])
        if self._files:
            job = replace(job, home=lay_out_files(self._files, worktree))
        if not (connection := self._connection):
            return edit_from(command, job, self._sandbox.run(job))

        def launch(url: str) -> tuple[str, Job]:
            return command, replace(job, env={**job.env, **connection.variables(url)})

        return connection.run(assignment, launch, briefing)
