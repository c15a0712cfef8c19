"""Anthropic's Claude Code."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from nixbench.agents.adapters.base import UNSET, Adapter, Invocation, LaunchRequest, Login, Target
from nixbench.agents.gateway.provider_errors import classify
from nixbench.agents.gateway.record import Exchange, Fault
from nixbench.agents.gateway.wire.base import Json, parse

# Each would let another model do the work of the one that was asked for.
SUBSTITUTIONS = ("REFUSAL_FALLBACK", "MODEL_ACCESS_FALLBACK", "LEGACY_MODEL_REMAP")


def launch_with_login(request: LaunchRequest) -> Invocation:
    return Invocation(
        argv=(
            *("claude", "--print", request.instruction, "--output-format", "stream-json", "--verbose"),
            *("--model", request.target.model, *request.if_effort("--effort", request.effort)),
            *("--dangerously-skip-permissions", "--disallowedTools", "WebSearch,WebFetch"),
        ),
        env={
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "ENABLE_CLAUDEAI_MCP_SERVERS": "false",
            "CLAUDE_CODE_MAX_RETRIES": "5",
            **{f"CLAUDE_CODE_DISABLE_{name}": "1" for name in SUBSTITUTIONS},
        },
    )


def launch(request: LaunchRequest) -> Invocation:
    plain = launch_with_login(request)
    env = {"ANTHROPIC_BASE_URL": request.gateway_url, "ANTHROPIC_API_KEY": request.key}
    if request.other_server:
        for size in ("HAIKU", "SONNET", "OPUS"):
            env[f"ANTHROPIC_DEFAULT_{size}_MODEL"] = request.target.model
    return replace(plain, env={**plain.env, **env})


def sent_effort(target: Target, effort: str) -> str:
    if re.search(r"claude-(3|(haiku|sonnet)-4(-[05])?(-\d{8})?$|opus-4(-[01])?(-\d{8})?$)", target.model):
        return UNSET
    lacking = ("xhigh", "max") if "claude-opus-4-5" in target.model else ("xhigh",) * ("-4-6" in target.model)
    return "high" if effort in lacking else effort


def exchanges(lines: Iterable[bytes], began: float, seconds: float) -> Iterator[Exchange]:
    """Each at the time when the CLI told of its outcome."""
    now, waiting = 0.0, False
    for event in map(parse, lines):
        with suppress(ValueError):
            now = datetime.fromisoformat((event["written_at"] or event["timestamp"]).text).timestamp() - began
        kind, model = event["type"].text, event["message"]["model"].name
        exchange = partial(Exchange, protocol="messages", started=now, seconds=0.0)
        if event["subtype"].text == "api_retry":
            status = event["error_status"].count
            yield exchange(status=status, fault=classify(status, "") if status else "unreachable")
        elif kind == "assistant" and model != "<synthetic>" and not event["parent_tool_use_id"]:
            yield exchange(status=200, reply_model=model)
        elif kind == "result" and (event["is_error"] or event["stop_reason"].text == "refusal"):
            detail = event["result"].name.partition("\n")[0]
            yield exchange(status=event["api_error_status"].count, fault=_fault(event), detail=detail)
        if kind in ("user", "assistant", "result"):
            waiting = kind == "user"
    # It had a tool's result, and the model had said nothing to that.
    if waiting:
        yield Exchange(
            protocol="messages", started=now, seconds=seconds - now, silence=seconds - now, fault="abandoned"
        )


def _fault(result: Json) -> Fault:
    if result["stop_reason"].text == "refusal":
        return "safety_stop"
    said = " ".join(
        result[name].text for name in ("api_error", "api_error_type", "terminal_reason", "result")
    )
    return classify(result["api_error_status"].count or 200, said)


ADAPTER = Adapter(
    name="claude-code",
    program="claude",
    install_hint="npm install --global @anthropic-ai/claude-code",
    providers=("anthropic",),
    efforts=("low", "medium", "high", "xhigh", "max"),
    launch=launch,
    login_files=(".claude/.credentials.json",),
    sent_effort=sent_effort,
    login=Login(
        variable="CLAUDE_CODE_OAUTH_TOKEN",
        hosts=("api.anthropic.com:443",),
        hint="run `claude setup-token` and export the token as CLAUDE_CODE_OAUTH_TOKEN",
        launch=launch_with_login,
        exchanges=exchanges,
    ),
)
