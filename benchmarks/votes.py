"""The vote server over HTTP, with 50 voters at once. Exits 1 if a target is missed.

Each server is a process of its own, and rounds alternate between the two that are compared.
"""

import asyncio
import multiprocessing
import secrets
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

import aiohttp
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from nixbench.arena.pages.entries import BattleEntry, MakerIdentity
from nixbench.arena.routes.api import VoteApi
from nixbench.arena.settings import ArenaSettings, VoteSettings
from nixbench.arena.votes.contenders import SHOWCASE, Contender
from nixbench.arena.votes.store import VoteStore, recount
from nixbench.site.server import address, create_app, listen, make_server

AGENTS, VOTERS, EACH, ROUNDS = 100, 50, 20, 5
CONTENDERS = [Contender("case", f"agent-{n}", f"{n}") for n in range(AGENTS)]
FILL = """
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?1)
INSERT INTO votes SELECT NULL, n, printf('%07d', n), 1 + n % ?2, 1 + (n + 1 + n * 37 / ?2 % (?2 - 1)) % ?2,
    iif(n % 7 < 4, 'a', 'b'), 0, 0, 0 FROM numbers
"""


def arena_app(path):
    # Limits are checked as usual, but all voters have one address.
    api = VoteApi(ArenaSettings(), VoteSettings(database=path, limit=10**8), print)
    api.boards.offer(
        {SHOWCASE: [BattleEntry(c, MakerIdentity(agent=c.agent, label=c.agent), str) for c in CONTENDERS]}
    )
    return create_app(path.parent, routes=api.routes(), lifespan=api.lifespan)


def empty_app(path):
    db = sqlite3.connect(path)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")

    async def commit(_):
        with db:
            db.execute("INSERT INTO t VALUES (1)")
        return JSONResponse({})

    return Starlette(routes=[Route("/api/vote", commit, methods=["POST"])])


@asynccontextmanager
async def served(make_app, path):
    """The server ends by SIGKILL, so only what it committed is left."""
    with listen("127.0.0.1", 0) as listener:
        server = multiprocessing.get_context("spawn").Process(target=run, args=(make_app, path, listener))
        server.start()
        try:
            async with aiohttp.ClientSession(
                address(listener), cookie_jar=aiohttp.DummyCookieJar()
            ) as session:
                (await session.get("/api/voter")).release()
                yield session
        finally:
            server.kill()
            server.join()


def run(make_app, path, listener):
    make_server(make_app(path)).run([listener])


class Voter:
    def __init__(self, session):
        self.session, self.headers = session, {"Cookie": f"nixbench_voter={secrets.token_hex(16)}"}

    async def get(self, route):
        async with self.session.get(f"/api/{route}", headers=self.headers, raise_for_status=True) as reply:
            return await reply.json()

    async def battles(self):
        return [(await self.get("battle"))["battle"] for _ in range(EACH)]

    async def cast(self, tokens):
        """How many were acknowledged. A pair that was drawn twice is refused the second time."""
        taken = 0
        for token in tokens:
            ballot = {"battle": token, "choice": "a"}
            async with self.session.post("/api/vote", json=ballot, headers=self.headers) as reply:
                await reply.read()
                if reply.status != 409:
                    reply.raise_for_status()
                    taken += 1
        return taken


async def at_once(calls):
    start = time.perf_counter()
    return await asyncio.gather(*calls), time.perf_counter() - start


async def voting(folder):
    rates, acknowledged = {"battles": [], "votes": [], "empty": []}, 0
    async with served(arena_app, folder / "votes") as real, served(empty_app, folder / "empty") as empty:
        for _ in range(ROUNDS):
            voters = [Voter(real) for _ in range(VOTERS)]
            tokens, seconds = await at_once(voter.battles() for voter in voters)
            rates["battles"].append(VOTERS * EACH / seconds)
            taken, seconds = await at_once(map(Voter.cast, voters, tokens))
            rates["votes"].append(sum(taken) / seconds)
            acknowledged += sum(taken)
            taken, seconds = await at_once(Voter(empty).cast(own) for own in tokens)
            rates["empty"].append(sum(taken) / seconds)
    with closing(sqlite3.connect(folder / "votes")) as db:
        (stored,) = db.execute("SELECT count(*) FROM votes").fetchone()
    battles, votes, bare = map(statistics.median, rates.values())
    print(f"a second: {battles:,.0f} battles; {votes:,.0f} votes; {bare:,.0f} on the empty route")
    print(f"votes run at {votes / bare:.2f} of the empty route's rate (at least 0.33)")
    print(f"{acknowledged:,} votes acknowledged, {stored:,} stored after SIGKILL")
    return 3 * votes >= bare and stored == acknowledged


def filled(path, votes):
    with VoteStore(path) as store:
        store.offer(SHOWCASE, CONTENDERS)
        with store.database.transaction(write=True) as db:
            db.execute(FILL, (votes, AGENTS))
            recount(db, SHOWCASE)
    return path


async def leaderboard(folder):
    small, large = filled(folder / "small", 1000), filled(folder / "large", 1_000_000)
    async with served(arena_app, small) as first, served(arena_app, large) as second:
        costs = {Voter(first): [], Voter(second): []}
        for number in range(103):
            for voter, times in costs.items():
                await voter.cast([(await voter.get("battle"))["battle"]])
                if number >= 3:
                    times.append((await at_once([voter.get("leaderboard")]))[1])
    few, many = (1000 * statistics.median(times) for times in costs.values())
    print(f"the leaderboard after a new vote: {few:.1f} ms at 1,000 votes, {many:.1f} ms at a million")
    return many <= 1.25 * few


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        met = [asyncio.run(part(Path(scratch))) for part in (voting, leaderboard)]
    sys.exit(0 if all(met) else 1)
