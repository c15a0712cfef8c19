from concurrent.futures import ThreadPoolExecutor

import pytest

from nixbench.agents.gateway.budget import Budget
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.agents.prices import Prices, Rates
from nixbench.errors import InputError
from tests.agents.gateway_client import gateway
from tests.support.model_server import Fault

# A cent an output token: a scripted reply costs $0.50, and one of up to 100 tokens could cost $1.
PRICES = Prices({"gpt-5.5": Rates(input=0, output=10_000)})


def test_parallel_trials_stop_short_of_the_limit():
    budget = Budget(5.2)

    def trial(_):
        with gateway(budget=budget, prices=PRICES) as rig:
            statuses = [rig.ask(max_tokens=100).status_code for _ in range(12)]
            assert [stop.kind for stop in rig.stops] == [rig.verdict().kind] == ["budget"]
            assert statuses.count(200) == len(rig.server.requests)
            return statuses.count(200)

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(trial, range(6))) == 9
    assert (budget.spent_usd, budget.exhausted) == (pytest.approx(4.5), True)


def test_a_request_waits_for_running_ones_rather_than_being_refused():
    budget = Budget(3, spent_usd=1)
    assert [budget.reserve(1.5), budget.reserve(1.5)] == ["granted", "wait"]
    budget.settle(1.5, 0.25)
    assert (budget.reserve(1.5), budget.exhausted) == ("granted", False)


@pytest.mark.parametrize(("fault", "charged"), [("short", 1), (429, 0)])
def test_a_reply_without_usage_is_charged_its_ceiling_and_an_error_nothing(fault, charged):
    budget = Budget(5)
    with gateway("chat", Fault(fault), budget=budget, prices=PRICES) as rig:
        rig.ask(max_tokens=100)
    assert budget.spent_usd == pytest.approx(charged)


def test_a_budget_needs_a_price():
    with pytest.raises(InputError, match='no price is known for "unheard-of"'):
        GatewaySettings(provider="openai", key="k", model="unheard-of", budget=Budget(1))
    with gateway(model=None, budget=Budget(100)) as rig:
        assert rig.ask(model="unheard-of").status_code == 402
        assert (rig.server.requests, rig.verdict().kind) == ([], "fatal")


@pytest.mark.parametrize("limit", [0, -1, float("nan"), float("inf")])
def test_a_limit_is_a_positive_number(limit):
    with pytest.raises(InputError, match="--max-cost"):
        Budget(limit)
