"""Anthropic's Claude Code."""

import json
import os
import re
from functools import partial

from nixbench.agents.adapters.base import UNSET, Adapter, Invocation, LaunchRequest, Login, Target
from nixbench.agents.gateway.providers import LoginToken
from nixbench.errors import InputError

TOKEN_VARIABLE = "CLAUDE_CODE_OAUTH_TOKEN"
HINT = f"run `claude setup-token` and export the token as {TOKEN_VARIABLE}"
# Each would let another model do the work of the one that was asked for.
SUBSTITUTIONS = ("REFUSAL_FALLBACK", "MODEL_ACCESS_FALLBACK", "LEGACY_MODEL_REMAP")
CLOUDS = ("BEDROCK", "VERTEX", "FOUNDRY", "MANTLE", "ANTHROPIC_AWS")


def launch(request: LaunchRequest, *, login: bool = False) -> Invocation:
    route = {
        "ANTHROPIC_BASE_URL": request.gateway_url,
        "ANTHROPIC_API_KEY": "" if login else request.key,
        "ANTHROPIC_AUTH_TOKEN": "",
        **{f"CLAUDE_CODE_USE_{cloud}": "" for cloud in CLOUDS},
    }
    env = {
        **route,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
        "ENABLE_CLAUDEAI_MCP_SERVERS": "false",
        "CLAUDE_CODE_MAX_RETRIES": "5",
        **{f"CLAUDE_CODE_DISABLE_{name}": "1" for name in SUBSTITUTIONS},
    }
    if login:
        env[TOKEN_VARIABLE] = request.key
    elif request.other_server:
        env |= {
            f"ANTHROPIC_DEFAULT_{size}_MODEL": request.target.model for size in ("HAIKU", "SONNET", "OPUS")
        }
    return Invocation(
        argv=(
            *("claude", "--print", request.instruction, "--output-format", "stream-json", "--verbose"),
            *("--model", request.target.model, *request.if_effort("--effort", request.effort)),
            *("--disallowedTools", "WebSearch,WebFetch", "--dangerously-skip-permissions"),
            # The user's files of settings outrank the environment, and this outranks them.
            *("--settings", json.dumps({"env": route, "apiKeyHelper": ""})),
        ),
        env=env,
    )


def read_login() -> LoginToken | None:
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise InputError(
            f"{TOKEN_VARIABLE} holds a space, a line break or a character that isn't ASCII; export just the token"
        )
    return LoginToken(token=token, hint=HINT) if token else None


def sent_effort(target: Target, effort: str) -> str:
    if re.search(r"claude-(3|(haiku|sonnet)-4(-[05])?(-\d{8})?$|opus-4(-[01])?(-\d{8})?$)", target.model):
        return UNSET
    lacking = ("xhigh", "max") if "claude-opus-4-5" in target.model else ("xhigh",) * ("-4-6" in target.model)
    return "high" if effort in lacking else effort


ADAPTER = Adapter(
    name="claude-code",
    program="claude",
    install_hint="npm install --global @anthropic-ai/claude-code",
    providers=("anthropic",),
    efforts=("low", "medium", "high", "xhigh", "max"),
    launch=launch,
    login_files=(".claude/.credentials.json",),
    sent_effort=sent_effort,
    login=Login(hint=HINT, read=read_login, launch=partial(launch, login=True), variable=TOKEN_VARIABLE),
)
