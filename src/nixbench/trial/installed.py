"""Which agent CLIs this machine has. Each is asked for its version inside a sandbox, to prove that it starts there."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace

from nixbench.agents.adapters import Adapter, adapters
from nixbench.agents.gateway.providers import APIS
from nixbench.corpus.trees import make_folder
from nixbench.errors import HostError, NixbenchError
from nixbench.results.identity import AgentConfig
from nixbench.sandbox.programs import Needs, which
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.edit import Agent
from nixbench.trial.launcher import Launcher
from nixbench.trial.workshop import Workshop, WorkshopSettings, open_workshop


@dataclass(frozen=True)
class Installation:
    name: str
    installed: bool
    version: str | None
    path: str | None
    efforts: tuple[str, ...]
    ready: bool
    fix: str | None
    """What stands between the user and a run."""


def find_installation(workshop: Workshop, adapter: Adapter, agent: Agent) -> tuple[Launcher, str]:
    needs = Needs()
    if not (program := needs.add_named(adapter.program)):
        raise HostError(_not_on_path(adapter))
    launcher = Launcher(workshop, agent, needs)
    with scratch_folder(workshop.scratch) as folder:
        make_folder(folder / "empty")
        job = launcher.bare_job(
            folder / "empty", [adapter.program, *adapter.version_arguments], folder / "log", 120
        )
        code = workshop.sandbox.run(replace(job, env=adapter.version_env)).returncode
        said = job.log.read_text(errors="replace").strip()
    if code or not (version := adapter.parse_version(said)):
        raise HostError(
            f"{program}: doesn't start in the sandbox (exit {code}): {said[-400:]}\n"
            f"Show what it needs with --mount, or install it again: {adapter.install_hint}"
        )
    return launcher, version


def _not_on_path(adapter: Adapter) -> str:
    return f"`{adapter.program}` is not on PATH; install it: {adapter.install_hint}"


def survey() -> list[Installation]:
    known = list(adapters().values())
    with ExitStack() as stack:
        workshop: Workshop | None = None
        if any(which(adapter.program) for adapter in known):
            try:
                workshop = stack.enter_context(open_workshop(WorkshopSettings()))
            except HostError:
                workshop = stack.enter_context(open_workshop(WorkshopSettings(isolation="none")))
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(lambda adapter: _look_at(workshop, adapter), known))


def _look_at(workshop: Workshop | None, adapter: Adapter) -> Installation:
    program, version, fix = which(adapter.program), None, None
    keys = [name for provider in adapter.providers for name in APIS[provider].key_variables]
    keys += [adapter.login.variable] if adapter.login else []
    if not (program and workshop):
        fix = _not_on_path(adapter)
    else:
        try:
            version = find_installation(
                workshop, adapter, Agent(id="", config=AgentConfig(harness=adapter.name))
            )[1]
        except NixbenchError as error:
            fix = str(error)
    if not fix and not any(map(os.environ.get, keys)):
        fix = f"set {' or '.join(keys)}, or give --base-url"
    return Installation(
        adapter.name, bool(program), version, str(program) if program else None, adapter.efforts, not fix, fix
    )
