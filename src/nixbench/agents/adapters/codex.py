"""OpenAI's Codex CLI."""

from functools import partial
from typing import Any

from nixbench.agents import chatgpt
from nixbench.agents.adapters.base import UNSET, Adapter, Invocation, LaunchRequest, Login, top_api_effort


def launch(request: LaunchRequest, *, login: bool = False) -> Invocation:
    import tomlkit

    config: dict[str, Any] = {
        "model_provider": "nixbench",
        "web_search": "disabled",
        "check_for_update_on_startup": False,
        "analytics": {"enabled": False},
        "feedback": {"enabled": False},
        "features": {"plugins": False, "apps": False},
        "model_providers": {
            "nixbench": {
                "name": "nixbench",
                "base_url": f"{request.gateway_url}/v1",
                "env_key": "OPENAI_API_KEY",
                "wire_api": "responses",
                "request_max_retries": 3,
                "stream_max_retries": 3,
            }
        },
    }
    if login:
        # As Codex's own provider has them. A dummy login would not do: Codex would try to check and renew it.
        config["model_providers"]["nixbench"] |= {
            "name": "OpenAI",
            "http_headers": {"version": request.version},
        }
    if request.effort != UNSET:
        config["model_reasoning_effort"] = request.effort
    return Invocation(
        argv=(
            *("codex", "exec", "--json", "--skip-git-repo-check"),
            "--dangerously-bypass-approvals-and-sandbox",
            *("--model", request.target.model, request.instruction),
        ),
        env={"OPENAI_API_KEY": request.key, "CODEX_HOME": f"{request.home}/.codex"},
        home_files={".codex/config.toml": tomlkit.dumps(config)},
    )


ADAPTER = Adapter(
    name="codex",
    program="codex",
    install_hint="npm install --global @openai/codex",
    providers=("openai",),
    efforts=("none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra", "persistent"),
    top_effort=top_api_effort,
    launch=launch,
    login=Login(
        hint=chatgpt.HINT,
        read=chatgpt.read_login,
        route=chatgpt.route_login,
        launch=partial(launch, login=True),
    ),
    login_files=(".codex/auth.json",),
)
