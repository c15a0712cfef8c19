"""An agent's way out of its sandbox: the model gateway and the allowed hosts."""

import os
import socket
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from nixbench.agents.adapters.base import UNSET, Login
from nixbench.agents.gateway.budget import Budget, LocalAccount
from nixbench.agents.gateway.diagnosis import AgentExit, diagnose, safety_stop, saw_trouble
from nixbench.agents.gateway.headers import read_headers
from nixbench.agents.gateway.hosts import AllowedHost
from nixbench.agents.gateway.providers import APIS, LoginToken, gateway_env, is_placeholder, same_model
from nixbench.agents.gateway.record import GatewayRecord
from nixbench.agents.gateway.session import GatewaySession
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.agents.prices import Prices
from nixbench.agents.trajectory import Subject
from nixbench.errors import InputError
from nixbench.results.records import Wire
from nixbench.sandbox.job import Exit, Job, Sandbox, Stop
from nixbench.sandbox.log import mask_json
from nixbench.text import SHORTEST_SECRET, Say
from nixbench.trial.edit import Agent, Assignment, Edit, Trouble
from nixbench.trial.launcher import OUTAGE_EXIT, edit_from, without_given

FIRST_OWN_PORT = 47800
MOST_SWAPS = 5
Serve = Callable[[socket.socket], None]


def _read(login: Login) -> LoginToken:
    if not (token := login.read()):
        raise InputError(f"--login: there is no login on this machine; {login.hint}")
    return token


class Connection:
    def __init__(
        self, sandbox: Sandbox, agent: Agent, model: str | None, say: Say, login: Login | None = None
    ) -> None:
        """`model` is the one asked for, as its provider names it. `login` is the one in use, if any is."""
        self._login = login
        self._sandbox, self._config, self._model = sandbox, agent.config, model
        provider = next((provider for provider in APIS if provider == agent.config.gateway), None)
        keys = (os.environ.get(name) for name in (APIS[provider].key_variables if provider else ()))
        self._settings = GatewaySettings(
            provider=provider,
            model=model,
            base_url=agent.config.base_url,
            key=None if login else next(filter(None, keys), None),
            login=_read(login) if login else None,
            headers=read_headers(agent.headers),
            prices=Prices.load(Path(agent.prices) if agent.prices else None),
            account=LocalAccount(Budget(agent.max_cost_usd)) if agent.max_cost_usd else None,
            allowed_hosts=tuple(map(AllowedHost.parse, agent.config.allow_hosts)),
        )
        for allowed in self._settings.allowed_hosts:
            if allowed.loopback and (allowed.port or 0) < 1024:
                raise InputError(f"--allow-host {allowed.host}: give a loopback host a port of 1024 or above")
        if provider and model and not self._settings.price(model):
            say(f"Costs will be unknown, since {self._settings.unpriced(model)}")

    def variables(self, url: str) -> dict[str, str]:
        """What sends the provider's own libraries to the gateway, with a dummy key."""
        return gateway_env(self._settings.provider, url) if self._settings.provider else {}

    def run(self, assignment: Assignment, launch: Callable[[str], tuple[str, Job]], instruction: str) -> Edit:
        """`launch` is given the gateway's URL, and returns the command to record and the job."""
        stop = Stop(assignment.stop)
        try:
            settings = replace(self._settings, account=assignment.account, login=self._token())
        except InputError as error:
            return Edit(trouble=Trouble("fatal", str(error)))
        with GatewaySession(settings, on_stop=lambda _: stop.set()) as session:
            url, listeners, env = self._open(session)
            command, job = launch(url)
            real = (
                key for key in settings.secrets if len(key) >= SHORTEST_SECRET and not is_placeholder(key)
            )
            keys = without_given([key.encode() for key in real], assignment.prepared)
            job = replace(
                job, env={**job.env, **env}, listeners=listeners, stop=stop, secrets=[*job.secrets, *keys]
            )
            ended = self._sandbox.run(job)
        record = session.record()
        # Stopping the agent at a bad key is no interruption: the trial is recorded, as an error.
        edit = edit_from(command, job, replace(ended, stopped=ended.stopped and not record.diagnosis))
        if settings.provider:
            config = self._config
            subject = Subject(
                name=config.harness, instruction=instruction, version=config.version, model=config.model
            )
            (assignment.evidence / "trajectory.json").write_bytes(
                mask_json(session.trajectory(subject), job.secrets)
            )
        trouble = self._trouble(record, ended, edit.trouble)
        return replace(edit, trouble=trouble, usage=record.usage, wire=self._wire(record))

    def _token(self) -> LoginToken | None:
        """Read for each trial, since the user's own CLI may have renewed it."""
        if not self._login:
            return None
        token = _read(self._login)
        if not self._login.route or self._config.base_url:
            return token
        return self._login.route(token)

    def _trouble(self, record: GatewayRecord, ended: Exit, claimed: Trouble | None) -> Trouble | None:
        """`claimed` is what the command's own exit code says."""
        ending = AgentExit(exit_code=ended.returncode, timed_out=ended.timed_out, seconds=ended.seconds)
        if found := diagnose(record, ending):
            return Trouble(found.kind, found.message, found.retry_after)
        if not self._settings.provider:
            return claimed
        if ended.returncode == OUTAGE_EXIT:
            return claimed if saw_trouble(record) else None
        # A CLI can do nothing without its model. The user's own command can, and its row is then marked.
        if not record.exchanges and (self._config.instruction or ended.returncode != 0):
            who = self._config.harness if self._config.instruction else "the command"
            how = "ran out of time" if ended.timed_out else f"exited {ended.returncode}"
            added = ", and check --agent-arg and --agent-file" * bool(
                self._config.arguments or self._config.files
            )
            return Trouble(
                "command", f"{who} {how} and had sent no request to the model; see agent.log{added}"
            )
        return claimed

    def _open(self, session: GatewaySession) -> tuple[str, dict[int, Serve], dict[str, str]]:
        """The gateway's URL, the ports to listen on in the sandbox, and the variables that name the proxy."""
        if self._config.network == "enabled":
            if not self._settings.provider:
                return "", {}, {}
            listener = socket.create_server(("127.0.0.1", 0))
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            session.serve_model(listener)
            return url, {}, {}
        listeners: dict[int, Serve] = {
            allowed.port: partial(session.forward, host=allowed.host, port=allowed.port)
            for allowed in self._settings.allowed_hosts
            if allowed.loopback and allowed.port
        }
        free = (port for port in range(FIRST_OWN_PORT, 2**16) if port not in listeners)
        model_port, proxy_port = next(free), next(free)
        listeners[proxy_port] = session.serve_proxy
        if self._settings.provider:
            listeners[model_port] = session.serve_model
        proxy = f"http://127.0.0.1:{proxy_port}"
        env = {"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "NO_PROXY": "127.0.0.1,localhost"}
        env |= {name.lower(): value for name, value in env.items()}
        return f"http://127.0.0.1:{model_port}", listeners, env

    def _wire(self, record: GatewayRecord) -> Wire:
        main = record.main
        differences = []
        if self._model and (others := sorted({e.model for e in main if e.model and e.model != self._model})):
            differences.append(f"model {self._model} was asked for, and {' and '.join(others)} sent")
        swaps = {(e.model or self._model, e.reply_model) for e in main}
        differences += sorted(
            f"model {sent} was sent, and {named} answered"
            for sent, named in swaps
            if sent and named and not same_model(sent, named)
        )[:MOST_SWAPS]
        if main and self._config.effort not in (None, UNSET) and record.efforts != (self._config.effort,):
            sent = " and ".join(record.efforts) or "none"
            differences.append(f"effort {self._config.effort} was asked for, and {sent} sent")
        return Wire(
            models=record.models,
            efforts=record.efforts,
            reply_models=record.reply_models,
            differences=tuple(differences),
            statuses=dict(Counter(str(exchange.status or "none") for exchange in record.exchanges)),
            refused=tuple(f"{refusal.kind} {refusal.target}" for refusal in record.refused),
            answered=any(
                e.status == 200 or e.fault in ("context_overflow", "safety_stop") for e in record.exchanges
            ),
            unmetered=record.unmetered,
            safety_stop=safety_stop(record),
        )
