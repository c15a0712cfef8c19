"""The gateway for one attempt at a trial, as plain calls for use from any thread."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Self

from aiohttp import web
from aiohttp.http import HttpProcessingError

from nixbench.agents.gateway import loop
from nixbench.agents.gateway.ledger import Ledger
from nixbench.agents.gateway.proxy import Proxy, Stream
from nixbench.agents.gateway.record import Diagnosis, GatewayRecord
from nixbench.agents.gateway.relay import Relay
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.agents.trajectory import Subject, atif

MAX_CONNECTIONS = 128
"""Each costs the harness a file descriptor or two, which all trials share."""


class GatewaySession:
    """Serves on listening sockets that it is given, owns them from then on, and closes them at its end.

    `on_stop` is called at most once, as soon as the study has to stop. It runs on the gateway's thread,
    so it must not block or call the session: set an event, or signal the agent.
    """

    def __init__(self, settings: GatewaySettings, on_stop: Callable[[Diagnosis], None] | None = None) -> None:
        # The price table takes most of a second to load, which the shared thread can't spare.
        settings.price(settings.model or "")
        self._settings = settings
        self._ledger = Ledger(settings, on_stop)
        self._proxy = Proxy(settings.allowed_hosts, self._ledger)
        self._relay: Relay | None = None
        self._listeners: list[asyncio.Server] = []
        self._transports: set[asyncio.Transport] = set()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closing = False
        self._final: GatewayRecord | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def serve_model(self, listener: socket.socket) -> None:
        """The provider's API, at `http://` and the socket's address."""
        loop.run(self._serve_model(listener))

    def serve_proxy(self, listener: socket.socket) -> None:
        """An HTTP proxy for the settings' allowed hosts."""
        loop.run(self._serve_streams(listener, self._proxy.handle))

    def forward(self, listener: socket.socket, host: str, port: int) -> None:
        """Join each connection to that port, as the harness's machine sees it."""
        loop.run(self._serve_streams(listener, partial(self._proxy.forward, host=host, port=port)))

    def close(self) -> None:
        """End every connection, and record the requests that were running. Do so once the agent ends."""
        self._final = self._final or loop.run(self._close())

    def record(self) -> GatewayRecord:
        """The exchanges that have ended, which after `close` is all of them."""
        return self._final or loop.run(self._record())

    def trajectory(self, subject: Subject) -> bytes:
        """Closes the session, and gives the content of `trajectory.json`."""
        self.close()
        return atif(subject, self._ledger.transcript, self.record().usage)

    async def _record(self) -> GatewayRecord:
        return self._ledger.record()

    async def _serve_model(self, listener: socket.socket) -> None:
        if self._settings.provider is None:
            raise ValueError("serve_model needs settings with a provider")
        relay = self._relay = self._relay or Relay(self._settings.provider, self._settings, self._ledger)

        async def handle(request: web.BaseRequest) -> web.StreamResponse:
            self._track()
            return await relay.handle(request)

        log = logging.getLogger(__name__)
        log.addFilter(_is_our_fault)
        server = web.Server(
            handle, handler_cancellation=True, auto_decompress=False, access_log=None, logger=log
        )
        await self._listen(listener, server)

    async def _serve_streams(
        self, listener: socket.socket, work: Callable[[Stream], Awaitable[None]]
    ) -> None:
        async def serve(client: Stream) -> None:
            self._track()
            try:
                await work(client)
            finally:
                client[1].close()

        def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            # Left to asyncio, a handler that is cancelled would be logged as an error.
            self._tasks.add(asyncio.create_task(serve((reader, writer))))

        await self._listen(listener, lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader(), connected))

    async def _listen(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        admit = partial(_Admission, partial(self._admit, protocol))
        self._listeners.append(await asyncio.get_running_loop().create_server(admit, sock=listener))

    def _admit(self, protocol: Callable[[], asyncio.Protocol], transport: asyncio.Transport) -> None:
        self._transports = {each for each in self._transports if each.get_protocol() is not None}
        if self._closing or len(self._transports) >= MAX_CONNECTIONS:
            transport.abort()
            return
        self._transports.add(transport)
        transport.set_protocol(served := protocol())
        served.connection_made(transport)

    def _track(self) -> None:
        task = asyncio.current_task()
        assert task
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _close(self) -> GatewayRecord:
        self._closing = True
        for listener in self._listeners:
            listener.close()
        for transport in self._transports:
            if transport.get_protocol() is not None:
                transport.abort()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._relay:
            await self._relay.close()
        return self._ledger.record()


def _is_our_fault(entry: logging.LogRecord) -> bool:
    """An agent's malformed HTTP gets a 400; it has no place in the user's terminal."""
    return not (entry.exc_info and isinstance(entry.exc_info[1], HttpProcessingError))


class _Admission(asyncio.Protocol):
    """Hands each new connection to the session, which counts it and picks its real protocol."""

    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._admit(transport)
