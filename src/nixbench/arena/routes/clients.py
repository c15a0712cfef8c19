"""Who is asking: a voter by their cookie, and a client by its address. No address is kept."""

import hmac
import ipaddress
import math
import os
import re
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network

from starlette.requests import Request

COOKIE = "nixbench_voter"
HEADER = "Nixbench-Voter"
"""Stands in for the cookie on another origin's pages, where browsers refuse one."""
VOTER = re.compile(r"[0-9a-f]{32}")
WINDOW_SECONDS = 600
MOST_CLIENTS = 100_000

Proxies = Sequence[IPv4Network | IPv6Network]


def voter_of(request: Request) -> tuple[str, bool]:
    """The voter, and whether they are new."""
    given = request.headers.get(HEADER) or request.cookies.get(COOKIE, "")
    return (given, False) if VOTER.fullmatch(given) else (secrets.token_hex(16), True)


def client_of(request: Request, proxies: Proxies) -> bytes:
    """The nearest hop that is no trusted proxy. What lies beyond it in the header is the client's own claim."""
    address = _peer(request)
    hops = ",".join(request.headers.getlist("x-forwarded-for")).split(",")
    while hops and _trusted(address, proxies) and (earlier := _parse(hops.pop())):
        address = earlier
    # One subscriber has a whole /64.
    return address.packed[:8] if address else b""


def is_secure(request: Request, proxies: Proxies) -> bool:
    claimed = request.headers.get("x-forwarded-proto", "").partition(",")[0].strip()
    return claimed == "https" and _trusted(_peer(request), proxies)


def _peer(request: Request) -> IPv4Address | IPv6Address | None:
    return _parse(request.client.host) if request.client else None


def _trusted(address: IPv4Address | IPv6Address | None, proxies: Proxies) -> bool:
    return address is not None and any(address in network for network in proxies)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", text.strip())
    try:
        address = ipaddress.ip_address(with_port[1] or with_port[2] if with_port else text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


class RateLimit:
    """A token bucket for each client, under a hash whose key ends with the process."""

    def __init__(self, most: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._clock, self._key = most, clock, os.urandom(32)
        self._buckets: OrderedDict[bytes, tuple[float, float]] = OrderedDict()

    def wait(self, client: bytes) -> int:
        """Takes a token and gives 0, or gives the seconds until there is one."""
        if not self._most:
            return 0
        name, now = hmac.digest(self._key, client, "sha256"), self._clock()
        rate = self._most / WINDOW_SECONDS
        tokens, then = self._buckets.pop(name, (self._most, now))
        tokens = min(self._most, tokens + (now - then) * rate)
        self._buckets[name] = (tokens - (tokens >= 1), now)
        if len(self._buckets) > MOST_CLIENTS:
            self._buckets.popitem(last=False)
        return 0 if tokens >= 1 else math.ceil((1 - tokens) / rate)
