"""What the arena publishes, and how its server takes votes."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

SCRIPT_HOSTS = (
    *("https://cdn.jsdelivr.net", "https://unpkg.com", "https://cdnjs.cloudflare.com"),
    *("https://fonts.googleapis.com", "https://fonts.gstatic.com"),
)
AVATAR_HOST = "https://avatars.githubusercontent.com"
TURNSTILE_HOST = "https://challenges.cloudflare.com"
VOTE_LIMIT = 600
SAME_SERVER = ""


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
