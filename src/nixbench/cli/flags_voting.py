"""The arena's flags on `site` and `serve`."""

import argparse
import ipaddress
import re

from nixbench.cli.flags import path, text, whole_number
from nixbench.cli.flags_arena import DEFAULT_VOTES

# These go into content security policies, where a space or a semicolon would add a rule.
ORIGIN = r"https?://(?:[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::\d{1,5})?"
NONE = "none"


def add_arena(site: argparse.ArgumentParser, serve: argparse.ArgumentParser) -> None:
    static, served = (parser.add_argument_group("the arena") for parser in (site, serve))
    for group in (static, served):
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
    static.add_argument(
        "--votes-url", type=_server, metavar="URL", help="send votes to this `nixbench serve`"
    )
    add = served.add_argument
    add("--votes", type=path, metavar="FILE", default=DEFAULT_VOTES, help=f"default: ./{DEFAULT_VOTES}")
    add(
        "--allow-origin",
        type=_origin,
        action="append",
        metavar="URL",
        help="a static site that may vote here; repeatable (default: those on loopback)",
    )
    add(
        "--trusted-proxy",
        type=_network,
        action="append",
        metavar="CIDR",
        help="a reverse proxy whose X-Forwarded-For is believed; repeatable",
    )
    add(
        "--vote-limit",
        type=whole_number,
        metavar="N",
        help="votes from one address in ten minutes (default: 600; 0 lifts it)",
    )
    add(
        "--turnstile-site-key",
        type=text,
        metavar="KEY",
        help="check voters with Turnstile; the secret is read from NIXBENCH_TURNSTILE_SECRET",
    )


def _host(value: str) -> str:
    origin = (value if "://" in value else f"https://{value}").lower().rstrip("/")
    if not re.fullmatch(ORIGIN, origin):
        raise argparse.ArgumentTypeError(
            f"{value!r} is not a host; use HOST or https://HOST[:PORT], with no path"
        )
    return re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", origin)


def _host_or_none(value: str) -> str:
    return value if value == NONE else _host(value)


def _origin(value: str) -> str:
    return value if value in ("*", "null") else _host(value)


def _server(value: str) -> str:
    if not re.fullmatch(rf"{ORIGIN}(?:/[\w./~%-]*)?", value, re.IGNORECASE | re.ASCII):
        raise argparse.ArgumentTypeError(
            f"{value!r} is not a server's address; use https://HOST[:PORT][/PATH]"
        )
    return value.rstrip("/") + "/"


def _network(value: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(value, strict=False)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{value!r} is not an address; use 127.0.0.1 or 10.0.0.0/8"
        ) from None
