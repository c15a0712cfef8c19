"""Passing an agent's requests to the model API, and its replies back, byte for byte."""

import os
from collections.abc import Callable
from urllib.parse import urlencode

import aiohttp
from aiohttp import web
from yarl import URL

from nixbench.agents.gateway.bodies import MAX_HELD, Unreadable, read_body
from nixbench.agents.gateway.headers import HOP_HEADERS
from nixbench.agents.gateway.hosts import host_proxy
from nixbench.agents.gateway.ledger import Ledger
from nixbench.agents.gateway.meter import Meter
from nixbench.agents.gateway.providers import Provider, is_placeholder, upstream_url
from nixbench.agents.gateway.redact import Redactor
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.agents.gateway.wire.base import parse
from nixbench.agents.gateway.wire.routes import Route, find_route

CONNECT_SECONDS = 30
NOT_CONNECTED = (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError, aiohttp.ConnectionTimeoutError)
# The account is the user's to choose, and a reply must be plain for the key to be found in it.
NOT_SENT = HOP_HEADERS | {
    "accept-encoding",
    "api-key",
    "authorization",
    "chatgpt-account-id",
    "cookie",
    "openai-organization",
    "openai-project",
    "x-api-key",
    "x-goog-api-key",
    "x-goog-user-project",
    "x-http-method-override",
    "x-openai-account-routing-override",
    "x-openai-fedramp",
}
NOT_RETURNED = HOP_HEADERS | {"alt-svc", "content-encoding", "set-cookie"}
BETAS = "anthropic-beta"
"""A list of the features that a request uses, so the user's entries join the agent's."""
QUERY_NAMES = ("alt", "beta", "api-version", "client_version", "limit", "after_id", "pageSize", "pageToken")


class Relay:
    def __init__(self, provider: Provider, settings: GatewaySettings, ledger: Ledger) -> None:
        self._provider, self._settings, self._ledger = provider, settings, ledger
        self._proxy = host_proxy(settings.upstream)
        self._held_bytes = 0
        self._client = aiohttp.ClientSession(
            # The trial's own limit bounds a reply; a model may think for minutes between bytes.
            timeout=aiohttp.ClientTimeout(total=None, connect=CONNECT_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
            skip_auto_headers=("User-Agent", "Accept"),
        )

    async def close(self) -> None:
        await self._client.close()

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        route = find_route(self._provider, request.method, request.rel_url.raw_path)
        if not route:
            self._ledger.refuse("path", f"{request.method} {request.rel_url.raw_path}")
            return _refusal(404, f"this is not a path of the {self._provider} model API")
        if request.headers.get("Expect", "").lower() == "100-continue" and request.transport:
            request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        mine = 0

        def hold(size: int) -> None:
            nonlocal mine
            mine += size
            self._held_bytes += size
            if self._held_bytes > MAX_HELD:
                raise Unreadable(429, "too many large requests are running at once")

        try:
            return await self._inspect(request, route, hold)
        except Unreadable as error:
            self._ledger.refuse("path", f"{request.method} {request.rel_url.raw_path}: {error}")
            return _refusal(error.status, str(error))
        finally:
            self._held_bytes -= mine

    async def _inspect(
        self, request: web.BaseRequest, route: Route, hold: Callable[[int], None]
    ) -> web.StreamResponse:
        if not route.wire:
            return await self._forward(request, route, None, None)
        raw, plain = await read_body(request, hold)
        body = parse(plain)
        if not body.fields:
            raise Unreadable(400, "the request is not a JSON object")
        asked = route.wire.asked(body, route.path)
        meter = Meter(self._settings, self._ledger, route.wire, asked) if route.generates else None
        try:
            if tool := route.wire.web_tool(body):
                self._ledger.refuse("tool", tool)
                reason = f"{tool[:80]} would let the provider reach the web for the agent"
                return _refusal(400, meter.fail("web_tool", reason) if meter else reason)
            if meter and (forbidden := await meter.reserve(len(plain))):
                return _refusal(402, forbidden)
            return await self._forward(request, route, raw, meter)
        finally:
            if meter:
                meter.close(body)

    async def _forward(
        self, request: web.BaseRequest, route: Route, body: bytes | None, meter: Meter | None
    ) -> web.StreamResponse:
        query = urlencode([(name, value) for name, value in request.query.items() if name in QUERY_NAMES])
        url = upstream_url(self._provider, self._settings.url, route.version, route.path, query)
        try:
            upstream = await self._client.request(
                request.method,
                URL(url, encoded=True),
                data=body,
                headers=self._headers(request),
                allow_redirects=False,
                proxy=self._proxy,
            )
        except (aiohttp.ClientError, OSError) as error:
            if meter:
                meter.fail("unreachable", cause(error))
                if isinstance(error, NOT_CONNECTED):
                    meter.never_arrived()
            return _refusal(502, f"the model API could not be reached ({cause(error)})")
        async with upstream:
            return await self._stream(request, upstream, meter)

    async def _stream(
        self, request: web.BaseRequest, upstream: aiohttp.ClientResponse, meter: Meter | None
    ) -> web.StreamResponse:
        # A model may well write the word that a local server was given for a key.
        redactor = Redactor(
            *(key for key in self._settings.secrets if upstream.status >= 300 or not is_placeholder(key))
        )
        response = web.StreamResponse(status=upstream.status)
        for name, value in upstream.headers.items():
            if name.lower() not in NOT_RETURNED and redactor.text(name) == name:
                response.headers.add(name, redactor.text(value))
        if meter:
            meter.begin(upstream.status, upstream.headers)
        try:
            await response.prepare(request)
            while True:
                try:
                    chunk = await upstream.content.readany()
                except (aiohttp.ClientError, OSError) as error:
                    if meter:
                        meter.fail("cut_stream", cause(error))
                    # Ending the response properly would pass off half a reply as a whole one.
                    if request.transport:
                        request.transport.close()
                    return response
                safe = redactor.feed(chunk) if chunk else redactor.flush()
                if meter:
                    meter.feed(safe)
                    if not chunk:
                        meter.end()
                await response.write(safe)
                if not chunk:
                    return response
        except ConnectionError:
            # The agent hung up; the meter records how far the reply had come.
            return response

    def _headers(self, request: web.BaseRequest) -> list[tuple[str, str]]:
        added = {name: header.value for name, header in self._settings.headers.items()}
        if BETAS in added:
            added[BETAS] = ",".join([*request.headers.getall(BETAS, []), added[BETAS]])
        own = [(name, value) for name, value in request.headers.items() if name.lower() not in NOT_SENT]
        usual = [*own, ("Accept-Encoding", "identity"), *self._credentials()]
        return [*(header for header in usual if header[0].lower() not in added), *added.items()]

    def _credentials(self) -> list[tuple[str, str]]:
        if login := self._settings.login:
            return [("Authorization", f"Bearer {login.token}"), *login.headers.items()]
        key = self._settings.key
        if not key or self._settings.key_header:
            return []
        bearer = ("Authorization", f"Bearer {key}")
        if self._provider == "openai":
            return [bearer]
        if self._provider == "gemini":
            return [("x-goog-api-key", key)]
        # Servers that imitate Anthropic's API are split on which header they read.
        return [("x-api-key", key), *([bearer] if self._settings.base_url else [])]


def cause(error: Exception) -> str:
    """Never the exception's text, which can quote a proxy's login or the request's headers."""
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the host's proxy answered {error.status}"
    if isinstance(error, aiohttp.ClientSSLError):
        return "TLS failed; for a private certificate authority, set SSL_CERT_FILE"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno) if error.errno > 0 else "its name could not be resolved"
    return type(error).__name__


def _refusal(status: int, message: str) -> web.Response:
    """One body that the SDKs of all three providers can read."""
    kind = "api_error" if status >= 500 else "invalid_request_error"
    error = {"type": kind, "code": status, "message": f"nixbench gateway: {message}"}
    return web.json_response({"type": "error", "error": error}, status=status)
