"""Each row of the table of providers' errors, sent by a scripted server through the real gateway."""

import json
import re

import pytest

from nixbench.agents.gateway.diagnosis import safety_stop
from nixbench.agents.gateway.provider_errors import OTHER_ENDINGS, SIGNS, STATUSES, USUAL_ENDINGS
from tests.agents.gateway_client import PROTOCOLS, gateway
from tests.support.model_server import Fault

ERRORS = [
    ("quota", 429, {"type": "insufficient_quota"}),
    ("quota", 429, {"code": "credit_balance_exhausted"}),
    ("quota", 429, {"code": "project_spend_limit_exceeded"}),
    ("quota", 429, {"code": "organization_usage_limit_exceeded"}),
    ("quota", 429, {"type": "usage_limit_reached"}),
    ("quota", 400, {"code": "billing_hard_limit_reached"}),
    ("quota", 429, {"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}}),
    ("quota", 400, {"message": "You have reached your specified workspace API usage limits."}),
    ("quota", 429, {"status": "RESOURCE_EXHAUSTED", "message": "Your project has exceeded its monthly spending cap."}),
    ("quota", 429, {"status": "RESOURCE_EXHAUSTED", "message": "Your prepayment credits are depleted."}),
    ("quota", 429, {"message": "Insufficient balance"}),
    ("quota", 402, {"message": "Pay first"}),
    ("bad_key", 400, {"message": "API key expired. Please renew the API key."}),
    ("bad_key", 401, {"message": "No"}),
    ("bad_key", 403, {"type": "permission_error", "message": "OAuth token has been revoked."}),
    ("rate_limit", 413, {"code": "rate_limit_exceeded", "message": "Request too large. Reduce the length of the messages."}),
    ("rate_limit", 429, {"message": "The input token count for this minute exceeds your share"}),
    ("rate_limit", 429, {"status": "RESOURCE_EXHAUSTED", "message": "You exceeded your current quota, check billing."}),
    ("safety_stop", 400, {"type": "invalid_request_error", "code": "cyber_policy"}),
    ("safety_stop", 403, {"code": "misalignment_policy_violation"}),
    ("safety_stop", 400, {"code": "bio_policy"}),
    ("safety_stop", 400, {"type": "invalid_request_error", "code": "invalid_prompt"}),
    ("safety_stop", 400, {"code": "content_filter"}),
    ("safety_stop", 400, {"message": "Output blocked by content filtering policy"}),
    ("safety_stop", 403, {"message": "This model requires moderation. Your input was flagged."}),
    ("context_overflow", 400, {"code": "context_length_exceeded"}),
    ("context_overflow", 500, {"message": "the request exceeds the available context size"}),
    ("context_overflow", 413, {"type": "request_too_large"}),
    ("context_overflow", 400, {"message": "The input token count (9) exceeds the maximum number of tokens allowed (8)"}),
    ("context_overflow", 400, {"message": "This model's maximum prompt length is 8 but the request contains 9 tokens"}),
    ("context_overflow", 400, {"message": "Your request exceeded model token limit: 8"}),
    ("bad_attachment", 400, {"code": "invalid_base64_image"}),
    ("bad_attachment", 400, {"message": "Could not process image"}),
    ("unknown_model", 400, {"code": "model_not_found"}),
    ("unknown_model", 400, {"message": "The 'm' model is not supported when using Codex with a ChatGPT account."}),
    ("unknown_model", 404, {"message": "No"}),
    ("forbidden", 403, {"message": "No"}),
    *(("rejected", status, {"message": "No"}) for status in (400, 405, 422)),
    *(("server_error", status, {"message": "No"}) for status in (409, 413, 529)),
]  # fmt: skip
OWN = ("safety_stop", "context_overflow", "bad_attachment")


def test_every_row_has_an_example():
    texts = [json.dumps(error) for *_, error in ERRORS]
    assert [
        sign for _, sign in SIGNS if not any(re.search(sign, text, re.IGNORECASE) for text in texts)
    ] == []
    assert set(STATUSES.items()) <= {(status, fault) for fault, status, _ in ERRORS}


@pytest.mark.parametrize(("fault", "status", "error"), ERRORS, ids=lambda value: str(value)[:50])
def test_an_error_after_an_answer(fault, status, error):
    with gateway("chat", Fault(status, after=1, error=error)) as rig:
        rig.ask()
        rig.ask()
        assert rig.record().exchanges[-1].fault == fault
        kind = "fatal" if fault in ("quota", "bad_key") else None if fault in OWN else "outage"
        assert (getattr(rig.verdict(), "kind", None), bool(rig.stops)) == (kind, kind == "fatal")


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("kind", [400, 403, "early_error", "stream_error"])
def test_a_safety_stop_is_the_agents_own_from_the_first_request_until_it_recovers(protocol, kind):
    error = {"type": "invalid_request_error", "code": "cyber_policy", "message": "Flagged."}
    for requests, stopped in ((1, True), (2, False)):
        with gateway(protocol, Fault(kind, times=1, error=error)) as rig:
            for _ in range(requests):
                rig.ask()
            assert (rig.verdict(), rig.stops) == (None, [])
            assert ("refused" in (safety_stop(rig.record()) or "")) == stopped


def fault_after(protocol, stream=True, **turn):
    with gateway(protocol, Fault("altered", turn=turn)) as rig:
        rig.ask(stream=stream)
        return rig.record().exchanges[0].fault


def test_each_known_ending():
    known = dict.fromkeys(USUAL_ENDINGS) | {
        name: fault for fault, names in OTHER_ENDINGS.items() for name in names
    }
    assert {name: fault_after("chat", ending=name) for name in known} == known


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize(
    ("protocol", "ending", "fault"),
    [
        ("chat", "error", "stream_error"),
        ("chat", "insufficient_system_resource", "stream_error"),
        ("responses", "content_filter", "safety_stop"),
        ("responses", "max_output_tokens", None),
        ("responses", "unheard_of", "stream_error"),
        ("messages", "refusal", "safety_stop"),
        ("messages", "model_context_window_exceeded", "context_overflow"),
        ("gemini", "PROHIBITED_CONTENT", "safety_stop"),
        ("gemini", "MALFORMED_FUNCTION_CALL", None),
        ("gemini", "OTHER", "stream_error"),
    ],
)
def test_each_protocols_ending_is_read(protocol, stream, ending, fault):
    assert fault_after(protocol, stream, ending=ending) == fault


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(("output", "fault"), [(0, "empty_reply"), (3, None)])
def test_a_reply_without_words_is_an_answer_only_if_the_model_produced_it(protocol, output, fault):
    assert fault_after(protocol, stream=False, text="", tool=None, output=output) == fault
