"""What one gateway session is to do."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from nixbench.agents.gateway.budget import Account
from nixbench.agents.gateway.headers import AddedHeader, key_header
from nixbench.agents.gateway.hosts import AllowedHost, is_http_url
from nixbench.agents.gateway.providers import APIS, LoginToken, Provider
from nixbench.agents.prices import Price, Prices, ask_for_price
from nixbench.errors import InputError


@dataclass(frozen=True, kw_only=True)
class GatewaySettings:
    """Checked on creation, so that a study with bad settings stops before its first trial."""

    provider: Provider | None = None
    """None for a session that only proxies."""
    model: str | None = None
    """The model that was asked for, as the provider names it. It tells main requests from side ones."""
    base_url: str | None = None
    key: str | None = field(default=None, repr=False)
    login: LoginToken | None = None
    """Takes the place of `key`."""
    headers: Mapping[str, AddedHeader] = field(default_factory=dict, repr=False)
    """The user's own, by their names in lower case."""
    prices: Prices = field(default_factory=Prices)
    account: Account | None = None
    allowed_hosts: tuple[AllowedHost, ...] = ()

    def __post_init__(self) -> None:
        if self.provider is None:
            if self.limited:
                raise InputError(
                    "--max-cost: cost is known only for requests through the model gateway; "
                    "use --agent, or add --gateway"
                )
            return
        if self.provider not in APIS:
            raise InputError(f'--gateway is "{self.provider}"; use openai, anthropic or gemini')
        if self.base_url is not None:
            if "@" in self.base_url:
                raise InputError(f"--base-url holds a login; remove it and set {self.key_variable}")
            if not is_http_url(self.base_url):
                raise InputError(f'--base-url is "{self.base_url}"; write it like http://localhost:8080/v1')
        elif not (self.key or self.key_header or self.login):
            raise InputError(f"{self.key_variable} is not set; export it, or give --base-url")
        if self.key and not re.fullmatch(r"[!-~]+", self.key):
            raise InputError(
                f"{self.key_variable} holds a space, a line break or a character that isn't ASCII; "
                "export just the key"
            )
        if self.limited and self.model and not self.price(self.model):
            raise InputError(f"--max-cost: {self.unpriced(self.model)}")

    @property
    def limited(self) -> bool:
        return self.account is not None and self.account.limited

    @property
    def key_header(self) -> str | None:
        return key_header(self.provider, self.headers) if self.provider else None

    @property
    def secrets(self) -> list[str]:
        """What no reply may pass on to the agent."""
        values = (header.value for header in self.headers.values() if header.is_key)
        # A server that repeats a key leaves out the scheme, such as "Bearer".
        return [
            *filter(None, [self.key, self.login.token if self.login else None]),
            *(value.rpartition(" ")[2] for value in values),
        ]

    @property
    def key_variable(self) -> str:
        if self.key_header:
            return self.headers[self.key_header].variable
        return APIS[self.provider].key_variables[0] if self.provider else ""

    @property
    def url(self) -> str | None:
        """Where requests go, if not to the provider's API."""
        return self.base_url or (self.login.url if self.login else None)

    @property
    def upstream(self) -> str:
        """The API's scheme, host and port."""
        parts = urlsplit(self.url or (APIS[self.provider].url if self.provider else ""))
        return f"{parts.scheme}://{parts.netloc}"

    def price(self, model: str) -> Price | None:
        # Whatever a login's requests pass through, they end at its provider.
        seller = None if self.login else self.base_url
        return self.prices.find(self.provider, model, seller) if self.provider else None

    def unpriced(self, model: str) -> str:
        return ask_for_price(model, self.upstream if self.base_url else None)
