"""The hosts that `--allow-host` opens, and the proxy through which this machine reaches them."""

import ipaddress
import re
from urllib.parse import urlsplit

import msgspec

from nixbench.errors import InputError


class AllowedHost(msgspec.Struct, frozen=True):
    host: str
    port: int | None = None
    """None opens HTTP's and HTTPS's own ports."""

    @classmethod
    def parse(cls, text: str) -> "AllowedHost":
        found = re.fullmatch(r"([a-z0-9_][a-z0-9_.-]*|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?", text.lower())
        if not found or not 0 < int(found[2] or 1) < 2**16:
            raise InputError(
                f'--allow-host "{text}": not a host; write HOST or HOST:PORT, such as example.org:8443, '
                "with no scheme, path or wildcard"
            )
        return cls(found[1].strip("[]").rstrip("."), int(found[2]) if found[2] else None)

    @property
    def ports(self) -> tuple[int, ...]:
        return (self.port,) if self.port else (80, 443)

    @property
    def loopback(self) -> bool:
        return is_loopback(self.host)

    def opens(self, host: str, port: int) -> bool:
        return host.lower().rstrip(".") == self.host and port in self.ports


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def host_proxy(url: str) -> str | None:
    """The proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY choose for a URL."""
    import urllib.request

    parts = urlsplit(url)
    proxy = urllib.request.getproxies_environment().get(parts.scheme)
    if not proxy or is_loopback(parts.hostname or "") or urllib.request.proxy_bypass(parts.netloc):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if not is_http_url(proxy):
        raise InputError(f"{parts.scheme.upper()}_PROXY: not an HTTP proxy; write http://HOST:PORT")
    return proxy


def is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return usable and re.fullmatch(r"[!-~]+", url) is not None
