"""What went through a gateway session."""

from typing import Literal

import msgspec

from nixbench.results.usage import Usage

Fault = Literal[
    "bad_key",
    "forbidden",
    "unknown_model",
    "quota",
    "unpriced",
    "budget",
    "rate_limit",
    "server_error",
    "cut_stream",
    "stream_error",
    "unreachable",
    "empty_reply",
    "context_overflow",
    "bad_attachment",
    "safety_stop",
    "web_tool",
    "rejected",
    "abandoned",
]


class Exchange(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One request for a generation, or one connection to an allowed host."""

    protocol: Literal["responses", "chat", "messages", "gemini", "tunnel"]
    started: float
    """Seconds since the session began."""
    seconds: float
    first_byte: float | None = None
    """Seconds until the API's status arrived."""
    held: float = 0.0
    """Seconds spent waiting for other requests' share of the budget."""
    silence: float = 0.0
    """Of an abandoned request: the seconds at its end in which nothing showed the model at work."""
    status: int | None = None
    """The API's own; None if it never answered, or was never asked."""
    model: str | None = None
    reply_model: str | None = None
    effort: str | None = None
    stream: bool = False
    main: bool = False
    """For the agent's own model, rather than a title, a summary or a classifier's."""
    usage: Usage | None = None
    fault: Fault | None = None
    detail: str | None = None
    """The start of the error message."""
    retry_after: float | None = None


class Refusal(msgspec.Struct, frozen=True, kw_only=True):
    kind: Literal["host", "path", "tool"]
    target: str
    count: int


class Diagnosis(msgspec.Struct, frozen=True, kw_only=True):
    """Why a trial says nothing about the agent."""

    kind: Literal["fatal", "outage", "budget"]
    """`fatal` and `budget` stop the study; an `outage` is retried."""
    fault: Fault
    message: str
    retry_after: float | None = None


class GatewayRecord(msgspec.Struct, frozen=True, kw_only=True):
    seconds: float = 0.0
    """How long the session was open."""
    requests: int = 0
    """How many generations were asked for; `exchanges` keeps the first and last of very many."""
    exchanges: tuple[Exchange, ...] = ()
    tunnels: tuple[Exchange, ...] = ()
    """The last connections to allowed hosts."""
    models: tuple[str, ...] = ()
    """As sent, those of main requests first."""
    reply_models: tuple[str, ...] = ()
    """As the replies to main requests named them."""
    efforts: tuple[str, ...] = ()
    """As sent in main requests. Empty if none named one."""
    usage: Usage = Usage()
    unmetered: int = 0
    """Requests that may have been billed, and whose usage was not reported. If there are any, `usage` is a lower bound."""
    refused: tuple[Refusal, ...] = ()
    refused_total: int = 0
    diagnosis: Diagnosis | None = None
    """What stops the study however the agent ended. `diagnose` gives the whole verdict."""
    upstream: str = ""
    key_variable: str = ""
    login_hint: str = ""
    """How to renew the login, if one took the key's place."""

    @property
    def main(self) -> tuple[Exchange, ...]:
        """The exchanges with the agent's own model, or all where that can't be told."""
        return tuple(each for each in self.exchanges if each.main) or self.exchanges
