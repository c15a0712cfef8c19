"""`--agent-cmd` with the gateway and with allowed hosts."""

import json

import pytest

from tests.support.bench import write
from tests.support.model_server import Fault, ModelServer

KEY = "sk-the-real-key-0123456789"
AGENT = """
import json, os, sys, time, urllib.request
body = {"model": sys.argv[1], "reasoning_effort": "low", "max_tokens": 100, "messages": [{"role": "user", "content": "hi"}]}
headers = {"Authorization": "Bearer " + os.environ["OPENAI_API_KEY"], "Content-Type": "application/json"}
print(os.environ)
while True:
    try:
        url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
        urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers)).read()
        break
    except OSError:
        time.sleep(0.2) if "persist" in sys.argv else sys.exit(1)
open("answer.nix", "w").write("42")
"""


def run(bench, server, arguments, *flags):
    bench.task()
    write(bench.root, {"agent.py": AGENT})
    gateway = ("--gateway", "openai", "--base-url", server.url)
    return bench.run(f"python3 agent.py {arguments}", *gateway, *flags, OPENAI_API_KEY=KEY)


@pytest.mark.parametrize("flags", [(), ("--network", "enabled"), ("--isolation", "none")], ids=str)
def test_a_command_gets_the_gateway_and_never_the_key(bench, flags):
    with ModelServer(key=KEY) as server:
        done = run(
            bench,
            server,
            "other-model",
            "--model",
            "gpt-5.5",
            "--effort",
            "high",
            "--env",
            "OPENAI_API_KEY",
            *flags,
        )
    assert done.result["outcome"] == "pass"
    assert "'OPENAI_API_KEY': 'nixbench-dummy-key'" in done.log
    assert done.result["wire"]["differences"] == [
        "model gpt-5.5 was asked for, and other-model sent",
        "effort high was asked for, and low sent",
    ]
    assert (done.result["usage"]["input_tokens"], done.result["usage"]["cost_usd"]) == (1000, None)
    assert json.loads(done.file("trajectory.json").read_text())["steps"][0]["message"] == "hi"


def test_429_until_the_time_limit_is_an_error_and_not_a_timeout(bench):
    with ModelServer(faults=[Fault(429)]) as server:
        done = run(
            bench,
            server,
            "m persist",
            "--agent-timeout-seconds",
            2,
            "--retries",
            1,
            "--backoff-seconds",
            0.01,
        )
    assert [done.code, *(done.result[key] for key in ("outcome", "error_kind", "attempt"))] == [
        3,
        "error",
        "outage",
        2,
    ]


@pytest.mark.parametrize(
    "fault", [Fault(429, times=1, retry_after=2), Fault(503, times=1)], ids=lambda f: str(f.kind)
)
def test_an_outage_is_retried_no_sooner_than_the_api_asks(bench, fault):
    with ModelServer(faults=[fault]) as server:
        done = run(bench, server, "m", "--retries", 1, "--backoff-seconds", 0.01)
    assert (done.result["outcome"], done.result["attempt"]) == ("pass", 2)
    assert ("trying again in 2 s" in done.err) == bool(fault.retry_after)


def test_a_refused_connection_is_an_outage(bench):
    with ModelServer() as server:
        pass
    assert run(bench, server, "m").result["error_kind"] == "outage"


def test_max_cost_stops_a_study_before_it_overspends_and_resume_can_raise_it(bench):
    write(bench.root, {"prices.toml": '[models."m"]\ninput = 1000\noutput = 1000\n'})
    with ModelServer() as server:
        done = run(
            bench, server, "m", "--model", "m", "--prices", "prices.toml", "--max-cost", 5, "--trials", 6
        )
        spent = sum(result["usage"]["cost_usd"] or 0 for result in done.results)
        assert (done.code, done.results[-1]["error_kind"], 0 < spent <= 5) == (3, "budget", True)
        assert bench.cli("resume", done.json["study_id"]).code == 3
        assert bench.cli("resume", done.json["study_id"], "--max-cost", 50).code == 0
    assert len(server.requests) == 6


def test_only_allowed_hosts_are_reached_and_refusals_are_recorded(bench):
    bench.task()
    with ModelServer() as allowed, ModelServer() as other:
        post = "curl -s -o /dev/null -w '%{http_code} ' -d {}"
        command = f"{post} {allowed.url}/v1/messages; {post} {other.url}/v1/messages; {post} --noproxy '' {other.url}; true"
        done = bench.run(command, "--allow-host", f"127.0.0.1:{allowed.port}")
    assert (done.log.split(), len(allowed.requests), other.requests) == (["200", "000", "403"], 1, [])
    assert done.result["wire"]["refused"] == [f"host 127.0.0.1:{other.port}"]
