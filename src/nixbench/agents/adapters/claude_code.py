"""Anthropic's Claude Code."""

from dataclasses import replace

from nixbench.agents.adapters.base import Adapter, Launch, LaunchRequest, Login


def launch_with_login(request: LaunchRequest) -> Launch:
    return Launch(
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
        },
    )


def launch(request: LaunchRequest) -> Launch:
    plain = launch_with_login(request)
    env = {"ANTHROPIC_BASE_URL": request.gateway_url, "ANTHROPIC_API_KEY": request.key}
    if request.other_server:
        for size in ("HAIKU", "SONNET", "OPUS"):
            env[f"ANTHROPIC_DEFAULT_{size}_MODEL"] = request.target.model
    return replace(plain, env={**plain.env, **env})


ADAPTER = Adapter(
    name="claude-code",
    program="claude",
    install_hint="npm install --global @anthropic-ai/claude-code",
    providers=("anthropic",),
    efforts=("low", "medium", "high", "xhigh", "max"),
    launch=launch,
    login=Login(
        variable="CLAUDE_CODE_OAUTH_TOKEN",
        hosts=("api.anthropic.com:443",),
        hint="run `claude setup-token` and export the token as CLAUDE_CODE_OAUTH_TOKEN",
        launch=launch_with_login,
    ),
)
