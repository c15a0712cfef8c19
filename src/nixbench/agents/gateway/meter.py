"""One generation from request to reply: its share of the budget, and its entry in the ledger."""

import asyncio
import math
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

import msgspec

from nixbench.agents.gateway.budget import ASSUMED_OUTPUT_TOKENS, HIDDEN_INPUT_TOKENS
from nixbench.agents.gateway.diagnosis import classify
from nixbench.agents.gateway.ledger import Ledger
from nixbench.agents.gateway.record import Exchange, Fault
from nixbench.agents.gateway.settings import GatewaySettings, unpriced
from nixbench.agents.gateway.wire.base import Asked, Dialect, Json, parse
from nixbench.agents.gateway.wire.events import EventReader
from nixbench.agents.trajectory import Step

MAX_DETAIL = 300
BUDGET_POLL_SECONDS = 0.05


class Meter:
    def __init__(self, settings: GatewaySettings, ledger: Ledger, wire: Dialect, asked: Asked) -> None:
        self._settings, self._ledger, self._wire, self._asked = settings, ledger, wire, asked
        self._price = settings.price(asked.model)
        self._main = ledger.is_main(asked.model, asked.has_tools)
        self._started, self._at = ledger.now(), time.time()
        self._reply = wire.reply()
        self._reader: EventReader | None = None
        self._reserved: float | None = None
        self._held = 0.0
        self._status: int | None = None
        self._first_byte: float | None = None
        self._retry_after: float | None = None
        self._fault: Fault | None = None
        self._detail: str | None = None
        self._ended = False

    async def reserve(self, request_bytes: int) -> str | None:
        """Why the budget forbids the request, if it does."""
        budget, asked = self._settings.budget, self._asked
        if not budget:
            return None
        if not self._price:
            return self.fail("unpriced", unpriced(asked.model))
        remembered = self._ledger.largest_context if asked.continues else 0
        ceiling = self._price.ceiling(
            request_bytes + HIDDEN_INPUT_TOKENS + remembered,
            (asked.max_output or ASSUMED_OUTPUT_TOKENS) * asked.candidates,
        )
        while (answer := budget.reserve(ceiling)) == "wait":
            await asyncio.sleep(BUDGET_POLL_SECONDS)
            self._held = self._ledger.now() - self._started
        if answer == "refused":
            spent = f"${budget.spent_usd:.2f} of ${budget.limit_usd:.2f} is spent"
            return self.fail("budget", f"{spent}, and the next request could cost ${ceiling:.2f}")
        self._reserved = ceiling
        return None

    def fail(self, fault: Fault, detail: str) -> str:
        self._fault, self._detail = fault, detail
        return detail

    def begin(self, status: int, headers: Mapping[str, str]) -> None:
        self._status, self._first_byte = status, round(self._ledger.now() - self._started, 3)
        self._retry_after = _retry_after(headers) if status >= 300 else None
        self._reader = EventReader(self._reply.take)

    def feed(self, chunk: bytes) -> None:
        assert self._reader
        self._reader.feed(chunk)

    def end(self) -> None:
        assert self._reader
        if self._reader.end():
            self._reply.finished = True
        self._ended = True

    def close(self, request: Json) -> None:
        """Called however the exchange ended, cancellation included."""
        self._judge()
        reply, asked = self._reply, self._asked
        accepted = self._status is not None and self._status < 300
        usage = reply.usage if accepted else None
        if usage and self._price:
            cost = self._price.cost(usage, reply.cache_write_1h_tokens)
            usage = msgspec.structs.replace(usage, cost_usd=cost)
        unmetered = accepted and not (usage and reply.finished)
        if self._settings.budget and self._reserved is not None:
            # The provider may bill for work that nobody waited for.
            unknown = unmetered or (self._status is None and self._fault != "unreachable")
            known = (usage.cost_usd if usage else None) or 0.0
            self._settings.budget.settle(self._reserved, max(known, self._reserved) if unknown else known)
        self._ledger.transcript.hear(self._wire.said(request), self._at)
        if accepted and (reply.text or reply.reasoning or reply.calls or usage):
            calls = list(reply.calls.values())
            self._ledger.transcript.add(
                Step(
                    "agent", reply.text, time.time(), reply.reasoning, calls, asked.model, asked.effort, usage
                )
            )
        exchange = Exchange(
            protocol=self._wire.name,
            started=round(self._started, 3),
            seconds=round(self._ledger.now() - self._started, 3),
            first_byte=self._first_byte,
            held=round(self._held, 3),
            status=self._status,
            model=asked.model,
            effort=asked.effort,
            stream=asked.stream,
            main=self._main,
            usage=usage,
            fault=self._fault,
            detail=self._detail,
            retry_after=self._retry_after,
        )
        self._ledger.add(exchange, unmetered)

    def _judge(self) -> None:
        reply = self._reply
        if self._status and self._reader and (self._status >= 300 or reply.error):
            error = reply.error or self._reader.head.decode(errors="replace")
            self.fail(classify(self._status, error), _message(error))
            # Gemini names its wait in the error rather than in a header.
            if self._retry_after is None and (delay := re.search(r'"retryDelay": ?"(\d{1,6})', error)):
                self._retry_after = float(delay[1])
        elif self._reader and self._reader.head.lstrip().startswith(b"<"):
            self.fail("rejected", "it sent a web page")
        elif reply.finished:
            self._fault = self._detail = None
        elif not self._fault and not self._ended:
            self._fault = "abandoned"
        elif not self._fault and self._reader and not self._reader.skipped:
            self.fail("cut_stream", "it ended without its last event")


def _message(error: str) -> str:
    found = parse(error.encode())
    text = found["message"].text or found["error"]["message"].text or error
    return "".join(c for c in " ".join(text.split())[:MAX_DETAIL] if c.isprintable())


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("Retry-After", "")
    try:
        seconds = float(value)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(value).timestamp() - time.time()
        except (ValueError, OverflowError):
            return None
    return max(0.0, seconds) if math.isfinite(seconds) else None
