"""The arena's routes, under `/api`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route

from nixbench.arena.frames import documents
from nixbench.arena.routes import clients
from nixbench.arena.routes.boards import ServedBoards
from nixbench.arena.routes.clients import Caller
from nixbench.arena.routes.refusals import RefusedRequest
from nixbench.arena.routes.turnstile import Turnstile
from nixbench.arena.settings import ArenaSettings, VoteSettings
from nixbench.arena.votes.battles import BattleError, ExpiredBattle, UnknownBattle
from nixbench.arena.votes.contenders import SHOWCASE
from nixbench.arena.votes.store import Choice
from nixbench.errors import HostError

MOST_BODY_BYTES = 4096
BODY_SECONDS = 10
READS_A_VOTE = 10
MOST_AVOIDED = 30
COOKIE_SECONDS = 400 * 86400
LOOPBACK = r"https?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?"
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}
STATUSES: dict[type[BattleError], tuple[int, str]] = {
    UnknownBattle: (404, "unknown"),
    ExpiredBattle: (410, "expired"),
}

Handler = Callable[[Request, Caller], Awaitable[Response]]
Body = TypeVar("Body")


class _PostedVote(msgspec.Struct, frozen=True):
    battle: str
    choice: Choice
    turnstile: str = ""


class _PostedSightings(msgspec.Struct, frozen=True):
    works: frozenset[str]


class VoteApi:
    def __init__(self, arena: ArenaSettings, votes: VoteSettings, say: Callable[[str], None]) -> None:
        self.boards, self._settings, self._say = ServedBoards(votes.database), votes, say
        self._turnstile = Turnstile(votes.turnstile, arena.turnstile_host, say) if votes.turnstile else None
        self._gate = clients.VoterGate(limited=bool(votes.limit))
        self._policy = f"sandbox {documents.SANDBOX}; {documents.policy(arena.script_hosts)}"

    def routes(self) -> list[BaseRoute]:
        limit, origins = self._settings.limit, self._settings.origins
        votes, reads = clients.RateLimit(limit), clients.RateLimit(limit * READS_A_VOTE)
        routes = [
            Route("/vote", self._guard(self._vote, votes), methods=["POST"]),
            Route("/seen", self._guard(self._seen, reads), methods=["POST"]),
            Route("/battle", self._guard(self._battle, reads)),
            Route("/artifact/{handle}", self._guard(self._artifact, reads, sets_cookie=False)),
            Route("/leaderboard", self._guard(self._leaderboard, reads)),
            Route("/voter", self._guard(self._voter, reads)),
        ]
        # Without credentials, so that no other origin can act with a visitor's cookie.
        cors = Middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_origin_regex=None if origins else LOOPBACK,
            allow_methods=["GET", "POST"],
            allow_headers=[clients.HEADER],
        )
        return [Mount("/api", routes=routes, middleware=[cors])]

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        yield
        if self._turnstile:
            await self._turnstile.close()
        self.boards.close()

    def _guard(
        self, handler: Handler, limit: clients.RateLimit, *, sets_cookie: bool = True
    ) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            proxies = self._settings.proxies
            caller = clients.caller_of(request, proxies)
            try:
                if wait := limit.wait(caller.client):
                    message = f"too many requests; try again in {wait} s"
                    raise RefusedRequest(429, "busy", message, {"Retry-After": str(wait)})
                response = await handler(request, caller)
            except RefusedRequest as refusal:
                response = _json(refusal.body, refusal.status, refusal.headers)
            except BattleError as error:
                status, code = STATUSES.get(type(error), (400, "invalid"))
                response = _json({"error": str(error), "code": code}, status)
            except HostError as error:
                self._say(str(error))
                response = _json(
                    {"error": "the votes are out of reach; try later", "code": "unavailable"}, 503
                )
            # Browsers hold a Lax cookie back on another site's request, and a new one would replace it.
            if not caller.known and sets_cookie and request.headers.get("sec-fetch-site") != "cross-site":
                secure = clients.is_secure(request, proxies)
                response.set_cookie(
                    clients.COOKIE, caller.voter, COOKIE_SECONDS, secure=secure, httponly=True
                )
            return response

        return endpoint

    async def _battle(self, request: Request, caller: Caller) -> Response:
        avoid = request.query_params.getlist("avoid")[-MOST_AVOIDED:]
        if not (battle := await run_in_threadpool(self.boards.battle, caller.voter, *_scope(request), avoid)):
            return _json(dict.fromkeys(("battle", "a", "b", "case", "seen")))
        a, b = (f"/api/artifact/{handle}" for handle in (battle.a, battle.b))
        return _json({"battle": battle.token, "a": a, "b": b, "case": battle.case, "seen": battle.seen})

    async def _artifact(self, request: Request, _: Caller) -> Response:
        board, content = await run_in_threadpool(self.boards.content, request.path_params["handle"])
        return Response(
            content.encode(errors="replace"),
            media_type="text/html" if board == SHOWCASE else "application/json",
            headers={**HEADERS, "Content-Security-Policy": self._policy},
        )

    async def _vote(self, request: Request, caller: Caller) -> Response:
        posted = await _read_body(request, _PostedVote, '{"battle": TOKEN, "choice": "a", "b" or "neither"}')
        if self._turnstile:
            await self._turnstile.check(posted.turnstile)
        voter, admit = self._gate.voter(caller), partial(self._gate.admit, caller)
        return _json(await run_in_threadpool(self.boards.vote, voter, posted.battle, posted.choice, admit))

    async def _seen(self, request: Request, caller: Caller) -> Response:
        posted = await _read_body(request, _PostedSightings, '{"works": [ID, ...]}')
        await run_in_threadpool(self.boards.mark_seen, self._gate.voter(caller), posted.works)
        return _json({})

    async def _leaderboard(self, request: Request, caller: Caller) -> Response:
        return _json(await run_in_threadpool(self.boards.leaderboard, caller.voter, *_scope(request)))

    async def _voter(self, _: Request, caller: Caller) -> Response:
        progress = await run_in_threadpool(self.boards.progress, caller.voter)
        widget = self._turnstile.widget if self._turnstile else None
        return _json({**msgspec.structs.asdict(progress), "turnstile": widget, "known": caller.known})


def _scope(request: Request) -> tuple[str, str | None]:
    return request.query_params.get("board", SHOWCASE), request.query_params.get("case") or None


def _json(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(body), status, {**HEADERS, **(headers or {})}, "application/json")


async def _read_body(request: Request, kind: type[Body], shape: str) -> Body:
    # A form on another site can't send this type.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise RefusedRequest(415, "invalid", "send the body as application/json")
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > MOST_BODY_BYTES:
                    raise RefusedRequest(413, "invalid", f"a body has at most {MOST_BODY_BYTES} bytes")
        return msgspec.json.decode(body, type=kind)
    except (TimeoutError, ClientDisconnect):
        raise RefusedRequest(408, "invalid", "the body did not arrive whole; send it again") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise RefusedRequest(400, "invalid", f"send {shape}") from None
