"""mini-swe-agent, which reaches models through LiteLLM."""

import json
import re
from typing import Any

from nixbench.agents.adapters.base import (
    UNSET,
    Adapter,
    Invocation,
    LaunchRequest,
    api_effort,
    thinking_config,
    top_api_effort,
)
from nixbench.agents.gateway.providers import gateway_env

OFFLINE = {"MSWEA_CONFIGURED": "true", "LITELLM_LOCAL_MODEL_COST_MAP": "True"}
COMMAND_SECONDS = 600
"""Its own 30 s is too short to evaluate a NixOS system on a busy machine."""


def launch(request: LaunchRequest) -> Invocation:
    target = request.target
    version = {"openai": "/v1", "anthropic": "", "gemini": "/v1beta"}[target.provider]
    options: dict[str, Any] = {"api_base": request.gateway_url + version}
    # LiteLLM sends GPT's chat requests to the Responses API by itself, and then returns a reply's text and
    # its tool call as two choices, of which mini-swe-agent reads one.
    responses = target.provider == "openai" and (
        not request.other_server or re.match(r"gpt-\d", target.model)
    )
    if request.effort != UNSET and responses:
        options["reasoning"] = {"effort": request.effort}
    elif thinking := thinking_config(target, request.effort):
        options["thinkingConfig"] = thinking
    elif request.effort != UNSET:
        options["reasoning_effort"] = request.effort
        if target.provider == "openai":
            # LiteLLM drops the effort for a model that it doesn't know.
            options["allowed_openai_params"] = ["reasoning_effort"]
    config = {"model": {"model_kwargs": options}, "environment": {"timeout": COMMAND_SECONDS}}
    return Invocation(
        argv=(
            *("mini", "--yolo", "--exit-immediately", "--cost-limit", "0"),
            *("--config", "mini.yaml", "--config", f"{request.home}/nixbench.yaml"),
            *("--model", f"{target.provider}/{target.model}", "--task", request.instruction),
            *("--model-class", "litellm_response" if responses else "litellm"),
            *("--output", f"{request.home}/mini.traj.json"),
        ),
        env=OFFLINE
        | gateway_env(target.provider, request.gateway_url, request.key)
        | {"MSWEA_COST_TRACKING": "ignore_errors", "MSWEA_MODEL_RETRY_STOP_AFTER_ATTEMPT": "4"},
        home_files={"nixbench.yaml": json.dumps(config)},
    )


ADAPTER = Adapter(
    name="mini-swe-agent",
    program="mini",
    install_hint="uv tool install mini-swe-agent --with litellm==1.99.4",
    providers=("openai", "anthropic", "gemini"),
    efforts=("none", "minimal", "low", "medium", "high", "xhigh", "max"),
    top_effort=top_api_effort,
    sent_effort=api_effort,
    launch=launch,
    # It has no --version, but greets with it.
    version_arguments=("--help",),
    version_env=OFFLINE,
    version_pattern=r"version\s+(\d+\.\d+\.\d+)",
)
