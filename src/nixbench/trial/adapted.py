"""An agent that is a known CLI, started as its adapter describes."""

import shlex
from dataclasses import replace
from pathlib import Path

import msgspec

from nixbench.agents.adapters import LaunchRequest, adapter
from nixbench.corpus.trees import make_folder, write_text
from nixbench.sandbox.job import HOME, Job, Mount
from nixbench.trial.connection import Connection
from nixbench.trial.edit import Agent, Assignment, Edit
from nixbench.trial.installed import find_installation
from nixbench.trial.workshop import Workshop


class AdapterEditor:
    def __init__(self, workshop: Workshop, agent: Agent) -> None:
        self._sandbox, self._adapter = workshop.sandbox, adapter(agent.config.harness)
        config = agent.config
        target = self._adapter.target(config.model or "", other_server=bool(config.base_url))
        provider = next((each for each in self._adapter.providers if each == config.gateway), target.provider)
        self._target = replace(target, provider=provider)
        self._login = None if config.gateway else self._adapter.login
        self._launcher, version = find_installation(workshop, self._adapter, agent)
        self.agent = msgspec.structs.replace(
            agent, config=msgspec.structs.replace(agent.config, version=version)
        )
        self._connection = Connection(workshop.sandbox, self.agent, self._target.model, self._login)

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        config, login = self.agent.config, self._login
        home = Mount(worktree.with_name("home"), HOME)

        def launch(url: str) -> tuple[str, Job]:
            request = LaunchRequest(
                target=self._target,
                effort=self._adapter.effort(self._target, config.effort),
                instruction=config.instruction or "",
                home=str(self._sandbox.path(home)),
                gateway_url=url,
                other_server=bool(config.base_url),
            )
            plan = (login.launch if login else self._adapter.launch)(request)
            make_folder(home.source)
            for name, text in plan.home_files.items():
                make_folder((home.source / name).parent)
                write_text(home.source / name, text)
            job = self._launcher.job(assignment, worktree, plan.argv)
            # The user's plain settings outrank the adapter's; a key passed with --env never replaces the dummy.
            return shlex.join(plan.argv), replace(
                job, home=home, env={**job.env, **plan.env, **config.settings}
            )

        return self._connection.run(assignment, launch, config.instruction or "")
