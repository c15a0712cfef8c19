from concurrent.futures import ThreadPoolExecutor

import pytest

from nixbench.agents.gateway.budget import Budget, LocalAccount
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.agents.prices import Prices, Rates
from nixbench.errors import InputError
from tests.agents.gateway_client import PROTOCOLS, closed_port, gateway
from tests.support.model_server import Fault
from tests.support.model_server_wire import INPUT

# A cent an output token: a scripted reply costs $0.50, and one of up to 100 tokens could cost $1.
PRICES = Prices({"gpt-5.5": Rates(input=0, output=10_000)})


def test_parallel_trials_stop_short_of_the_limit():
    budget = Budget(5.2)

    def trial(_):
        with gateway(account=LocalAccount(budget), prices=PRICES) as rig:
            statuses = [rig.ask(max_tokens=100).status_code for _ in range(12)]
            assert [stop.kind for stop in rig.stops] == [rig.verdict().kind] == ["budget"]
            assert statuses.count(200) == len(rig.server.requests)
            return statuses.count(200)

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(trial, range(6))) == 9
    assert budget.spent_usd == pytest.approx(4.5)


def test_a_request_waits_for_running_ones_rather_than_being_refused():
    budget = Budget(3, spent_usd=1)
    assert [budget.reserve(1.5), budget.reserve(1.5)] == ["granted", "wait"]
    budget.settle(1.5, 0.25)
    assert budget.reserve(1.5) == "granted"


@pytest.mark.parametrize(
    ("fault", "stream", "charged", "lower_bound"),
    [
        (Fault("altered", turn={"usage": {}}), True, 1, True),
        (Fault("short"), False, 1, True),
        (Fault(429), True, 0, False),
    ],
)
def test_a_reply_without_usage_is_charged_its_ceiling_and_an_error_nothing(
    fault, stream, charged, lower_bound
):
    budget = Budget(5)
    with gateway("chat", fault, account=LocalAccount(budget), prices=PRICES) as rig:
        rig.ask(max_tokens=100, stream=stream)
        assert rig.record().usage.lower_bound == lower_bound
    assert budget.spent_usd == pytest.approx(charged)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_an_error_before_any_output_costs_what_was_billed(protocol):
    budget, rates = Budget(20), {"input": 5, "output": 25}
    prices = Prices({"m": Rates(**rates)})
    with gateway(
        protocol, Fault("early_error", times=8), account=LocalAccount(budget), prices=prices, model="m"
    ) as rig:
        assert [rig.ask(model="m").status_code for _ in range(9)] == [200] * 9
        usage = rig.record().usage
    assert budget.spent_usd == usage.cost_usd == pytest.approx(rig.server.billed_usd(**rates))
    assert not usage.lower_bound


@pytest.mark.parametrize("kind", ["stream_error", "short"])
def test_a_stream_that_the_provider_breaks_is_charged_for_no_more_than_its_time(kind):
    budget, prices = Budget(10**6), Prices({"m": Rates(input=0, output=1)})
    with gateway("chat", Fault(kind), account=LocalAccount(budget), prices=prices, model="m") as rig:
        rig.ask(model="m", max_tokens=10**9)
        record = rig.record()
    assert 0 < budget.spent_usd * 10**6 <= 100 + 4000 * (record.seconds + 0.001)
    assert record.usage.lower_bound


def test_a_request_that_never_arrived_costs_nothing():
    budget = Budget(5)
    with (
        closed_port() as port,
        gateway(base_url=f"http://127.0.0.1:{port}", account=LocalAccount(budget)) as rig,
    ):
        assert rig.ask(max_tokens=100).status_code == 502
    assert budget.spent_usd == 0


def test_no_request_is_sent_that_could_not_be_written_down():
    def write(_):
        raise OSError(28, "No space left on device")

    with gateway(account=LocalAccount(None, write)) as rig:
        assert (rig.ask().status_code, rig.server.requests) == (402, [])
        assert "No space left" in rig.verdict().message


@pytest.mark.parametrize(
    ("protocol", "usage"),
    [
        ("chat", {"completion_tokens": 100, "completion_tokens_details": {"reasoning_tokens": 4000}, "total_tokens": 5100}),
        ("chat", {"completion_tokens": 100, "total_tokens": 5100}),
        ("chat", {"completion_tokens": 100, "reasoning_tokens": 4000}),
        ("chat", {"completion_tokens": 4100, "completion_tokens_details": {"reasoning_tokens": 4000}, "total_tokens": 5100}),
        ("responses", {"output_tokens": 100, "output_tokens_details": {"reasoning_tokens": 4000}, "total_tokens": 5100}),
    ],
)  # fmt: skip
def test_reasoning_is_counted_once_wherever_a_server_puts_it(protocol, usage):
    usage |= {"prompt_tokens": INPUT, "input_tokens": INPUT}
    with gateway(protocol, Fault("altered", turn={"usage": usage}), prices=PRICES) as rig:
        rig.ask()
        assert (rig.record().usage.output_tokens, rig.record().usage.cost_usd) == (4100, 41)


def test_a_reply_by_another_model_is_recorded_and_priced_as_that_ones():
    prices = Prices({"m": Rates(input=0, output=1), "other": Rates(input=0, output=10_000)})
    with gateway("messages", Fault("altered", turn={"model": "other"}), prices=prices) as rig:
        rig.ask(model="m")
        assert (rig.record().reply_models, rig.record().usage.cost_usd) == (("other",), 0.5)


def test_a_budget_needs_a_price():
    with pytest.raises(InputError, match='no price is known for "unheard-of"'):
        GatewaySettings(provider="openai", key="k", model="unheard-of", account=LocalAccount(Budget(1)))
    with gateway(model=None, account=LocalAccount(Budget(100))) as rig:
        assert rig.ask(model="unheard-of").status_code == 402
        assert (rig.server.requests, rig.verdict().kind) == ([], "fatal")


@pytest.mark.parametrize("limit", [0, -1, float("nan"), float("inf")])
def test_a_limit_is_a_positive_number(limit):
    with pytest.raises(InputError, match="--max-cost"):
        Budget(limit)
