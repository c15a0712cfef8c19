"""What an agent's program may see and use, and how its ending is recorded."""

import os
import shlex
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nixbench.agents.gateway.providers import exported_placeholders
from nixbench.corpus.task import AGENT_SECONDS
from nixbench.corpus.trees import read_files
from nixbench.errors import InputError
from nixbench.results.identity import AgentConfig
from nixbench.sandbox.hiding import check_mount, is_hidden
from nixbench.sandbox.job import Exit, Job, Mount, View
from nixbench.sandbox.private_files import open_up
from nixbench.sandbox.programs import Needs
from nixbench.text import SHORTEST_SECRET
from nixbench.trial.check import process_record
from nixbench.trial.edit import Agent, Assignment, Edit, Trouble
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import WORKSPACE, Workshop

OUTAGE_EXIT = 75


class Launcher:
    """Looks an agent's programs, mounts and variables up on this machine, once, and makes its jobs."""

    def __init__(self, workshop: Workshop, agent: Agent, needs: Needs) -> None:
        self._workshop, self._config = workshop, agent.config
        self._env = dict(agent.config.settings)
        for name in agent.env:
            if name not in os.environ:
                raise InputError(f"--env {name}: the variable is not set; export it first")
            self._env[name] = os.environ[name]
        # The user's PATH is searched after the sandbox's own, which has Nix on it.
        self._more_path = self._env.pop("PATH", "")
        self._secrets = [
            os.fsencode(self._env[name])
            for name in agent.env
            if name not in ("PATH", "HOME") and len(self._env[name]) >= SHORTEST_SECRET
        ]
        for path in map(Path, agent.mounts):
            check_mount(path, workshop.hidden)
            needs.add_path(path)
        isolated = workshop.sandbox.isolation != "none"
        for path in needs.programs if isolated else ():
            if is_hidden(path, workshop.hidden):
                raise InputError(
                    f"{path}: lies among tasks, results or the harness, which agents may not see; move it"
                )
        self._view = needs.view(workshop.toolchain.nix) if isolated else View()
        self._view, self._copies = open_up(self._view, workshop.scratch)
        self._bin = Mount(Path(tempfile.mkdtemp(dir=workshop.scratch)), Path("/opt/agent/bin"))
        self._bin.source.chmod(0o755)
        self._has_programs = False
        for name, program in needs.on_path.items():
            # The sandbox's own Nix and basic tools are set up for it; the host's are not.
            own = [workshop.base.opt.source / place / name for place in ("bin", "stdenv")]
            if name == "python3" or not any(map(os.path.lexists, own)):
                _write_starter(self._bin.source / name, program)
                self._has_programs = True

    def bare_job(self, workdir: Path, argv: Sequence[str], log: Path, timeout_seconds: float) -> Job:
        """With the agent's programs, and nothing of a task."""
        return Job(
            argv=argv,
            workdir=Mount(workdir, WORKSPACE, writable=True),
            mounts=[*self._copies, *([self._bin] if self._has_programs else [])],
            search_first=self._workshop.sandbox.path(self._bin) if self._has_programs else None,
            search_last=self._more_path,
            view=self._view,
            log=log,
            timeout_seconds=timeout_seconds,
        )

    def job(self, assignment: Assignment, worktree: Path, argv: Sequence[str]) -> Job:
        prepared = assignment.prepared
        seconds = self._config.timeout_seconds or AGENT_SECONDS[prepared.task.suite]
        job = self.bare_job(worktree, argv, assignment.evidence / "agent.log", seconds)
        around = self._workshop.surroundings(prepared, job.workdir)
        if staging := assignment.staging:
            search = os.pathsep.join(
                filter(None, [str(self._workshop.sandbox.path(staging)), job.search_last])
            )
            job = replace(job, mounts=[*job.mounts, staging], search_last=search)
        return replace(
            job,
            mounts=[*around.mounts, *job.mounts],
            source_store=around.source_store,
            env={**self._env, **around.env},
            limits=self._config.limits,
            open_network=self._config.network == "enabled",
            secrets=without_given(self._secrets, prepared),
            stop=assignment.stop,
        )


def with_added(instruction: str, config: AgentConfig) -> str:
    """What the agent is told, with the user's `--instruction` after it."""
    return (
        f"{instruction.rstrip()}\n\n{config.added_instruction}" if config.added_instruction else instruction
    )


def without_given(secrets: Sequence[bytes], prepared: PreparedTask) -> list[bytes]:
    """What the task itself contains is no secret, and masking it would spoil a right answer."""
    given = [prepared.task.prompt.encode(), *read_files(prepared.starter).values()] if secrets else []
    return [secret for secret in secrets if not any(secret in text for text in given)]


def _write_starter(path: Path, program: Path) -> None:
    """A script, not a link: a virtual environment's Python goes by the path that it was started with."""
    path.write_bytes(os.fsencode(f'#!/bin/sh\nexec {shlex.quote(str(program))} "$@"\n'))
    path.chmod(0o755)


def edit_from(command: str, job: Job, ended: Exit) -> Edit:
    placeholders = set(map(os.fsencode, exported_placeholders()))
    edit = Edit(
        process=process_record(command, ended),
        limit=ended.breach,
        disturbance=ended.disturbance,
        secrets=[secret for secret in job.secrets if secret not in placeholders],
    )
    if ended.returncode == OUTAGE_EXIT:
        return replace(
            edit, trouble=Trouble("outage", f"the command reported an outage (exit {OUTAGE_EXIT})")
        )
    return edit
