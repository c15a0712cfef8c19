"""A gateway in front of the scripted server, and requests to it in each protocol."""

import socket
from contextlib import contextmanager
from dataclasses import dataclass

import httpx

from nixbench.agents.gateway.diagnosis import AgentExit, diagnose
from nixbench.agents.gateway.providers import DUMMY_KEY
from nixbench.agents.gateway.session import GatewaySession
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.agents.prices import Prices
from tests.support.model_server import ModelServer

KEY = "real-key/0123456789"
PROVIDERS = {"responses": "openai", "chat": "openai", "messages": "anthropic", "gemini": "gemini"}
MODELS = {"openai": "gpt-5.5", "anthropic": "claude-opus-4-6", "gemini": "gemini-2.5-pro"}
PROTOCOLS = list(PROVIDERS)
HOSTED = Prices(likes={model: model for model in MODELS.values()})
"""The scripted server is local, so it has a price only if it is given one."""


def listen():
    listener = socket.create_server(("127.0.0.1", 0))
    return listener, listener.getsockname()[1]


@contextmanager
def closed_port():
    """Bound but not listening, so it refuses connections and nothing else can take it."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def request(protocol, model, stream, result=None):
    """A path and a body: a task at high effort with a shell tool, and perhaps that tool's result."""
    user = {"role": "user", "content": "Fix it."}
    if protocol == "gemini":
        answer = {"functionResponse": {"name": "bash", "response": {"output": result}}}
        parts = [{"text": "Fix it."}, *([answer] if result else [])]
        action = "streamGenerateContent?alt=sse" if stream else "generateContent"
        return f"/v1beta/models/{model}:{action}", {
            "contents": [{"role": "user", "parts": [part]} for part in parts],
            "tools": [{"functionDeclarations": [{"name": "bash"}]}],
            "generationConfig": {"thinkingConfig": {"thinkingLevel": "HIGH"}},
        }
    body = {"model": model, "stream": stream, "tools": [{"type": "function", "name": "bash"}]}
    if protocol == "responses":
        answer = {"type": "function_call_output", "call_id": "call_0", "output": result}
        items = [user, answer] if result else [user]
        return "/v1/responses", body | {"input": items, "reasoning": {"effort": "high"}}
    if protocol == "chat":
        answer = {"role": "tool", "tool_call_id": "call_0", "content": result}
        items = [user, answer] if result else [user]
        return "/v1/chat/completions", body | {"messages": items, "reasoning_effort": "high"}
    answer = {
        "role": "user",
        "content": [{"type": "tool_result", "tool_use_id": "call_0", "content": result}],
    }
    items = [user, answer] if result else [user]
    return "/v1/messages", body | {"messages": items, "output_config": {"effort": "high"}}


@dataclass
class Rig:
    protocol: str
    server: ModelServer
    session: GatewaySession
    client: httpx.Client
    stops: list

    def build(self, *, stream=True, model=None, result=None, **more):
        path, body = request(self.protocol, model or MODELS[PROVIDERS[self.protocol]], stream, result)
        return self.client.build_request("POST", path, json=body | more)

    def ask(self, **options):
        return self.client.send(self.build(**options))

    def record(self):
        self.session.close()
        return self.session.record()

    def verdict(self, exit_code=1):
        record = self.record()
        return diagnose(record, AgentExit(exit_code=exit_code, timed_out=False, seconds=record.seconds))


@contextmanager
def gateway(protocol="chat", *faults, tls=None, **settings):
    provider, stops = PROVIDERS[protocol], []
    dummies = {"Authorization": f"Bearer {DUMMY_KEY}", "x-api-key": DUMMY_KEY, "x-goog-api-key": DUMMY_KEY}
    with ModelServer("ls", faults=faults, tls=tls) as server:
        usual = {"provider": provider, "model": MODELS[provider], "base_url": server.url, "key": KEY}
        usual["prices"] = HOSTED
        with GatewaySession(GatewaySettings(**usual | settings), stops.append) as session:
            listener, port = listen()
            session.serve_model(listener)
            url = f"http://127.0.0.1:{port}"
            with httpx.Client(base_url=url, headers=dummies, trust_env=False, verify=False) as client:
                yield Rig(protocol, server, session, client, stops)
