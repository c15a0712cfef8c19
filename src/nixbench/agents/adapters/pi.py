"""The pi coding agent."""

import json
from typing import Any

from nixbench.agents.adapters.base import (
    UNSET,
    Adapter,
    Invocation,
    LaunchRequest,
    api_effort,
    top_api_effort,
)

OFFLINE = {"PI_OFFLINE": "1", "PI_TELEMETRY": "0"}


def launch(request: LaunchRequest) -> Invocation:
    target = request.target
    name: str = "google" if target.provider == "gemini" else target.provider
    version = {"openai": "/v1", "anthropic": "", "gemini": "/v1beta"}[target.provider]
    provider: dict[str, Any] = {"baseUrl": request.gateway_url + version, "apiKey": request.key}
    if request.other_server and target.provider == "openai":
        # pi sends its two top levels only to a model that lists them.
        levels = {"xhigh": "xhigh", "max": "max"}
        model = {"id": target.model, "reasoning": request.effort != UNSET, "thinkingLevelMap": levels}
        name = "nixbench"
        provider |= {
            "api": "openai-completions",
            "models": [model],
            "compat": {"supportsDeveloperRole": False},
        }
    return Invocation(
        argv=(
            *("pi", "--print", "--mode", "json", "--no-session"),
            *("--provider", name, "--model", target.model, *request.if_effort("--thinking", request.effort)),
            request.instruction,
        ),
        env=OFFLINE,
        home_files={".pi/agent/models.json": json.dumps({"providers": {name: provider}})},
    )


ADAPTER = Adapter(
    name="pi",
    program="pi",
    install_hint="npm install --global @earendil-works/pi-coding-agent (with Node 22 or later)",
    providers=("openai", "anthropic", "gemini"),
    efforts=("off", "minimal", "low", "medium", "high", "xhigh", "max"),
    top_effort=top_api_effort,
    sent_effort=api_effort,
    launch=launch,
    login_files=(".pi/agent/auth.json",),
    version_env=OFFLINE,
)
