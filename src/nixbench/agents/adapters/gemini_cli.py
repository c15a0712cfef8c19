"""Google's Gemini CLI."""

import json
from typing import Any

from nixbench.agents.adapters.base import (
    THINKING_LEVELS,
    UNSET,
    Adapter,
    Invocation,
    LaunchRequest,
    Target,
    has_thinking_levels,
    top_api_effort,
)


def launch(request: LaunchRequest) -> Invocation:
    settings: dict[str, Any] = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False, "maxAttempts": 4},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "tools": {"exclude": ["google_web_search", "web_fetch"]},
        "model": {"maxSessionTurns": -1},
        # Git ignores the prompt and the files of --agent-file, so its tools would refuse to read them.
        "context": {"fileFiltering": {"respectGitIgnore": False}},
    }
    if request.effort != UNSET:
        config = {"generateContentConfig": {"thinkingConfig": {"thinkingLevel": request.effort.upper()}}}
        # The CLI may swap the model for another; all that have thinking levels derive from this base.
        names = (request.target.model, "chat-base-3")
        overrides = [{"match": {"model": name}, "modelConfig": config} for name in names]
        settings["modelConfigs"] = {"customOverrides": overrides}
    return Invocation(
        argv=(
            *("gemini", "--prompt", request.instruction, "--model", request.target.model),
            *("--approval-mode", "yolo", "--output-format", "stream-json"),
        ),
        env={
            "GEMINI_API_KEY": request.key,
            "GOOGLE_GEMINI_BASE_URL": request.gateway_url,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
            # It would start a second Node with a heap sized for the whole machine.
            "GEMINI_CLI_NO_RELAUNCH": "true",
        },
        home_files={".gemini/settings.json": json.dumps(settings)},
    )


def top_effort(target: Target) -> str:
    if not has_thinking_levels(target):
        return UNSET
    return "xhigh" if top_api_effort(target) == "xhigh" else "high"


ADAPTER = Adapter(
    name="gemini-cli",
    program="gemini",
    install_hint="npm install --global @google/gemini-cli",
    providers=("gemini",),
    efforts=THINKING_LEVELS,
    top_effort=top_effort,
    launch=launch,
    login_files=(".gemini/oauth_creds.json",),
    version_env={"GEMINI_CLI_NO_RELAUNCH": "true"},
)
