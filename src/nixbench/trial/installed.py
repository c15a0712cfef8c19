"""Which agent CLIs this machine has. Each is asked for its version inside a sandbox, to prove that it starts there."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Literal

from nixbench.agents.adapters import Adapter, adapters
from nixbench.agents.gateway.providers import APIS, exported_url
from nixbench.corpus.trees import make_folder
from nixbench.errors import HostError, InputError, NixbenchError
from nixbench.results.identity import AgentConfig
from nixbench.sandbox.programs import Needs, which
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.edit import Agent
from nixbench.trial.launcher import Launcher
from nixbench.trial.workshop import Workshop, WorkshopSettings, open_workshop

State = Literal["ready", "no key", "not installed", "broken"]


@dataclass(frozen=True, kw_only=True)
class Installation:
    name: str
    installed: bool
    version: str | None
    path: str | None
    efforts: tuple[str, ...]
    ready: bool
    fix: str | None
    """What stands between the user and a run."""
    state: State
    credential: str | None
    """The variable that holds its key or names its server, or `subscription`."""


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
    program, version = which(adapter.program), None
    credential, fix = _credential(adapter)
    state: State = "ready" if credential else "no key"
    if not (program and workshop):
        state, fix = "not installed", _not_on_path(adapter)
    else:
        try:
            agent = Agent(id="", config=AgentConfig(harness=adapter.name))
            version = find_installation(workshop, adapter, agent)[1]
        except NixbenchError as error:
            state, fix = "broken", str(error)
    return Installation(
        name=adapter.name,
        installed=bool(program),
        version=version,
        path=str(program) if program else None,
        efforts=adapter.efforts,
        ready=state == "ready",
        fix=fix,
        state=state,
        credential=credential,
    )


def _credential(adapter: Adapter) -> tuple[str | None, str | None]:
    """What a run would use, or else how to get something."""
    apis = {provider: APIS[provider] for provider in adapter.providers}
    keys = [name for api in apis.values() for name in api.key_variables]
    servers = [name for provider, api in apis.items() if exported_url(provider) for name in api.url_variables]
    if name := next(filter(os.environ.get, (*keys, *servers)), None):
        return name, None
    fix = f"set {' or '.join(api.key_variables[0] for api in apis.values())}, or give --base-url"
    if not adapter.login:
        return None, fix
    try:
        return ("subscription", None) if adapter.login.read() else (None, f"{fix}; or {adapter.login.hint}")
    except InputError as error:
        return None, str(error)
