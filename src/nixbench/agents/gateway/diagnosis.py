"""What each answer of an API means for the trial and the study.

An exchange that ends or stalls a trial without a real answer makes it an error, unless it is known to be the
agent's own doing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from nixbench.agents.gateway.record import Diagnosis, Exchange, Fault, GatewayRecord

LOST_SHARE = 0.1
"""A timeout is the API's doing if its failures took this share of the agent's time."""
SILENT_SHARE = 0.5
"""A model may think in silence. A request that the time limit cut off has stalled if it did so for this share."""
SHORTEST_WAIT_SECONDS = 0.5
"""An agent that hangs up sooner has not waited for an answer."""

# fatal:  stops the study at once.
# setup:  the same, unless that model has already answered or the request was a side one; then like an outage.
# unfit:  stops the study if nothing was ever answered, as an agent may still mend its request; else like an outage.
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
    "rejected": ("unfit", "{api} rejected the request{said}; check --model, --effort and --base-url"),
    "web_tool": ("unfit", "the gateway refused the agent's requests{said}; turn the agent's web tools off"),
    "budget": ("budget", "{detail}"),
    "rate_limit": ("outage", "{api} limited the rate{said}"),
    "server_error": ("outage", "{api} failed{said}"),
    "cut_stream": ("outage", "{api} broke off its reply{said}"),
    "stream_error": ("outage", "{api} reported an error in its reply{said}"),
    "unreachable": ("outage", "{api} could not be reached{said}"),
    "empty_reply": ("outage", "{api} sent a reply that held no answer{said}"),
    "context_overflow": ("agent", "the context is full{said}"),
    "bad_attachment": ("agent", "{api} could not read what the agent attached{said}"),
    "safety_stop": ("agent", "the request was refused on grounds of safety{said}"),
    "abandoned": ("agent", "{api} had not answered when the agent stopped"),
}
OF_A_LOGIN: dict[Fault, str] = {
    "bad_key": "{api} refused the login{said}; {hint}",
    "quota": "{api} says that the subscription is used up for now{said}; resume when its limit resets",
    "forbidden": '{api} denies access to "{model}"{said}; check what the subscription includes',
}


def stops_study(exchange: Exchange, answered_before: bool) -> bool:
    meaning = _meaning(exchange)
    return meaning in ("fatal", "budget") or (meaning == "setup" and exchange.main and not answered_before)


def explain(exchange: Exchange, record: GatewayRecord) -> Diagnosis:
    assert exchange.fault
    meaning, template = MEANINGS[exchange.fault]
    if record.login_hint:
        template = OF_A_LOGIN.get(exchange.fault, template)
    facts = [f"HTTP {exchange.status}" if (exchange.status or 0) >= 300 else None, exchange.detail]
    said = ": ".join(fact for fact in facts if fact)
    message = template.format(
        api="an allowed host" if exchange.protocol == "tunnel" else record.upstream,
        key=record.key_variable,
        hint=record.login_hint,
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
    counted = record.main
    # A tunnel's failure shows nothing of what it was for, so it counts only if the agent failed too.
    if not counted and (ending.timed_out or ending.exit_code != 0):
        counted = record.tunnels
    if not counted:
        return None
    last = counted[-1]
    if _meaning(last) in ("setup", "unfit") and all(
        _meaning(each) not in (None, "agent") for each in counted
    ):
        return explain(last, record)
    if not ending.timed_out:
        culprit = _last_straw(record, last, ending)
    elif (held := sum(each.held for each in counted)) > LOST_SHARE * ending.seconds:
        message = f"the agent waited {held:.0f} s for its share of --max-cost; raise that or lower --jobs"
        return Diagnosis(kind="budget", fault="budget", message=message)
    else:
        culprit = _time_thief(counted, record.seconds, ending)
    if not culprit:
        return None
    found = explain(culprit, record)
    return found if _meaning(culprit) == "fatal" else replace(found, kind="outage")


def safety_stop(record: GatewayRecord) -> str | None:
    """In words, if the provider refused the agent, and answered it no more."""
    last = next((each for each in reversed(record.main) if each.fault != "abandoned"), None)
    if last and last.fault == "safety_stop":
        return explain(last, record).message
    return None


def saw_trouble(record: GatewayRecord) -> bool:
    """Whether the last request for any model, or the last connection to a host, failed."""
    latest = {each.model: each for each in record.exchanges}
    return any(map(_failed, (*latest.values(), *record.tunnels[-1:])))


def _last_straw(record: GatewayRecord, last: Exchange, ending: AgentExit) -> Exchange | None:
    """The failure after which the agent stopped. Its exit code is little guide: pi exits 0 when it gives up."""
    if last.fault == "abandoned" and ending.exit_code == 0:
        # An agent that is done may leave a request running.
        return last if _failed(last) and last.silence >= LOST_SHARE * ending.seconds else None
    if _failed(last):
        return last
    # An agent can also die of a request to another model, such as one for a summary.
    side = record.exchanges[-1] if record.exchanges else last
    return side if ending.exit_code != 0 and _meaning(side) == "outage" else None


def _time_thief(exchanges: Sequence[Exchange], end: float, ending: AgentExit) -> Exchange | None:
    """The last failure, if failures and the agent's waits after them took much of its time."""
    lost, culprit = 0.0, None
    for each, until in zip(exchanges, [*(later.started for later in exchanges[1:]), end], strict=True):
        cut_off = each.fault == "abandoned" and each.started + each.seconds >= end - SHORTEST_WAIT_SECONDS
        if each.silence >= SILENT_SHARE * ending.seconds if cut_off else _failed(each):
            lost += (end if cut_off else until) - each.started
            culprit = each
    return culprit if lost >= LOST_SHARE * ending.seconds else None


def _failed(exchange: Exchange) -> bool:
    """Whether it brought no answer, through no known doing of the agent's."""
    if exchange.fault == "abandoned":
        return exchange.silence >= SHORTEST_WAIT_SECONDS
    return _meaning(exchange) not in (None, "agent") and exchange.fault != "web_tool"


def _meaning(exchange: Exchange) -> Meaning | None:
    return MEANINGS[exchange.fault][0] if exchange.fault else None
