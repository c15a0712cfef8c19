"""Each recipe of docs/providers.md, run as it is written there, against a scripted server of that shape."""

import re
import shlex
from dataclasses import dataclass, field

import pytest

from nixbench.agents.gateway.providers import upstream_url
from tests.support.bench import CHECKOUT, SOLVE
from tests.support.model_server import Fault, ModelServer
from tests.support.model_server_wire import event

KEY = "sk-of-that-server-0123456789"
VERSION = "api-version=2025-04-01-preview"
COUNTS = {"prompt_tokens": 1000, "completion_tokens": 50, "total_tokens": 1050}


@dataclass
class Shape:
    path: str
    headers: dict
    """Those that it requires. None is one that it must not be sent."""
    preamble: bytes = b""
    turn: dict = field(default_factory=dict)
    refuses: str = ""
    """A field of the request."""


SHAPES = {
    "OpenRouter": Shape(
        "/api/v1/chat/completions",
        {"authorization": f"Bearer {KEY}", "x-title": "nixbench"},
        preamble=b": OPENROUTER PROCESSING\n\n",
        turn={"usage": COUNTS | {"cost": 0.004, "is_byok": False}},
    ),
    "vLLM": Shape("/v1/responses", {"authorization": None}),
    "Ollama": Shape(
        "/v1/chat/completions", {"authorization": None}, turn={"usage": COUNTS}, refuses="reasoning_effort"
    ),
    "LiteLLM": Shape(
        "/v1/messages?beta=true", {"authorization": f"Bearer {KEY}", "x-litellm-tags": "nixbench"}
    ),
    "Azure OpenAI": Shape(
        f"/openai/deployments/my-gpt/chat/completions?{VERSION}",
        {"api-key": KEY, "authorization": None},
        preamble=event(
            {"id": "", "model": "", "choices": [], "prompt_filter_results": [{"prompt_index": 0}]}
        ),
        turn={"model": "gpt-5.5-2026-04-23"},
    ),
}


class ShapedServer(ModelServer):
    def __init__(self, shape):
        super().__init__(SOLVE, faults=[Fault("altered", turn=shape.turn)])
        self.shape, self.preamble = shape, shape.preamble

    def receive(self, request):
        number, fault = super().receive(request)
        if request.path != self.shape.path:
            return number, Fault(404)
        if any(request.headers.get(name) != value for name, value in self.shape.headers.items()):
            return number, Fault(401)
        return number, Fault(400) if self.shape.refuses in request.body else fault


def recipe(name, server):
    """Its variables and its arguments, with the scripted server's address for the real one's."""
    page = (CHECKOUT / "docs/providers.md").read_text()
    script = re.search(rf"### {name}\n.*?```sh\n(.*?)```", page, re.DOTALL)[1].replace("\\\n", "")
    script, addresses = re.subn(r"https?://[^/\s]+", server.url, re.sub(r"\$\w+", KEY, script))
    assert addresses == 1
    *exports, command = map(shlex.split, script.splitlines())
    return dict(word.split("=") for line in exports for word in line[1:]), command[1:]


@pytest.mark.parametrize("name", SHAPES)
def test_a_recipe_solves_a_task_and_a_local_server_has_no_price(cli_bench, name):
    cli_bench.task()
    with ShapedServer(SHAPES[name]) as server:
        env, arguments = recipe(name, server)
        done = cli_bench.cli(*arguments, "--json", "--retries", 0, **env, AZURE_OPENAI_API_KEY=KEY)
    assert (done.result["outcome"], done.result["wire"]["statuses"]) == ("pass", {"200": 2}), done.err
    usage = done.result["usage"]
    assert (usage["input_tokens"], usage["output_tokens"], usage["cost_usd"]) == (2000, 100, None)
    assert f'[models."{server.requests[-1].model}"]' in done.err


@pytest.mark.parametrize(
    ("base", "path", "sent"),
    [
        (f"/openai/deployments/d?{VERSION}", "responses", f"/openai/responses?{VERSION}"),
        (f"/openai/responses?{VERSION}", "responses", f"/openai/responses?{VERSION}"),
        (
            f"/openai/deployments/v2/chat/completions?{VERSION}",
            "chat/completions",
            f"/openai/deployments/v2/chat/completions?{VERSION}",
        ),
        ("/openai/v1/", "responses", "/openai/v1/responses?api-version=agent"),
    ],
)
def test_azure_s_addresses_are_taken_as_its_portal_shows_them(base, path, sent):
    assert (
        upstream_url("openai", f"https://r.test{base}", "v1", path, "api-version=agent")
        == f"https://r.test{sent}"
    )
