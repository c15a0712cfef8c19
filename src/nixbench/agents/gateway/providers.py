"""The three model APIs: where they are, and how programs are pointed at them."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

Provider = Literal["openai", "anthropic", "gemini"]

DUMMY_KEY = "nixbench-dummy-key"
"""What an agent holds. The gateway puts the real key in its place."""


@dataclass(frozen=True)
class Api:
    url: str
    key_variables: tuple[str, ...]
    """The first is the one that messages name."""
    url_variables: tuple[str, ...]
    key_header: str
    url_suffix: str = ""
    """What the provider's SDKs expect a base URL to end in."""


@dataclass(frozen=True, kw_only=True)
class LoginToken:
    """What the gateway sends for a subscription, in place of a key."""

    token: str = field(repr=False)
    hint: str
    """How to get a new one."""
    url: str | None = None
    """Where its requests go, if not to the provider's API."""
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By their names in lower case."""


APIS: dict[Provider, Api] = {
    "openai": Api(
        "https://api.openai.com",
        ("OPENAI_API_KEY",),
        ("OPENAI_BASE_URL", "OPENAI_API_BASE"),
        "authorization",
        "/v1",
    ),
    "anthropic": Api(
        "https://api.anthropic.com",
        ("ANTHROPIC_API_KEY",),
        ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_BASE"),
        "x-api-key",
    ),
    "gemini": Api(
        "https://generativelanguage.googleapis.com",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        ("GOOGLE_GEMINI_BASE_URL",),
        "x-goog-api-key",
    ),
}


def gateway_env(provider: Provider, gateway_url: str, key: str = DUMMY_KEY) -> dict[str, str]:
    """The usual variables that send a provider's SDKs to the gateway, whose URL has no path."""
    api = APIS[provider]
    return dict.fromkeys(api.url_variables, gateway_url + api.url_suffix) | {api.key_variables[0]: key}


def upstream_url(provider: Provider, base_url: str | None, version: str, path: str, query: str) -> str:
    """Where `/version/path?query` goes. A base URL that names its own version keeps it."""
    base = urlsplit(base_url or APIS[provider].url)
    # Azure's portal, for one, shows an address with the endpoint at its end.
    prefix = re.sub(r"/(chat/completions|responses|messages)$", "", base.path.rstrip("/"))
    own = dict(parse_qsl(base.query))
    # OpenAI's SDKs add no version, so compatible servers have it anywhere: /v1beta/openai, /api/paas/v4.
    segments = prefix.split("/") if provider == "openai" else prefix.split("/")[-1:]
    versioned = any(re.fullmatch(r"v\d+(alpha|beta)?\d*", segment) for segment in segments)
    dated = "api-version" in own and prefix.endswith("/openai")
    if deployment := re.fullmatch(r"(.*/openai)/deployments/[^/]+", prefix):
        # At Azure only Chat lies under a deployment. Other requests name it as their model.
        prefix = prefix if path == "chat/completions" else deployment[1]
    elif not (versioned or dated or prefix.endswith("/backend-api/codex")):
        prefix += f"/{version}"
    added = urlencode([(name, value) for name, value in parse_qsl(query) if name not in own])
    return urlunsplit(
        (base.scheme, base.netloc, f"{prefix}/{path}", "&".join(filter(None, (base.query, added))), "")
    )


def is_placeholder(key: str) -> bool:
    """A word or two, or an address, as local servers are given. An answer may hold such text by chance."""
    shape = r"(?!sk-)[a-z]{1,16}([-_. ][a-z]{1,16})?|(https?://)?(localhost|[\d.]{1,15})(:\d+)?[/\w]{0,4}"
    return bool(re.fullmatch(shape, key, re.IGNORECASE))


def exported_placeholders() -> set[str]:
    """The values of the providers' key variables that are no keys."""
    keys = (os.environ.get(name, "") for api in APIS.values() for name in api.key_variables)
    return set(filter(is_placeholder, keys))


def same_model(asked: str, named: str) -> bool:
    """A reply may name the model with a date, a tag or an owner that the request left out."""

    def bare(name: str) -> str:
        version = r"([-@](\d{8}|\d{4}-\d\d-\d\d|\d\d-\d\d|0\d\d|latest)|:[\w.-]+|\[\w+\]|\.gguf)+$"
        return re.sub(version, "", name.lower().rpartition("/")[2])

    return bare(asked) == bare(named)


def exported_url(provider: Provider) -> str | None:
    """Where the user's own variables send the provider's SDKs, if that is not to the provider."""
    api = APIS[provider]
    url = next(filter(None, (os.environ.get(name, "").strip() for name in api.url_variables)), "")
    return None if url.rstrip("/") in ("", api.url, api.url + api.url_suffix) else url
