"""An agent that is a known CLI, started as its adapter describes."""

import os
import shlex
from dataclasses import replace
from pathlib import Path

import msgspec

from nixbench.agents.adapters import Invocation, LaunchRequest, Login, adapter
from nixbench.agents.gateway.headers import key_header
from nixbench.agents.merging import merge_settings
from nixbench.errors import InputError
from nixbench.results.identity import AgentConfig
from nixbench.sandbox.job import HOME, Job
from nixbench.text import Say
from nixbench.trial.agent_files import GivenFile, GivenFiles, home_beside, lay_out_files
from nixbench.trial.connection import Connection
from nixbench.trial.edit import Agent, Assignment, Edit
from nixbench.trial.installed import find_installation
from nixbench.trial.launcher import with_added
from nixbench.trial.workshop import Workshop


class AdapterEditor:
    def __init__(self, workshop: Workshop, agent: Agent, files: GivenFiles, say: Say) -> None:
        self._sandbox, self._adapter = workshop.sandbox, adapter(agent.config.harness)
        config = agent.config
        self._files, self._instruction = files, with_added(config.instruction or "", config)
        for name in self._adapter.login_files:
            if f"~/{name}" in files:
                raise InputError(
                    f"--agent-file: ~/{name} is a login, which a copy could log out and the agent could read; "
                    "give the files beside it one by one"
                )
        target = self._adapter.target(config.model or "", other_server=bool(config.base_url))
        provider = next((each for each in self._adapter.providers if each == config.gateway), target.provider)
        self._target = replace(target, provider=provider)
        self._launcher, version = find_installation(workshop, self._adapter, agent)
        self._login = self._adapter.login if config.login else self._login_for_want_of_key(config, say)
        config = msgspec.structs.replace(config, version=version, login=bool(self._login))
        self.agent = msgspec.structs.replace(agent, config=config)
        self._connection = Connection(workshop.sandbox, self.agent, self._target.model, say, self._login)
        # Settings that can't be merged are refused now, before any trial.
        self._with_settings(self._invocation("http://127.0.0.1", HOME))

    def _login_for_want_of_key(self, config: AgentConfig, say: Say) -> Login | None:
        """Decided where the trials run, since a cluster's workers have keys of their own."""
        login, keys = self._adapter.login, self._target.key_variables
        has_key = any(map(os.environ.get, keys)) or key_header(self._target.provider, config.headers)
        if not login or has_key or config.base_url:
            return None
        if not login.read():
            raise InputError(
                f"{keys[0]} is not set; export it, or give --base-url. For a subscription, {login.hint}"
            )
        say(f"{keys[0]} is not set, so {self._adapter.name} uses your subscription.")
        return login

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        config = self.agent.config

        def launch(url: str) -> tuple[str, Job]:
            plan = self._invocation(url, self._sandbox.path(home_beside(worktree)))
            argv = (*plan.argv, *config.arguments)
            job = self._launcher.job(assignment, worktree, argv)
            home = lay_out_files(self._with_settings(plan), worktree)
            # The user's plain settings outrank the adapter's; a key passed with --env never replaces the dummy.
            return shlex.join(argv), replace(job, home=home, env={**job.env, **plan.env, **config.settings})

        return self._connection.run(assignment, launch, self._instruction)

    def _invocation(self, gateway_url: str, home: Path) -> Invocation:
        config = self.agent.config
        request = LaunchRequest(
            target=self._target,
            effort=self._adapter.effort(self._target, config.effort),
            instruction=self._instruction,
            home=str(home),
            gateway_url=gateway_url,
            version=config.version or "",
            other_server=bool(config.base_url),
        )
        return (self._login.launch if self._login else self._adapter.launch)(request)

    def _with_settings(self, plan: Invocation) -> GivenFiles:
        """The user's files and the adapter's."""
        files = dict(self._files)
        for name, text in plan.home_files.items():
            place = f"~/{name}"
            if any(place.startswith(f"{at}/") or at.startswith(f"{place}/") for at in files):
                raise InputError(
                    f"--agent-file: something is in the way of the adapter's {place}; leave it out"
                )
            merged = merge_settings(place, files[place].content, text) if place in files else text
            files[place] = GivenFile("file", merged.encode())
        return files
