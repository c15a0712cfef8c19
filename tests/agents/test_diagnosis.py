import contextlib

import httpx
import pytest

from nixbench.agents.gateway.diagnosis import AgentExit, diagnose
from nixbench.agents.gateway.record import Exchange, GatewayRecord
from tests.agents.gateway_client import PROTOCOLS, closed_port, gateway
from tests.support.model_server import Fault

each_protocol = pytest.mark.parametrize("protocol", PROTOCOLS)


@each_protocol
@pytest.mark.parametrize(
    ("kind", "fix"), [(401, "_API_KEY"), ("bad_key", "_API_KEY"), (404, "--model"), ("quota", "add credit")]
)
def test_a_bad_key_model_or_quota_stops_the_study_at_once_and_names_the_fix(protocol, kind, fix):
    with gateway(protocol, Fault(kind)) as rig:
        rig.ask()
        rig.ask()
        assert [stop.kind for stop in rig.stops] == ["fatal"]
        assert rig.verdict(exit_code=0) == rig.stops[0]
    assert fix in rig.stops[0].message


@each_protocol
@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        (429, "rate_limit"),
        (500, "server_error"),
        ("cut", "cut_stream"),
        ("short", "cut_stream"),
        ("stream_error", "stream_error"),
    ],
)
def test_a_failure_that_ends_the_trial_is_an_outage_whatever_the_exit_code(protocol, stream, kind, fault):
    with gateway(protocol, Fault(kind, after=1)) as rig:
        rig.ask(stream=stream)
        with pytest.raises(httpx.TransportError) if kind == "cut" else contextlib.nullcontext():
            rig.ask(stream=stream)
        verdict = rig.verdict(exit_code=0)
    assert (verdict.kind, verdict.fault, rig.stops) == ("outage", fault, [])


@pytest.mark.parametrize(("header", "seconds"), [(7, 7), ("Mon, 01 Jan 2001 00:00:00 GMT", 0), ("nan", None)])
def test_retry_after_reaches_the_agent_and_the_verdict(header, seconds):
    with gateway("chat", Fault(429, retry_after=header)) as rig:
        assert rig.ask().headers["Retry-After"] == str(header)
        assert rig.verdict().retry_after == seconds


def test_a_refused_connection_is_an_outage():
    with closed_port() as port, gateway(base_url=f"http://127.0.0.1:{port}") as rig:
        assert rig.ask().status_code == 502
        verdict = rig.verdict()
    assert verdict.kind == "outage"
    assert "Connection refused" in verdict.message


def test_an_agent_that_recovers_is_graded():
    with gateway("chat", Fault(500, times=2)) as rig:
        assert [rig.ask().status_code for _ in range(3)] == [500, 500, 200]
        assert rig.verdict() is None


@each_protocol
def test_a_full_context_is_the_agents_own_failure(protocol):
    with gateway(protocol, Fault("overflow")) as rig:
        rig.ask()
        assert rig.verdict() is None
        assert rig.record().exchanges[0].fault == "context_overflow"


@pytest.mark.parametrize("status", [404, 403, 429])
def test_a_side_request_for_another_model_counts_only_if_the_agent_dies_of_an_outage_in_it(status):
    with gateway("messages", Fault(status, model="small")) as rig:
        rig.ask(model="small", tools=[])
        rig.ask()
        rig.ask(model="small")
        assert (rig.verdict(exit_code=0), rig.stops) == (None, [])
        assert getattr(rig.verdict(exit_code=1), "kind", None) == ("outage" if status == 429 else None)
        assert rig.record().models == ("claude-opus-4-6", "small")


def test_a_model_that_the_cli_swapped_in_counts_as_the_main_one():
    with gateway("gemini", Fault(404)) as rig:
        rig.ask(model="gemini-swapped")
        assert '"gemini-swapped"' in rig.verdict().message
        assert rig.stops


@pytest.mark.parametrize("status", [307, 400, 403, 404, 407, 409, 413, 418, 422, 451, 499])
def test_any_status_after_an_answer_is_an_outage_and_does_not_stop_the_study(status):
    with gateway("responses", Fault(status, after=1)) as rig:
        rig.ask()
        rig.ask()
        assert (rig.verdict(exit_code=0).kind, rig.stops) == ("outage", [])


@pytest.mark.parametrize(("times", "kind"), [(None, "fatal"), (1, None)])
def test_a_rejected_request_stops_the_study_only_if_the_agent_never_mends_it(times, kind):
    with gateway("chat", Fault(400, times=times)) as rig:
        rig.ask()
        rig.ask()
        assert getattr(rig.verdict(), "kind", None) == kind
        assert not rig.stops


def at(started, fault=None, **more):
    usual = {"protocol": "chat", "seconds": 1, "main": True, "stream": True}
    return Exchange(**usual | more, started=started, fault=fault)


@pytest.mark.parametrize(
    ("exchanges", "kind"),
    [
        pytest.param([], None, id="no request"),
        pytest.param([at(n, "rate_limit") for n in range(0, 300, 30)], "outage", id="429 to the end"),
        pytest.param([at(0), at(10, "rate_limit")], "outage", id="one long wait"),
        pytest.param([at(0, "server_error"), at(200)], "outage", id="recovered too late"),
        pytest.param([at(0, "server_error"), at(2)], None, id="an early blip"),
        pytest.param([at(0), at(298, "rate_limit")], None, id="a late blip"),
        pytest.param([at(0), at(10, "forbidden")], "outage", id="a 403 that it waited on"),
        pytest.param([at(0, "abandoned", seconds=300, silence=300)], "outage", id="never answered"),
        pytest.param([at(0, "abandoned", seconds=300, silence=200, status=200)], "outage", id="stalled"),
        pytest.param([at(0, "abandoned", seconds=300, status=200)], None, id="still writing"),
        pytest.param(
            [at(0), at(250, "abandoned", seconds=50, silence=50)], None, id="cut off while it thought"
        ),
        pytest.param(
            [at(0, "abandoned", seconds=60, silence=60), at(60)], "outage", id="gave up and asked again"
        ),
        pytest.param([at(0, seconds=101, held=100)], "budget", id="held for the budget"),
    ],
)
def test_a_timeout_is_the_apis_doing_only_if_it_ate_the_time(exchanges, kind):
    record = GatewayRecord(seconds=300, exchanges=tuple(exchanges))
    verdict = diagnose(record, AgentExit(exit_code=None, timed_out=True, seconds=300))
    assert getattr(verdict, "kind", None) == kind


@each_protocol
@pytest.mark.parametrize("kind", ["silent", "stall"])
def test_an_agent_that_gives_up_on_a_silent_provider_has_met_an_outage(protocol, kind):
    with gateway(protocol, Fault(kind, after=1)) as rig:
        rig.ask()
        rig.client.timeout = httpx.Timeout(0.8)
        with pytest.raises(httpx.TimeoutException):
            rig.ask()
        assert (rig.verdict().kind, rig.record().usage.lower_bound) == ("outage", True)


def test_hanging_up_at_once_is_the_agents_own_doing():
    record = GatewayRecord(seconds=5, exchanges=(at(0), at(4, "abandoned", seconds=0.01, silence=0.01)))
    assert diagnose(record, AgentExit(exit_code=1, timed_out=False, seconds=5)) is None
