"""What the arena publishes, and how its server takes votes."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from nixbench.errors import InputError

SCRIPT_HOSTS = (
    *("https://cdn.jsdelivr.net", "https://unpkg.com", "https://cdnjs.cloudflare.com"),
    *("https://fonts.googleapis.com", "https://fonts.gstatic.com"),
)
AVATAR_HOST = "https://avatars.githubusercontent.com"
TURNSTILE_HOST = "https://challenges.cloudflare.com"
VOTE_LIMIT = 600
SAME_SERVER = ""
NO_HOST = "none"
SECRET_VARIABLE = "NIXBENCH_TURNSTILE_SECRET"


@dataclass(frozen=True, kw_only=True)
class ArenaSettings:
    data: Path | None = None
    votes_url: str | None = None
    """Ends in a slash, or is `SAME_SERVER`. With None, votes stay in the browser."""
    script_hosts: tuple[str, ...] = SCRIPT_HOSTS
    avatar_host: str | None = AVATAR_HOST
    turnstile_host: str = TURNSTILE_HOST
    node_modules: Path | None = None
    """In place of the pinned packages in the cache."""


@dataclass(frozen=True, kw_only=True)
class TurnstileKeys:
    site: str
    secret: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class VoteSettings:
    database: Path
    origins: tuple[str, ...] = ()
    """Of static sites that may vote here. With none, those on loopback."""
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    limit: int = VOTE_LIMIT
    """Votes from one address in ten minutes; 0 lifts the limit."""
    turnstile: TurnstileKeys | None = None


def arena_settings(
    *,
    data: Path | None,
    votes_url: str | None,
    script_hosts: Sequence[str] | None,
    avatar_host: str | None,
    turnstile_host: str | None,
    node_modules: Path | None,
) -> ArenaSettings:
    """From what a user chose: None takes the default, and `NO_HOST` turns a host off."""
    usual = Path("showcase").resolve()
    return ArenaSettings(
        data=data or (usual if (usual / "cases.json").exists() else None),
        votes_url=votes_url,
        script_hosts=tuple(host for host in script_hosts or SCRIPT_HOSTS if host != NO_HOST),
        avatar_host=None if avatar_host == NO_HOST else avatar_host or AVATAR_HOST,
        turnstile_host=turnstile_host or TURNSTILE_HOST,
        node_modules=node_modules,
    )


def vote_settings(
    *,
    database: Path,
    origins: Sequence[str] | None,
    proxies: Sequence[IPv4Network | IPv6Network] | None,
    limit: int | None,
    turnstile_site_key: str | None,
) -> VoteSettings:
    """From what a user chose: None takes the default."""
    return VoteSettings(
        database=database,
        origins=tuple(origins or ()),
        proxies=tuple(proxies or ()),
        limit=VOTE_LIMIT if limit is None else limit,
        turnstile=_turnstile_keys(turnstile_site_key),
    )


def _turnstile_keys(site_key: str | None) -> TurnstileKeys | None:
    """The secret comes from the environment, where other users of the machine can't see it."""
    secret = os.environ.get(SECRET_VARIABLE, "").strip()
    if site_key and not secret:
        raise InputError(
            f"--turnstile-site-key: {SECRET_VARIABLE} is not set; set it to the widget's secret key"
        )
    if secret and not site_key:
        raise InputError(
            f"{SECRET_VARIABLE}: is set, but no voter would be checked; add --turnstile-site-key"
        )
    return TurnstileKeys(site=site_key, secret=secret) if site_key else None
