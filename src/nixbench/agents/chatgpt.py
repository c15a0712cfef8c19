"""The ChatGPT login that Codex keeps. It is only ever read: its refresh token works once, and is Codex's to use."""

import base64
import os
import re
import time
from dataclasses import replace
from pathlib import Path

from nixbench.agents.gateway.providers import LoginToken
from nixbench.agents.gateway.wire.base import Json, parse
from nixbench.errors import InputError
from nixbench.files import read_text

URL = "https://chatgpt.com/backend-api/codex"
HINT = "run `codex login`, or renew an expired login by using `codex` once"
ACCOUNT_HEADER = "chatgpt-account-id"
LOOKUP_SECONDS = 15


def read_login() -> LoginToken | None:
    """None if there is none. One that can't be used is an error."""
    path = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex") / "auth.json"
    if not path.is_file():
        return None
    stored = parse(read_text(path).encode())
    tokens = stored["tokens"]
    if stored["OPENAI_API_KEY"] and not tokens:
        raise InputError(f"{path}: holds an API key and no ChatGPT login; export the key as OPENAI_API_KEY")
    token, account = (
        tokens["access_token"].text,
        _claims(tokens["id_token"].text)["https://api.openai.com/auth"],
    )
    account_id = tokens["account_id"].text or account["chatgpt_account_id"].text
    if not re.fullmatch(r"[!-~]+", token) or not re.fullmatch(r"[!-~]*", account_id):
        raise InputError(f"{path}: holds no ChatGPT login that can be read; run `codex login`")
    if (ends := _claims(token)["exp"].count) is not None and ends <= time.time():
        when = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(ends))
        raise InputError(f"{path}: the ChatGPT login expired on {when}, and nixbench never renews it; {HINT}")
    headers = {ACCOUNT_HEADER: account_id} if account_id else {}
    if account["chatgpt_account_is_fedramp"]:
        headers["x-openai-fedramp"] = "true"
    return LoginToken(token=token, hint=HINT, url=URL, headers=headers)


def _claims(token: str) -> Json:
    """Of a JSON Web Token. Its signature is the provider's to check."""
    try:
        return parse(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
    except (IndexError, ValueError):
        return Json()


def route_login(login: LoginToken) -> LoginToken:
    """A workspace whose data must stay in a region has an address and a header of its own, which Codex asks for too.

    Without an answer the usual address stands, and the agent's first request shows what is wrong.
    """
    import httpx

    url = httpx.URL(login.url or URL)
    try:
        reply = httpx.get(
            url.join("wham/accounts/check"),
            headers={"authorization": f"Bearer {login.token}", **login.headers},
            timeout=LOOKUP_SECONDS,
        )
    except httpx.HTTPError:
        return login
    accounts = parse(reply.content)["accounts"]
    own = next((each for each in accounts if each["id"].text == login.headers.get(ACCOUNT_HEADER)), Json())
    if origin := re.fullmatch(
        r"(https://[\w.-]+(?::\d{1,5})?)/?", own["workspace_backend_origin"].text, re.ASCII
    ):
        login = replace(login, url=origin[1] + url.path)
    if re.fullmatch(r"[a-z_]+", region := own["account_routing_override"].text):
        login = replace(login, headers={**login.headers, "x-openai-account-routing-override": region})
    return login
