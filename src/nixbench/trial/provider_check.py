"""Ask an agent's provider, through the gateway and at no cost, whether it takes the key and has the model."""

import os
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import quote, urlsplit

import msgspec

from nixbench.agents.adapters import adapter
from nixbench.agents.gateway.headers import read_headers
from nixbench.agents.gateway.provider_errors import classify
from nixbench.agents.gateway.providers import APIS, same_model
from nixbench.agents.gateway.session import GatewaySession
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.errors import InputError, did_you_mean
from nixbench.text import first_few
from nixbench.trial.edit import Agent

WAIT_SECONDS = 40
MOST_BYTES = 2**24
WHOLE_LIST = {"openai": "", "anthropic": "?limit=1000", "gemini": "?pageSize=1000"}
WAY_OUT = "If it does work, give --skip-provider-check"


class _ListedModel(msgspec.Struct):
    id: str = ""
    name: str = ""
    """Gemini's form, which starts with `models/`."""


class _ModelList(msgspec.Struct):
    data: list[_ListedModel] = []
    models: list[_ListedModel] = []
    has_more: bool = False
    next_page: str = msgspec.field(default="", name="nextPageToken")


def check_provider(agent: Agent) -> None:
    """Raises only on a clear answer. A server that has no list of models is taken on trust, and so is a login."""
    config = agent.config
    provider = next((provider for provider in APIS if provider == config.gateway), None)
    if not provider or config.login:
        return
    model = config.model
    if model and config.harness != "command":
        model = adapter(config.harness).target(model, other_server=bool(config.base_url)).model
    settings = GatewaySettings(
        provider=provider,
        base_url=config.base_url,
        key=next(filter(None, map(os.environ.get, APIS[provider].key_variables)), None),
        headers=read_headers(agent.headers),
    )
    with GatewaySession(settings) as session, suppress(OSError, HTTPException, msgspec.DecodeError):
        listener = socket.create_server(("127.0.0.1", 0))
        port = listener.getsockname()[1]
        session.serve_model(listener)
        status, body = _get(port, f"/models{WHOLE_LIST[provider]}", settings)
        if status >= 400:
            _check_refusal(status, body, settings)
        # Azure lists its catalogue, and a request names a deployment.
        elif model and not (urlsplit(settings.upstream).hostname or "").endswith(".azure.com"):
            _check_model(model, msgspec.json.decode(body, type=_ModelList), port, settings)


def _get(port: int, path: str, settings: GatewaySettings) -> tuple[int, str]:
    headers = {"anthropic-version": "2023-06-01"} if settings.provider == "anthropic" else {}
    with closing(HTTPConnection("127.0.0.1", port, timeout=WAIT_SECONDS)) as connection:
        connection.request("GET", path, headers={"User-Agent": "nixbench", **headers})
        reply = connection.getresponse()
        return reply.status, reply.read(MOST_BYTES).decode(errors="replace")


def _check_refusal(status: int, body: str, settings: GatewaySettings) -> None:
    if status == 502 and "nixbench gateway" in body:
        said = msgspec.json.decode(body)["error"]["message"].removeprefix("nixbench gateway: ")
        raise InputError(f"{settings.upstream}: {said}; start it, or check --base-url and the network")
    # A restricted key may make requests, and not list models.
    if classify(status, body) == "bad_key" and "scope" not in body:
        raise InputError(
            f"{settings.upstream} refused the key (HTTP {status}); set {settings.key_variable} to a valid one. {WAY_OUT}"
        )


def _check_model(model: str, listed: _ModelList, port: int, settings: GatewaySettings) -> None:
    names = [each.id or each.name.removeprefix("models/") for each in (*listed.data, *listed.models)]
    if not names or listed.has_more or listed.next_page:
        return
    if any("*" in name or same_model(model, name) for name in names):
        return
    # An alias is in no list, and can still be looked up.
    status, body = _get(port, f"/models/{quote(model, safe='@')}", settings)
    if status == 200 and msgspec.json.decode(body, type=_ListedModel) != _ListedModel():
        return
    hint = did_you_mean(model, names) or f", only {first_few(names)}"
    raise InputError(f'{settings.upstream} lists no model "{model}"{hint}; correct --model. {WAY_OUT}')
