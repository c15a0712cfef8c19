"""One generation from request to reply: its share of the budget, and its entry in the ledger."""

import asyncio
import math
import os
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

import msgspec

from nixbench.agents.gateway.budget import ASSUMED_OUTPUT_TOKENS, HIDDEN_INPUT_TOKENS
from nixbench.agents.gateway.ledger import Ledger
from nixbench.agents.gateway.provider_errors import classify, classify_ending, spent_allowance
from nixbench.agents.gateway.providers import same_model
from nixbench.agents.gateway.record import Exchange, Fault
from nixbench.agents.gateway.redact import Redactor
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.agents.gateway.wire.base import Asked, Dialect, Json, parse
from nixbench.agents.gateway.wire.events import EventReader
from nixbench.agents.trajectory import Step
from nixbench.results.spending import Charge
from nixbench.results.usage import Usage

MAX_DETAIL = 300
BUDGET_POLL_SECONDS = 0.05
FASTEST_TOKENS_PER_SECOND = 4_000
"""Bounds the reasoning that a stream may have hidden before it broke."""


class Meter:
    def __init__(self, settings: GatewaySettings, ledger: Ledger, wire: Dialect, asked: Asked) -> None:
        self._settings, self._ledger, self._wire, self._asked = settings, ledger, wire, asked
        self._price = settings.price(asked.model)
        self._main = ledger.is_main(asked.model, asked.has_tools)
        self._started, self._at = ledger.now(), time.time()
        self._reply = wire.reply()
        self._reader: EventReader | None = None
        self._charge: Charge | None = None
        self._most_input = 0
        self._most_output = (asked.max_output or ASSUMED_OUTPUT_TOKENS) * asked.candidates
        self._sent = False
        self._last_sign = self._started
        self._held = 0.0
        self._status: int | None = None
        self._first_byte: float | None = None
        self._retry_after: float | None = None
        self._allowance: str | None = None
        self._fault: Fault | None = None
        self._detail: str | None = None
        self._ended = False

    async def reserve(self, request_bytes: int) -> str | None:
        """Why the request may not be sent, if it may not."""
        account, asked, price = self._settings.account, self._asked, self._price
        if self._settings.limited and not price:
            return self.fail("unpriced", f"--max-cost: {self._settings.unpriced(asked.model)}")
        remembered = self._ledger.largest_context if asked.continues else 0
        self._most_input = request_bytes + HIDDEN_INPUT_TOKENS + remembered
        if account:
            self._charge = Charge(
                id=os.urandom(8).hex(),
                cost_usd=0.0 if price else None,
                at_most_usd=price.ceiling(self._most_input, self._most_output) if price else 0.0,
                lower_bound=True,
                ended=False,
            )
            while (permit := await asyncio.to_thread(account.open, self._charge)).answer == "wait":
                await asyncio.sleep(BUDGET_POLL_SECONDS)
                self._held = self._ledger.now() - self._started
            if permit.answer == "refused":
                return self.fail("budget", permit.reason)
        self._sent, self._last_sign = True, self._ledger.now()
        return None

    def fail(self, fault: Fault, detail: str) -> str:
        self._fault, self._detail = fault, Redactor(*self._settings.secrets).text(detail)
        return detail

    def never_arrived(self) -> None:
        """No connection was made, so nothing can be billed."""
        self._sent = False

    def begin(self, status: int, headers: Mapping[str, str]) -> None:
        self._status, self._first_byte = status, round(self._ledger.now() - self._started, 3)
        self._retry_after = _retry_after(headers) if status >= 300 else None
        self._allowance = spent_allowance(status, headers)
        self._reader = EventReader(self._reply.take)

    def feed(self, chunk: bytes) -> None:
        assert self._reader
        written = self._reply.written
        self._reader.feed(chunk)
        if self._reply.written > written:
            self._last_sign = self._ledger.now()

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
        usage = self._priced(reply.usage) if accepted and reply.usage else None
        unreported = self._unreported()
        if (account := self._settings.account) and self._charge:
            cost = (usage.cost_usd if usage else None) or 0.0
            at_most = max(cost, self._price.ceiling(*unreported)) if unreported and self._price else cost
            known = cost if self._price or cost or not (usage or unreported) else None
            account.settle(
                Charge(id=self._charge.id, cost_usd=known, at_most_usd=at_most, lower_bound=bool(unreported))
            )
        waiting = self._fault == "abandoned" and self._sent and not reply.thinking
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
            silence=round(self._ledger.now() - self._last_sign, 3) if waiting else 0.0,
            status=self._status,
            model=asked.model,
            reply_model=reply.model if accepted and reply.model else None,
            effort=asked.effort,
            stream=asked.stream,
            main=self._main,
            usage=usage,
            fault=self._fault,
            detail=self._detail,
            retry_after=self._retry_after,
        )
        self._ledger.add(exchange, unmetered=bool(unreported))

    def _priced(self, usage: Usage) -> Usage:
        reply, price = self._reply, self._price
        if reply.model and not same_model(self._asked.model, reply.model):
            price = self._settings.price(reply.model) or price
        return msgspec.structs.replace(
            usage, cost_usd=price.cost(usage, reply.cache_write_1h_tokens) if price else None
        )

    def _unreported(self) -> tuple[int, int] | None:
        """The most input and output that can be billed, or None if the reply has told of all that is."""
        reply, usage = self._reply, self._reply.usage
        if not self._sent or (self._status or 0) >= 300:
            return None
        if usage and usage.input_tokens and usage.output_tokens is not None and reply.finished:
            return None
        if (reply.error or self._fault == "empty_reply") and not (reply.written or reply.thinking):
            return None
        if self._asked.stream and self._status and (reply.error or self._fault == "cut_stream"):
            # The provider itself ended the stream, so the model had no longer than this.
            seconds = self._ledger.now() - self._started - self._held
            output = reply.written + math.ceil(seconds * FASTEST_TOKENS_PER_SECOND) * self._asked.candidates
            return (usage and usage.input_tokens) or self._most_input, min(output, self._most_output)
        return self._most_input, self._most_output

    def _judge(self) -> None:
        reply = self._reply
        if self._status and self._reader and (self._status >= 300 or reply.error):
            error = reply.error or self._reader.head.decode(errors="replace")
            if self._allowance:
                self.fail("quota", _printable(self._allowance))
            else:
                self.fail(classify(self._status, error), _message(error))
            # Gemini names its wait in the error rather than in a header.
            if self._retry_after is None and (delay := re.search(r'"retryDelay": ?"(\d{1,6})', error)):
                self._retry_after = float(delay[1])
        elif self._reader and self._reader.head.lstrip().startswith(b"<"):
            self.fail("rejected", "it sent a web page")
            self._sent = False
        elif reply.finished:
            unread = bool(self._reader and self._reader.skipped)
            empty = not (reply.written or unread or (reply.usage and reply.usage.output_tokens))
            self._fault = classify_ending(reply.ending, empty=empty)
            self._detail = (
                f"it ended with {_printable(reply.ending)}" if self._fault and reply.ending else None
            )
        elif not self._fault and not self._ended:
            self._fault = "abandoned"
        elif not self._fault and self._reader and not self._reader.skipped:
            self.fail("cut_stream", "it ended without its last event")


def _message(error: str) -> str:
    found = parse(error.encode())
    text = found["message"].text or found["error"]["message"].text or found["detail"].text or error
    return _printable(text)


def _printable(text: str) -> str:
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
