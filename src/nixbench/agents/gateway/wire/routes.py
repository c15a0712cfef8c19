"""The paths that the gateway forwards. Files, batches, fine-tuning and accounts are not among them."""

import re
from dataclasses import dataclass

from nixbench.agents.gateway.providers import Provider
from nixbench.agents.gateway.wire.base import Dialect
from nixbench.agents.gateway.wire.chat import CHAT
from nixbench.agents.gateway.wire.gemini import GEMINI
from nixbench.agents.gateway.wire.messages import MESSAGES
from nixbench.agents.gateway.wire.responses import RESPONSES

MODEL = r"models/\w[\w.@-]{0,199}"
# A path, its protocol, and whether it generates tokens.
POSTS: dict[Provider, tuple[tuple[str, Dialect, bool], ...]] = {
    "openai": (
        ("responses(/compact)?", RESPONSES, True),
        ("responses/input_tokens", RESPONSES, False),
        ("chat/completions", CHAT, True),
    ),
    "anthropic": (("messages", MESSAGES, True), ("messages/count_tokens", MESSAGES, False)),
    "gemini": (
        (f"{MODEL}:(generateContent|streamGenerateContent)", GEMINI, True),
        (f"{MODEL}:countTokens", GEMINI, False),
    ),
}


@dataclass(frozen=True)
class Route:
    version: str
    path: str
    wire: Dialect | None = None
    generates: bool = False


def find_route(provider: Provider, method: str, raw_path: str) -> Route | None:
    parts = re.fullmatch(r"/(?:(v1|v1beta|v1alpha)/)?(.*)", raw_path.replace("%3A", ":"))
    if not parts:
        return None
    version, path = parts[1] or ("v1beta" if provider == "gemini" else "v1"), parts[2]
    if method == "GET" and re.fullmatch(f"models|{MODEL}", path, re.ASCII):
        return Route(version, path)
    for pattern, wire, generates in POSTS[provider]:
        if method == "POST" and re.fullmatch(pattern, path, re.ASCII):
            return Route(version, path, wire, generates)
    return None
