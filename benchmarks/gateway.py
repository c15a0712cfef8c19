"""The gateway's delay to the first byte, and its memory against the length of a stream.

    python benchmarks/gateway.py

The scripted API, the gateway and the clients each have a process. Exits 1 if a target is missed.
"""

import asyncio
import json
import multiprocessing
import os
import re
import socket
import statistics
import sys
import time
from pathlib import Path

import aiohttp
from aiohttp import web

from nixbench.agents.gateway.session import GatewaySession
from nixbench.agents.gateway.settings import GatewaySettings

STREAMS = 32
ROUNDS = 15
WAIT_SECONDS = 0.2
PROMPT_BYTES = 50_000
LENGTHS_MIB = (1, 16, 256)
MAX_RATIO = 1.1
MAX_GROWTH_MIB = 8


def event(delta: dict, finish: str | None = None) -> bytes:
    return f"data: {json.dumps({'choices': [{'delta': delta, 'finish_reason': finish}]})}\n\n".encode()


def serve_api(listener: socket.socket) -> None:
    block = event({"content": "word " * 40}) * 256

    async def answer(request: web.Request) -> web.StreamResponse:
        await request.read()
        await asyncio.sleep(WAIT_SECONDS)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        await response.write(event({"role": "assistant"}))
        for _ in range(int(request.headers["X-MiB"]) * 2**20 // len(block)):
            await response.write(block)
        await response.write(event({}, "stop") + b"data: [DONE]\n\n")
        return response

    app = web.Application()
    app.router.add_post("/v1/chat/completions", answer)
    web.run_app(app, sock=listener, print=None)


def serve_gateway(listeners: list[socket.socket], api: str) -> None:
    """One session for each stream, as with that many trials."""
    settings = GatewaySettings(provider="openai", model="gpt-5.5", base_url=api, key="benchmark-key")
    sessions = [GatewaySession(settings) for _ in listeners]
    for session, listener in zip(sessions, listeners, strict=True):
        session.serve_model(listener)
    time.sleep(3600)


async def stream(client: aiohttp.ClientSession, url: str, mib: int = 0) -> float:
    """Seconds to the first byte of the body."""
    message = {"role": "user", "content": "x" * PROMPT_BYTES}
    body = json.dumps({"model": "gpt-5.5", "stream": True, "messages": [message]})
    start = time.perf_counter()
    async with client.post(f"{url}/v1/chat/completions", data=body, headers={"X-MiB": str(mib)}) as reply:
        reply.raise_for_status()
        size = len(await reply.content.readany())
        first = time.perf_counter() - start
        async for chunk in reply.content.iter_any():
            size += len(chunk)
    assert size > 0.9 * mib * 2**20
    return first


def peak_mib(pid: int) -> float:
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


async def measure(api: str, gateways: list[str], pid: int) -> bool:
    routes = {"direct": [api] * STREAMS, "gateway": gateways}
    times = {name: [] for name in routes}
    async with aiohttp.ClientSession() as client:
        # The first round waits for the processes to start, and isn't counted.
        for number in range(ROUNDS + 1):
            for name, urls in routes.items():
                firsts = await asyncio.gather(*(stream(client, url) for url in urls))
                times[name] += firsts if number else []
        for name, firsts in times.items():
            median, high = statistics.median(firsts), statistics.quantiles(firsts, n=20)[-1]
            print(f"first byte, {name}: median {median * 1000:.1f} ms, 95th percentile {high * 1000:.1f} ms")
        ratio = statistics.median(times["gateway"]) / statistics.median(times["direct"])
        print(f"ratio of medians: {ratio:.3f} (target: at most {MAX_RATIO})")
        peaks = []
        for mib in LENGTHS_MIB:
            start = time.perf_counter()
            await stream(client, gateways[0], mib)
            peaks.append(peak_mib(pid))
            print(
                f"{mib:>4} MiB stream: {time.perf_counter() - start:.1f} s, peak memory {peaks[-1]:.1f} MiB"
            )
    return ratio <= MAX_RATIO and peaks[-1] - peaks[0] <= MAX_GROWTH_MIB


def main() -> int:
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(STREAMS + 1)]
    api, *gateways = (f"http://127.0.0.1:{each.getsockname()[1]}" for each in listeners)
    server = multiprocessing.Process(target=serve_api, args=(listeners[0],), daemon=True)
    gateway = multiprocessing.Process(target=serve_gateway, args=(listeners[1:], api), daemon=True)
    server.start()
    gateway.start()
    print(f"{STREAMS} streams, {ROUNDS} rounds, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    return 0 if asyncio.run(measure(api, gateways, gateway.pid)) else 1


if __name__ == "__main__":
    sys.exit(main())
