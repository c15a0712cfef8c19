"""An HTTP proxy that opens exactly the allowed hosts, and plain forwarding of one port."""

import asyncio
import base64
import contextlib
import re
from collections.abc import Sequence
from urllib.parse import SplitResult, unquote, urlsplit

from nixbench.agents.gateway.hosts import AllowedHost, authority, host_proxy
from nixbench.agents.gateway.ledger import Ledger
from nixbench.agents.gateway.record import Exchange
from nixbench.agents.gateway.relay import CONNECT_SECONDS, cause

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]
END_OF_HEAD = b"\r\n\r\n"
BROKEN = (OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError)
REPLACED_HEADERS = re.compile(r"(?i)(host|connection|keep-alive|proxy-[a-z-]+)\s*:")


class Proxy:
    def __init__(self, allowed: Sequence[AllowedHost], ledger: Ledger) -> None:
        self._allowed, self._ledger = allowed, ledger
        for each in allowed:
            for scheme in ("http", "https"):
                # Raises now, rather than at the agent's first connection, if the variable is unusable.
                host_proxy(f"{scheme}://{authority(each.host, each.ports[0])}")

    async def forward(self, client: Stream, host: str, port: int) -> None:
        if upstream := await self._open(host, port, None, tunnel=False):
            await _join(client, upstream)

    async def handle(self, client: Stream) -> None:
        reader, writer = client
        try:
            first, *headers = (await reader.readuntil(END_OF_HEAD)).decode("latin-1").split("\r\n")[:-2]
            method, target, version = first.split(" ")
            tunnel = method == "CONNECT"
            url = urlsplit(f"https://{target}" if tunnel else target)
            host, port = url.hostname, url.port or (443 if tunnel else 80)
        except (ValueError, *BROKEN):
            return _answer(writer, "400 Bad Request", "this is not an HTTP proxy request")
        if not host or not (tunnel or url.scheme == "http"):
            return _answer(writer, "400 Bad Request", "use CONNECT, or a full http:// URL")
        place = authority(host, port)
        if not any(each.opens(host, port) for each in self._allowed):
            self._ledger.refuse("host", place)
            return _answer(writer, "403 Forbidden", f"{place} was not opened with --allow-host")
        parent_url = host_proxy(f"{url.scheme}://{place}")
        parent = urlsplit(parent_url) if parent_url else None
        upstream = await self._open(host, port, parent, tunnel=tunnel)
        if not upstream:
            return _answer(writer, "502 Bad Gateway", f"{place} could not be reached")
        if tunnel:
            writer.write(b"HTTP/1.1 200 Connection established" + END_OF_HEAD)
            return await _join(client, upstream)
        path = (url.path or "/") + (f"?{url.query}" if url.query else "")
        head = [
            f"{method} {f'http://{place}' if parent else ''}{path} {version}",
            f"Host: {place.removesuffix(':80')}",
            "Connection: close",
            *_login(parent),
            *(header for header in headers if not REPLACED_HEADERS.match(header)),
        ]
        upstream[1].write("\r\n".join(head).encode("latin-1") + END_OF_HEAD)
        return await _join(client, upstream)

    async def _open(self, host: str, port: int, parent: SplitResult | None, *, tunnel: bool) -> Stream | None:
        started, upstream, detail = self._ledger.now(), None, authority(host, port)
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                if parent:
                    upstream = await _through(parent, detail if tunnel else None)
                else:
                    upstream = await asyncio.open_connection(host, port)
        except BROKEN as error:
            detail += f": {cause(error)}"
        self._ledger.tunnels.append(
            Exchange(
                protocol="tunnel",
                started=round(started, 3),
                seconds=round(self._ledger.now() - started, 3),
                fault=None if upstream else "unreachable",
                detail=detail,
            )
        )
        return upstream


async def _through(parent: SplitResult, tunnel_to: str | None) -> Stream:
    secure = parent.scheme == "https"
    port = parent.port or (443 if secure else 80)
    reader, writer = await asyncio.open_connection(parent.hostname, port, ssl=secure)
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(writer.transport.abort)
        if tunnel_to:
            head = [f"CONNECT {tunnel_to} HTTP/1.1", f"Host: {tunnel_to}", *_login(parent)]
            writer.write("\r\n".join(head).encode() + END_OF_HEAD)
            if not re.match(rb"HTTP/1\.[01] 2", await reader.readuntil(END_OF_HEAD)):
                raise ConnectionRefusedError
        on_failure.pop_all()
    return reader, writer


def _login(parent: SplitResult | None) -> list[str]:
    if not parent or not parent.username:
        return []
    login = f"{unquote(parent.username)}:{unquote(parent.password or '')}"
    return [f"Proxy-Authorization: Basic {base64.b64encode(login.encode()).decode()}"]


def _answer(writer: asyncio.StreamWriter, status: str, message: str) -> None:
    body = f"nixbench: {message}\n".encode()
    head = (
        f"HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {len(body)}\r\nConnection: close"
    )
    writer.write(head.encode() + END_OF_HEAD + body)


async def _join(client: Stream, upstream: Stream) -> None:
    try:
        await asyncio.gather(_copy(client[0], upstream[1]), _copy(upstream[0], client[1]))
    except asyncio.CancelledError:
        upstream[1].transport.abort()
        raise
    upstream[1].close()


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        while chunk := await reader.read(2**16):
            writer.write(chunk)
            await writer.drain()
        if writer.can_write_eof():
            writer.write_eof()
        else:
            writer.close()
    except OSError:
        writer.transport.abort()
