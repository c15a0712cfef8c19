"""`--header NAME=VARIABLE`: what the gateway adds to each request, and the agent never sees."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from nixbench.agents.gateway.providers import APIS, Provider
from nixbench.errors import InputError
from nixbench.text import SECRET_NAME

HOP_HEADERS = frozenset(
    ["connection", "content-length", "expect", "host", "keep-alive", "te", "trailer", "transfer-encoding"]
) | {"upgrade", "proxy-authorization", "proxy-connection"}


@dataclass(frozen=True, kw_only=True)
class AddedHeader:
    variable: str
    value: str = field(repr=False)
    is_key: bool
    """It only opens a door: it is masked in replies, and a new value makes no new row."""


def parse_headers(entries: Iterable[str]) -> dict[str, str]:
    """Each header's variable, by its name in lower case. No message repeats what may be a value."""
    headers: dict[str, str] = {}
    for entry in entries:
        if not (found := re.fullmatch(r"([\w.-]+)=([A-Za-z_]\w*)", entry, re.ASCII)):
            raise InputError(
                "--header takes NAME=VARIABLE, such as api-key=AZURE_API_KEY; export the value, "
                "and give its variable's name without a $"
            )
        name = found[1].lower()
        if name in HOP_HEADERS or name in ("accept-encoding", "content-encoding"):
            raise InputError(f"--header {name}: the gateway sets that itself; leave it out")
        if headers.setdefault(name, found[2]) != found[2]:
            raise InputError(f"--header {name}: is given twice; give it once")
    return dict(sorted(headers.items()))


def key_header(provider: Provider, names: Collection[str]) -> str | None:
    """The one among the user's headers that takes the place of the provider's key."""
    return next(
        (name for name in ("authorization", "api-key", APIS[provider].key_header) if name in names), None
    )


def read_headers(variables: Mapping[str, str]) -> dict[str, AddedHeader]:
    """With their values from this process's environment."""
    headers = {}
    for name, variable in variables.items():
        # What doesn't look like a variable's name may be a key that the shell has put in its place.
        shown = variable if re.fullmatch(r"[A-Z_]+\d{0,2}[A-Z_]*", variable) else "its variable"
        if not (value := os.environ.get(variable, "").strip()):
            raise InputError(f"--header {name}: {shown} is not set; export it, and give its name without a $")
        if not re.fullmatch(r"[ -~]+", value):
            raise InputError(
                f"--header {name}: {shown} holds a line break or a character that isn't ASCII; export just the value"
            )
        is_key = any(map(SECRET_NAME.search, (name, variable))) or "auth" in name or name == "cookie"
        headers[name] = AddedHeader(variable=variable, value=value, is_key=is_key)
    return headers
