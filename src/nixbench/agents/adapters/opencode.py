"""OpenCode."""

import json
from typing import Any

from nixbench.agents.adapters.base import (
    UNSET,
    Adapter,
    Invocation,
    LaunchRequest,
    Target,
    has_thinking_levels,
    thinking_config,
    top_api_effort,
)

SWITCHED_OFF = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")


def launch(request: LaunchRequest) -> Invocation:
    target = request.target
    name, version = ("google", "v1beta") if target.provider == "gemini" else (target.provider, "v1")
    # Naming the model lets OpenCode run one that its own list lacks.
    model: dict[str, Any] = {}
    provider: dict[str, Any] = {
        "options": {"baseURL": f"{request.gateway_url}/{version}", "apiKey": request.key},
        "models": {target.model: model},
    }
    if request.other_server and target.provider == "openai":
        name, provider["npm"] = "nixbench", "@ai-sdk/openai-compatible"
    if target.provider == "openai" and request.effort != UNSET:
        # OpenCode quietly runs a variant that it doesn't know at medium.
        model["variants"] = {request.effort: {"reasoningEffort": request.effort}}
    elif thinking := thinking_config(target, request.effort):
        model["variants"] = {request.effort: {"thinkingConfig": thinking}}
    config = {
        "provider": {name: provider},
        "enabled_providers": [name],
        "permission": {"*": "allow", "question": "deny", "webfetch": "deny", "websearch": "deny"},
        "share": "disabled",
        "autoupdate": False,
    }
    return Invocation(
        argv=(
            # Given a title, it makes no request for one.
            *("opencode", "run", "--format", "json", "--title", "nixbench"),
            *("--model", f"{name}/{target.model}", *request.if_effort("--variant", request.effort)),
            request.instruction,
        ),
        env={"OPENCODE_CONFIG_CONTENT": json.dumps(config), "npm_config_offline": "true"}
        | {f"OPENCODE_DISABLE_{feature}": "true" for feature in SWITCHED_OFF},
    )


def sent_effort(target: Target, effort: str) -> str:
    """Its library for Gemini refuses any level above high."""
    return "high" if has_thinking_levels(target) and effort in ("xhigh", "max") else effort


ADAPTER = Adapter(
    name="opencode",
    program="opencode",
    install_hint="npm install --global opencode-ai",
    providers=("openai", "anthropic", "gemini"),
    efforts=("none", "minimal", "low", "medium", "high", "xhigh", "max"),
    top_effort=top_api_effort,
    sent_effort=sent_effort,
    launch=launch,
    login_files=(".local/share/opencode/auth.json",),
)
