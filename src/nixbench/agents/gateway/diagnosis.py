"""What each answer of an API means for the trial and the study."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from nixbench.agents.gateway.record import Diagnosis, Exchange, Fault, GatewayRecord

LOST_SHARE = 0.1
"""A timeout is the API's doing if its failures took this share of the agent's time."""
SILENT_SHARE = 0.5
"""A stream that doesn't begin for this share of the agent's time has failed."""

# fatal:  stops the study at once.
# setup:  the same, unless that model has already answered or the request was a side one.
# unfit:  stops the study if nothing was ever answered; an agent may still mend its request.
# outage: an error, if it ended the trial or ate its time.
# agent:  the agent's own affair.
Meaning = Literal["fatal", "setup", "unfit", "budget", "outage", "agent"]
MEANINGS: dict[Fault, tuple[Meaning, str]] = {
    "bad_key": ("fatal", "{api} refused the key{said}; set {key} to a valid one"),
    "quota": ("fatal", "{api} says that the quota is used up{said}; add credit or wait, then resume"),
    "forbidden": ("setup", '{api} denies access to "{model}"{said}; check what {key} is allowed to use'),
    "unknown_model": (
        "setup",
        '{api} has no model "{model}", or no {protocol} API{said}; correct --model or --base-url',
    ),
    "unpriced": ("setup", "{detail}"),
    "rejected": ("unfit", "{api} answered no request{said}; check --model, --effort and --base-url"),
    "web_tool": ("unfit", "the gateway refused the agent's requests{said}; turn the agent's web tools off"),
    "budget": ("budget", "{detail}; raise --max-cost and resume"),
    "rate_limit": ("outage", "{api} limited the rate{said}"),
    "server_error": ("outage", "{api} failed{said}"),
    "cut_stream": ("outage", "{api} broke off its reply{said}"),
    "stream_error": ("outage", "{api} reported an error in its reply{said}"),
    "unreachable": ("outage", "{api} could not be reached{said}"),
    "context_overflow": ("agent", "the context is full{said}"),
    "abandoned": ("agent", "{api} had not answered when the agent stopped"),
}

# Providers share statuses between causes (Gemini's bad key is a 400, OpenAI's empty account a 429),
# so the error object's codes and set phrases come first.
SIGNS: tuple[tuple[Fault, str], ...] = (
    ("quota", r"insufficient_quota|billing_(error|hard_limit|not_active)|credit balance is too low"),
    ("quota", r"reached your specified (workspace )?api usage limits|\"quotaId\": ?\"[^\"]*PerDay"),
    ("bad_key", r"invalid_api_key|API_KEY_INVALID|api key (not valid|expired)"),
    ("context_overflow", r"context_length_exceeded|exceed_context_size|maximum context length"),
    ("context_overflow", r"prompt is too long|exceeds? (the )?(available )?context|request_too_large"),
    ("context_overflow", r"input token count.{0,40}exceeds"),
    ("unknown_model", r"model_not_found|not a valid model|invalid model name"),
)
STATUSES: dict[int, Fault] = {
    401: "bad_key",
    402: "quota",
    403: "forbidden",
    404: "unknown_model",
    408: "server_error",
    413: "context_overflow",
    429: "rate_limit",
}


def classify(status: int, error: str) -> Fault:
    """Name the error that an API sent, with that status or inside a reply that began well."""
    for fault, sign in SIGNS:
        if re.search(sign, error, re.IGNORECASE):
            return fault
    if status < 300:
        return "rejected" if re.search(r"invalid_(request|prompt)", error) else "stream_error"
    return STATUSES.get(status, "server_error" if status >= 500 else "rejected")


def stops_study(exchange: Exchange, answered_before: bool) -> bool:
    meaning = _meaning(exchange)
    return meaning in ("fatal", "budget") or (meaning == "setup" and exchange.main and not answered_before)


def explain(exchange: Exchange, upstream: str, key_variable: str) -> Diagnosis:
    assert exchange.fault
    meaning, template = MEANINGS[exchange.fault]
    facts = [f"HTTP {exchange.status}" if (exchange.status or 0) >= 300 else None, exchange.detail]
    said = ": ".join(fact for fact in facts if fact)
    message = template.format(
        api="an allowed host" if exchange.protocol == "tunnel" else upstream,
        key=key_variable,
        model=exchange.model,
        protocol=exchange.protocol,
        detail=exchange.detail,
        said=f" ({said})" if said else "",
    )
    kind: Literal["fatal", "outage", "budget"] = (
        "budget" if meaning == "budget" else "outage" if meaning in ("outage", "agent") else "fatal"
    )
    return Diagnosis(kind=kind, fault=exchange.fault, message=message, retry_after=exchange.retry_after)


@dataclass(frozen=True, kw_only=True)
class AgentExit:
    """How the agent's process ended."""

    exit_code: int | None
    timed_out: bool
    seconds: float


def diagnose(record: GatewayRecord, ending: AgentExit) -> Diagnosis | None:
    """None means that the trial is the agent's own work, and is graded as usual."""
    if record.diagnosis:
        return record.diagnosis
    counted = [each for each in record.exchanges if each.main] or record.exchanges
    # A tunnel's failure shows nothing of what it was for, so it counts only if the agent failed too.
    if not counted and (ending.timed_out or ending.exit_code != 0):
        counted = record.tunnels
    if not counted:
        return None
    last = counted[-1]
    if all(each.fault for each in counted) and _meaning(last) in ("setup", "unfit"):
        return explain(last, record.upstream, record.key_variable)
    if not ending.timed_out:
        # The exit code is no guide: pi exits 0 when it gives up.
        culprit = last if _meaning(last) == "outage" or _silent(last, ending) else None
    elif (held := sum(each.held for each in counted)) > LOST_SHARE * ending.seconds:
        message = f"the agent waited {held:.0f} s for its share of --max-cost; raise that or lower --jobs"
        return Diagnosis(kind="budget", fault="budget", message=message)
    else:
        culprit = _time_thief(counted, record.seconds, ending)
    return explain(culprit, record.upstream, record.key_variable) if culprit else None


def _time_thief(exchanges: Sequence[Exchange], end: float, ending: AgentExit) -> Exchange | None:
    """The last failure, if failures and the agent's waits after them took much of its time."""
    lost, culprit = 0.0, None
    for each, until in zip(exchanges, [*(later.started for later in exchanges[1:]), end], strict=True):
        if _meaning(each) == "outage" or _silent(each, ending):
            lost += until - each.started
            culprit = each
    return culprit if lost >= LOST_SHARE * ending.seconds else None


def _silent(exchange: Exchange, ending: AgentExit) -> bool:
    # A reply that isn't streamed is rightly silent for as long as the model thinks.
    unanswered = exchange.fault == "abandoned" and exchange.stream and exchange.status is None
    return unanswered and exchange.seconds - exchange.held >= SILENT_SHARE * ending.seconds


def _meaning(exchange: Exchange) -> Meaning | None:
    return MEANINGS[exchange.fault][0] if exchange.fault else None
