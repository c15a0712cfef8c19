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
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network

from starlette.requests import Request

COOKIE = "nixbench_voter"
HEADER = "Nixbench-Voter"
"""Stands in for the cookie on another origin's pages, where browsers refuse one."""
VOTER = re.compile(r"[0-9a-f]{32}")
WINDOW_SECONDS = 600
MOST_CLIENTS = 100_000
NEW_VOTERS_A_DAY = 10

Proxies = Sequence[IPv4Network | IPv6Network]


@dataclass(frozen=True, kw_only=True)
class Caller:
    voter: str
    known: bool
    """The request named its voter. Otherwise `voter` is new, and goes out as a cookie."""
    client: bytes
    local: bool
    """The address is this machine's, so it may be a proxy with any number of people behind it."""


def caller_of(request: Request, proxies: Proxies) -> Caller:
    given = request.headers.get(HEADER) or request.cookies.get(COOKIE, "")
    known, address = bool(VOTER.fullmatch(given)), _address_of(request, proxies)
    return Caller(
        voter=given if known else secrets.token_hex(16),
        known=known,
        # One subscriber has a whole /64.
        client=address.packed[:8] if address else b"",
        local=address is None or address.is_loopback,
    )


def _address_of(request: Request, proxies: Proxies) -> IPv4Address | IPv6Address | None:
    """The nearest hop that is no trusted proxy. What lies beyond it in the header is the client's own claim."""
    address = _peer(request)
    hops = ",".join(request.headers.getlist("x-forwarded-for")).split(",")
    while hops and _trusted(address, proxies) and (earlier := _parse(hops.pop())):
        address = earlier
    return address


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

    def __init__(
        self, most: int, clock: Callable[[], float] = time.monotonic, seconds: int = WINDOW_SECONDS
    ) -> None:
        self._most, self._clock, self._seconds, self._key = most, clock, seconds, os.urandom(32)
        self._buckets: OrderedDict[bytes, tuple[float, float]] = OrderedDict()

    def wait(self, client: bytes) -> int:
        """Takes a token and gives 0, or gives the seconds until there is one."""
        if not self._most:
            return 0
        name, now = hmac.digest(self._key, client, "sha256"), self._clock()
        rate = self._most / self._seconds
        tokens, then = self._buckets.pop(name, (self._most, now))
        tokens = min(self._most, tokens + (now - then) * rate)
        self._buckets[name] = (tokens - (tokens >= 1), now)
        if len(self._buckets) > MOST_CLIENTS:
            self._buckets.popitem(last=False)
        return 0 if tokens >= 1 else math.ceil((1 - tokens) / rate)


class VoterGate:
    """Keeps one client from passing for many voters, by dropping its cookie or by taking new ones."""

    def __init__(self, *, limited: bool) -> None:
        # This key ends with the process, or the database could be searched for an address.
        self._key = os.urandom(32)
        self._newcomers = RateLimit(NEW_VOTERS_A_DAY if limited else 0, seconds=86400)

    def voter(self, caller: Caller) -> str:
        """All the votes that come from one address with no cookie are one voter's."""
        return caller.voter if caller.known else hmac.digest(self._key, caller.client, "sha256").hex()

    def admit(self, caller: Caller) -> bool:
        """Whether one more new voter at this address may count."""
        return caller.local or not self._newcomers.wait(caller.client)
