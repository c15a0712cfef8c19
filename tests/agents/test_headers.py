"""`--header`."""

import pytest

from nixbench.agents.gateway.headers import parse_headers, read_headers
from nixbench.errors import InputError
from tests.agents.gateway_client import KEY, gateway
from tests.support.asking import asking
from tests.support.model_server import Fault, ModelServer

SECRET = "s3cret-of-the-header"


@pytest.fixture
def headers(monkeypatch):
    monkeypatch.setenv("PASS", f"Bearer {SECRET}")
    monkeypatch.setenv("WORD", "word")
    return lambda *entries: read_headers(parse_headers(entries))


def test_a_header_replaces_the_agent_s_own_but_betas_add_up(headers):
    with gateway("messages", headers=headers("X-Team=WORD", "anthropic-beta=WORD")) as rig:
        rig.client.headers.update({"x-team": "other", "anthropic-beta": "own"})
        rig.ask()
    (sent,) = rig.server.requests
    assert (sent.headers["x-team"], sent.headers["anthropic-beta"], sent.key) == ("word", "own,word", KEY)


def test_a_header_that_holds_the_key_replaces_the_provider_s_and_never_comes_back(headers):
    with gateway("messages", Fault(401), headers=headers("Authorization=PASS")) as rig:
        reply = rig.ask()
        message = rig.verdict().message
    assert (rig.server.requests[0].key, KEY in str(rig.server.requests[0].headers)) == (SECRET, False)
    assert SECRET not in f"{reply.text} {dict(reply.headers)} {message}"
    assert "set PASS to a valid one" in message


@pytest.mark.parametrize(
    ("entries", "said"),
    [
        ([f"api-key={SECRET}"], "takes NAME=VARIABLE"),
        ([f"api-key: {SECRET}"], "takes NAME=VARIABLE"),
        (["api-key=s3cret0123"], "its variable is not set"),
        (["api-key=NO_SUCH_KEY"], "NO_SUCH_KEY is not set"),
        (["Host=WORD"], "sets that itself"),
        (["a=WORD", "A=PASS"], "given twice"),
    ],
)
def test_a_bad_header_is_refused_without_repeating_a_value(headers, entries, said):
    with pytest.raises(InputError, match=said) as refused:
        headers(*entries)
    assert "s3cret" not in str(refused.value)


def test_a_header_counts_by_its_value_unless_it_is_a_key_and_no_value_is_stored(bench):
    bench.task()
    with ModelServer() as server:
        flags = (*asking(bench, server, then="env"), "--header", "api-key=A", "--header", "x-route=B")
        for key, route in (("1", "fast"), ("2", "fast"), ("2", "slow")):
            bench.cli(*flags, A=f"{SECRET}{key}", B=f"route-{route}")
    assert server.requests[-1].headers["x-route"] == "route-slow"
    assert sorted(row["runs"] for row in bench.cli("report", "--json").json["boards"][0]["rows"]) == [1, 2]
    stored = "".join(path.read_text() for path in bench.results.rglob("*") if path.is_file())
    assert (SECRET in stored, "route-" in stored) == (False, False)
