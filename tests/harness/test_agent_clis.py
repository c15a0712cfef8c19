"""The six real CLIs, through the real sandbox and gateway, against a scripted model on loopback."""

import json
import shlex
import subprocess

import pytest

from nixbench.files import shipped
from tests.support.bench import installed, write
from tests.support.model_server import Fault, ModelServer

KEY = "sk-the-real-key-0123456789"
KEYS = dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"), KEY)
TASK = "host-module-paths"
MODELS = {
    "codex": "gpt-5.5",
    "claude-code": "claude-opus-4-6",
    "opencode": "gpt-5.5",
    "gemini-cli": "gemini-3.1-pro-preview",
    "mini-swe-agent": "gpt-5.5",
    "pi": "gpt-5.5",
}
REFUSAL = {"ending": "refusal", "tool": None}
ADDED = {
    "codex": ("~/.codex/config.toml", "--ephemeral"),
    "claude-code": ("~/.claude/settings.json", "--no-session-persistence"),
    "opencode": ("opencode.json", "--thinking"),
    "gemini-cli": ("~/.gemini/settings.json", "--skip-trust"),
    "mini-swe-agent": ("~/own.json", "--yolo"),
    "pi": ("~/.pi/agent/models.json", "--offline"),
}
"""A place for settings, and an argument."""
EACH_CLI = pytest.mark.parametrize("agent", MODELS)


@pytest.fixture
def bench(cli_bench):
    cli_bench.tasks = shipped("tasks")
    cli_bench.env |= KEYS
    return cli_bench


def solution():
    text = (shipped("tasks") / TASK / "reference/lib/modules-for.nix").read_text()
    return f"printf %s {shlex.quote(text)} > lib/modules-for.nix; nix-instantiate --eval --strict -A gate.config.fleet; env"


def run(bench, agent, server, *flags):
    who = ["--agent", agent, "--model", MODELS[agent], "--base-url", server.url]
    return bench.cli("run", TASK, "--json", *who, "--retries", 0, *flags)


@EACH_CLI
def test_it_solves_a_real_task_after_riding_out_a_429_and_a_500(bench, agent):
    faults = [Fault(429, times=1, retry_after=1), Fault(500, times=1, after=2)]
    model, (place, argument) = MODELS[agent], ADDED[agent]
    files = {"prices.toml": f'models."{model}".like = "{model}"', "told.md": "said-in-the-instruction"}
    write(bench.root, files | {"notes.md": "said-in-the-notes", "own": "" if "toml" in place else "{}"})
    with ModelServer(f"cat notes.md; {solution()}", key=KEY, faults=faults) as server:
        done = run(
            *(
                bench,
                agent,
                server,
                "--effort",
                "high",
                "--prices",
                "prices.toml",
                "--instruction",
                "told.md",
            ),
            *("--agent-file", "notes.md:.", "--agent-file", f"own:{place}", "--agent-arg", argument),
        )
    result, config = done.result, done.json["runs"][0]["metadata"]["config"]
    assert result["outcome"] == "pass", done.log
    assert result["agent_id"].startswith(f"{model.replace('.', '-')}-{agent}-high-with-")
    assert result["agent"]["command"].endswith(argument)
    assert done.file("diff.patch").read_text().count("diff --git") == 1
    assert config["version"][0].isdigit()
    assert {"200", "429", "500"} == set(result["wire"]["statuses"])
    assert (result["wire"]["efforts"], result["wire"]["refused"]) == (["high"], [])
    assert 0 < result["usage"]["cached_tokens"] < result["usage"]["input_tokens"]
    assert result["usage"]["cost_usd"] > 0
    assert not [tool for request in server.requests for tool in request.tools if "web" in tool.lower()]
    trajectory = done.file("trajectory.json")
    assert all(
        text in trajectory.read_text() for text in ("Europe/Lisbon", "in-the-notes", "in-the-instruction")
    )
    validator = [installed("harbor/bin/python"), "-m", "harbor.utils.trajectory_validator", trajectory]
    subprocess.run(validator, env={"HARBOR_TELEMETRY": "0"}, check=True)
    assert not [
        path for path in bench.results.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()
    ]


@EACH_CLI
def test_a_bad_key_stops_the_study_at_once_with_the_fix(bench, agent):
    with ModelServer(key="another") as server:
        done = run(bench, agent, server, "--trials", 3)
    assert (done.code, done.result["outcome"], done.result["error_kind"]) == (2, "error", "fatal")
    assert "_API_KEY to a valid one" in done.err
    assert json.loads(done.file("trajectory.json").read_text())["steps"]


@pytest.mark.parametrize("status", [429, 500])
def test_a_cli_that_gives_up_on_an_outage_is_an_error(bench, status):
    with ModelServer(faults=[Fault(status, retry_after=0)]) as server:
        done = run(bench, "codex", server)
    assert (done.code, done.result["outcome"], done.result["error_kind"]) == (3, "error", "outage")


def test_a_cli_whose_context_is_full_has_failed(bench):
    with ModelServer(faults=[Fault("overflow")]) as server:
        done = run(bench, "codex", server)
    assert (done.result["outcome"], done.json["runs"][0]["metadata"]["effort"]) == ("fail", "xhigh")


@pytest.mark.parametrize("agent", ["opencode", "mini-swe-agent", "pi"])
def test_another_servers_model_name_is_sent_whole(bench, agent):
    for model in ("openai/gpt-oss-20b", "google/gemma-3-4b-it"):
        with ModelServer() as server:
            bench.cli("run", TASK, "--agent", agent, "--model", model, "--base-url", server.url)
        assert {(each.protocol, each.model) for each in server.requests if each.protocol} == {("chat", model)}


@pytest.mark.parametrize(
    ("agent", "model", "asked", "effort", "sent"),
    [
        ("claude-code", "claude-haiku-4-5", (), "default", ["31999 thinking tokens"]),
        ("claude-code", "claude-opus-4-1", ("--effort", "max"), "default", ["31999 thinking tokens"]),
        ("claude-code", "claude-opus-4-5", (), "high", ["high"]),
        ("claude-code", "claude-opus-4-6", ("--effort", "xhigh"), "high", ["high"]),
        ("pi", "claude-opus-5-5", (), "max", ["max"]),
        ("gemini-cli", "gemini-4-neon", (), "xhigh", ["xhigh"]),
        ("opencode", "gemini-4-neon", (), "high", ["high"]),
        ("mini-swe-agent", "gemini-4-neon", ("--effort", "max"), "xhigh", ["xhigh"]),
    ],
)
def test_the_id_has_the_effort_that_is_sent_to_the_exported_url(bench, agent, model, asked, effort, sent):
    with ModelServer() as server:
        urls = dict.fromkeys(("ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL"), server.url)
        done = bench.cli("run", TASK, "--json", "--agent", agent, "--model", model, *asked, **urls)
    wire = done.result["wire"]
    assert done.result["agent_id"] == f"{model}-{agent}-{effort}"
    assert (wire["efforts"], wire["reply_models"], wire["differences"]) == (sent, [model], [])


def test_claude_code_hands_a_refused_task_to_no_other_model(bench):
    model = "claude-opus-5-5"
    with ModelServer(solution(), faults=[Fault("altered", model=model, turn=REFUSAL)]) as server:
        done = bench.cli(
            "run", TASK, "--json", "--agent", "claude-code", "--model", model, "--base-url", server.url
        )
    assert (done.result["outcome"], done.result["wire"]["models"]) == ("fail", [model])
    assert "was refused" in done.result["reason"]


def test_agents_tells_a_missing_key_from_a_missing_program(bench):
    found = {agent["name"]: agent for agent in bench.cli("agents", "--json", GEMINI_API_KEY="").json}
    states = {name: (agent["state"], bool(agent["version"])) for name, agent in found.items()}
    assert states == dict.fromkeys(MODELS, ("ready", True)) | {"gemini-cli": ("no key", True)}
    assert (found["codex"]["credential"], "GEMINI_API_KEY" in found["gemini-cli"]["fix"]) == (
        "OPENAI_API_KEY",
        True,
    )
    assert bench.cli("agents", PATH="/usr/bin:/bin").out.count("not installed") == len(MODELS)


def test_a_missing_cli_or_key_is_named_before_anything_runs(bench):
    who = ("run", TASK, "--agent", "codex", "--model", "gpt-5.5")
    no_cli, no_key = bench.cli(*who, PATH="/usr/bin:/bin"), bench.cli(*who, OPENAI_API_KEY="")
    assert (no_cli.code, "npm install" in no_cli.err) == (2, True)
    assert (no_key.code, "OPENAI_API_KEY is not set" in no_key.err) == (2, True)
    assert "gpt-5-5-codex-xhigh" in bench.cli(*who, "--dry-run").out
    assert not bench.results.exists()
