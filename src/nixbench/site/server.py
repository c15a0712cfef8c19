"""The site over HTTP."""

import socket
from collections.abc import Callable, Sequence
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Lifespan, Scope

from nixbench.errors import InputError


class _Files(StaticFiles):
    def __init__(self, folder: Path, refresh: Callable[[], None] | None) -> None:
        super().__init__(directory=folder, html=True)
        self._refresh = refresh

    async def get_response(self, path: str, scope: Scope) -> Response:
        if Path(path).name.startswith(".") or "\0" in path:
            raise HTTPException(404)
        if self._refresh and "assets" not in Path(path).parts:
            await run_in_threadpool(self._refresh)
        response = await super().get_response(path, scope)
        response.headers.update({"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"})
        return response


def create_app(
    folder: Path,
    refresh: Callable[[], None] | None = None,
    *,
    routes: Sequence[BaseRoute] = (),
    middleware: Sequence[Middleware] = (),
    lifespan: Lifespan[Starlette] | None = None,
) -> Starlette:
    """`routes` come before the files. `refresh` is called, in a thread, before any file but an asset is sent."""
    return Starlette(
        routes=[*routes, Mount("/", _Files(folder, refresh))], middleware=middleware, lifespan=lifespan
    )


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"can't listen on {host}:{port}: {cause}; give another --port or --host") from None
    # asyncio sets this only on sockets that it made; without it a reply in two writes waits for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def make_server(app: ASGIApp) -> uvicorn.Server:
    """Start it with `run([listener])`. It logs no request, since that would keep visitors' addresses."""
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, proxy_headers=False, timeout_graceful_shutdown=3
    )
    return uvicorn.Server(config)
