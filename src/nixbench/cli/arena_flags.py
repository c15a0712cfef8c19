"""The arena's flags that several commands share, and their types."""

import argparse
import ipaddress
import re

from nixbench.cli.flags import path

DEFAULT_VOTES = "votes.sqlite"
# These go into content security policies, where a space or a semicolon would add a rule.
ORIGIN = r"https?://(?:[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::\d{1,5})?"


def add_votes(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--votes", type=path, metavar="FILE", default=DEFAULT_VOTES, help=f"default: ./{DEFAULT_VOTES}"
    )


def add_pages(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("the arena")
    add = group.add_argument
    add("--data", type=path, metavar="DIR", help="the showcase (default: ./showcase, if it exists)")
    add(
        "--script-host",
        type=_host_or_none,
        action="append",
        metavar="HOST",
        help="where artifacts may load from, or none; repeatable (default: the usual CDNs, Google Fonts)",
    )
    add("--avatar-host", type=_host_or_none, metavar="HOST", help="or none (default: GitHub's)")
    add("--turnstile-host", type=_host, metavar="HOST", help="default: Cloudflare's")
    add("--node-modules", type=path, metavar="DIR", help="esbuild, React and icons, in place of `npm ci`")
    return group


def _host(value: str) -> str:
    host = (value if "://" in value else f"https://{value}").lower().rstrip("/")
    if not re.fullmatch(ORIGIN, host):
        raise argparse.ArgumentTypeError(
            f"{value!r} is not a host; use HOST or https://HOST[:PORT], with no path"
        )
    return re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", host)


def _host_or_none(value: str) -> str:
    from nixbench.arena.settings import NO_HOST

    return value if value == NO_HOST else _host(value)


def origin(value: str) -> str:
    return value if value in ("*", "null") else _host(value)


def server_address(value: str) -> str:
    if not re.fullmatch(rf"{ORIGIN}(?:/[\w./~%-]*)?", value, re.IGNORECASE | re.ASCII):
        raise argparse.ArgumentTypeError(
            f"{value!r} is not a server's address; use https://HOST[:PORT][/PATH]"
        )
    return value.rstrip("/") + "/"


def network(value: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(value, strict=False)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{value!r} is not an address; use 127.0.0.1 or 10.0.0.0/8"
        ) from None
