"""Subscriptions, with the real CLIs. The logins are made up, and only the scripted server gets them."""

import base64
import json
import os
import time
from unittest import mock

import pytest

from nixbench.agents import chatgpt
from nixbench.api import AgentOptions, load_tasks, run_study
from nixbench.errors import InputError
from nixbench.study.agent_options import make_agent
from tests.support.bench import SOLVE, write
from tests.support.model_server import Fault, ModelServer

TOKEN = "sk-ant-oat01-made-up-0123456789"
LOOK = f"env; cat ~/.codex/* ~/.claude/.c*; {SOLVE}"
LIMIT_REACHED = {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
    "anthropic-ratelimit-unified-reset": "1800000000",
}


@pytest.fixture
def bench(cli_bench):
    cli_bench.task()
    return cli_bench


def log_in(root, seconds=3600):
    """Gives the access token."""
    claims = json.dumps({"exp": int(time.time()) + seconds}).encode()
    token = f"e30.{base64.urlsafe_b64encode(claims).decode().rstrip('=')}.c2lnbmF0dXJl"
    tokens = {"id_token": token, "access_token": token, "refresh_token": "works-once", "account_id": "acct-1"}
    write(root, {"codex/auth.json": json.dumps({"OPENAI_API_KEY": None, "tokens": tokens})})
    return token


def run(bench, agent, server, *flags):
    model, path = ("gpt-5.5", "/backend-api/codex") if agent == "codex" else ("claude-opus-4-8", "")
    who = ("--agent", agent, "--model", model, "--login", "--base-url", server.url + path)
    return bench.cli("run-all", "--json", "--retries", 0, *who, *flags, CLAUDE_CODE_OAUTH_TOKEN=TOKEN)


def assert_unseen(bench, server, *secrets):
    """The agent printed all that it has, and its model was told that unmasked."""
    told = json.dumps(server.requests[-1].body)
    stored = "".join(path.read_text() for path in bench.results.rglob("*") if path.is_file())
    assert "NIXBENCH_TASK_ID" in told
    assert [secret for secret in secrets if secret in told + stored] == []


def test_codex_without_a_key_uses_the_chatgpt_login_and_leaves_it_alone(bench, monkeypatch):
    token, login = log_in(bench.root), bench.root / "codex/auth.json"
    before = login.read_bytes(), login.stat().st_mtime_ns
    with mock.patch.dict(os.environ, bench.env, clear=True), ModelServer(LOOK, key=token) as server:
        server.listing = {"accounts": [{"id": "acct-1", "account_routing_override": "us"}]}
        monkeypatch.setattr(chatgpt, "URL", f"{server.url}/backend-api/codex")
        agent = AgentOptions(agent="codex", model="gpt-5.5")
        (done,) = run_study(agent, load_tasks(bench.tasks), results_dir=bench.results, retries=0).runs
    assert (done.passed, done.marks, done.tasks[0].usage.input_tokens) == (
        1,
        ["subscription at API prices"],
        2000,
    )
    assert done.spent_usd > 0
    assert [each.path for each in server.requests] == [
        "/backend-api/wham/accounts/check",
        *["/backend-api/codex/responses"] * 2,
    ]
    sent = {"chatgpt-account-id": "acct-1", "x-openai-account-routing-override": "us"}
    assert server.requests[-1].headers.items() >= (sent | {"version": done.metadata.agent_version}).items()
    assert (login.read_bytes(), login.stat().st_mtime_ns) == before
    assert_unseen(bench, server, token, "works-once", "acct-1")


def test_claude_code_s_token_goes_through_the_gateway(bench):
    with ModelServer(LOOK, key=TOKEN, faults=[Fault(529, times=1)]) as server:
        done = run(bench, "claude-code", server, "--env", "CLAUDE_CODE_OAUTH_TOKEN")
    result, headers = done.result, server.requests[-1].headers
    assert (result["outcome"], result["usage"]["input_tokens"]) == ("pass", 2000), done.log
    assert result["wire"]["statuses"] == {"529": 1, "200": 2}
    assert ("oauth" in headers["anthropic-beta"], "x-api-key" in headers) == (True, False)
    assert_unseen(bench, server, TOKEN)


def test_an_expired_login_stops_the_study_and_a_renewed_one_resumes_it(bench):
    log_in(bench.root, seconds=-1)
    with ModelServer(SOLVE, key="another") as server:
        expired = run(bench, "codex", server)
        assert (expired.code, "expired on" in expired.err, server.requests) == (2, True, [])
        log_in(bench.root)
        refused = run(bench, "codex", server)
        assert (refused.code, refused.result["error_kind"]) == (2, "fatal")
        assert all(words in refused.err for words in ("refused the login", "`codex login`"))
        server.key = log_in(bench.root, seconds=7200)
        assert bench.cli("resume", refused.json["study_id"], "--json").result["outcome"] == "pass"


def test_the_login_is_read_again_for_each_trial(bench):
    class Expiring(ModelServer):
        def turn(self, request, number):
            log_in(bench.root, seconds=-1)
            return super().turn(request, number)

    with Expiring(SOLVE, key=log_in(bench.root)) as server:
        done = run(bench, "codex", server, "--trials", 3)
    assert (done.code, [result["outcome"] for result in done.results]) == (2, ["pass", "error"])
    assert "expired on" in done.err


@pytest.mark.parametrize(
    ("agent", "fault", "said"),
    [
        (
            "claude-code",
            Fault(429, headers=LIMIT_REACHED),
            "five hour limit is reached until 2027-01-15 08:00 UTC",
        ),
        (
            "codex",
            Fault(429, error={"type": "usage_limit_reached", "message": "Limit reached"}),
            "Limit reached",
        ),
    ],
    ids=["claude-code", "codex"],
)
def test_a_subscription_s_limit_stops_the_study(bench, agent, fault, said):
    log_in(bench.root)
    with ModelServer(faults=[fault]) as server:
        done = run(bench, agent, server, "--trials", 2)
    assert (done.code, done.result["error_kind"]) == (2, "fatal")
    assert all(words in done.err for words in (said, "resume when its limit resets"))


def test_another_server_gets_no_login_unless_both_are_asked_for(bench, monkeypatch):
    log_in(bench.root)
    with ModelServer() as server:
        bench.cli("run-all", "--agent", "codex", "--model", "gpt-5.5", "--base-url", server.url)
        assert {each.key for each in server.requests} == {""}
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    with pytest.raises(InputError, match="only if --base-url names it"):
        make_agent(AgentOptions(agent="codex", model="gpt-5.5", login=True))


@pytest.mark.parametrize(
    ("text", "said"),
    [('{"OPENAI_API_KEY": "sk-1"}', "export the key"), ('{"tokens": {"acc', "run `codex login`")],
)
def test_a_file_without_a_login_is_named(tmp_path, monkeypatch, text, said):
    write(tmp_path, {"auth.json": text})
    monkeypatch.setenv("CODEX_HOME", str(tmp_path))
    with pytest.raises(InputError, match=f"auth.json: .*{said}"):
        chatgpt.read_login()


@pytest.mark.parametrize(
    ("origin", "followed"), [("https://127.0.0.1:1", True), ("http://127.0.0.1:1", False)]
)
def test_a_workspace_s_own_address_is_used_if_it_has_tls(tmp_path, monkeypatch, origin, followed):
    log_in(tmp_path)
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    with ModelServer() as server:
        server.listing = {"accounts": [{"id": "other"}, {"id": "acct-1", "workspace_backend_origin": origin}]}
        monkeypatch.setattr(chatgpt, "URL", f"{server.url}/backend-api/codex")
        routed = chatgpt.route_login(chatgpt.read_login())
    assert routed.url == f"{origin if followed else server.url}/backend-api/codex"
