"""A session's running record, of bounded size whatever the agent does. Used on the loop's thread only."""

import time
from collections import Counter, deque
from collections.abc import Callable
from typing import Literal

import msgspec

from nixbench.agents.gateway.diagnosis import explain, stops_study
from nixbench.agents.gateway.record import Diagnosis, Exchange, GatewayRecord, Refusal
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.agents.trajectory import Transcript
from nixbench.results.usage import Usage

FIRST_EXCHANGES = 200
LAST_EXCHANGES = 1800
MAX_NAMES = 50
MAX_TARGET = 200


class Ledger:
    def __init__(self, settings: GatewaySettings, on_stop: Callable[[Diagnosis], None] | None) -> None:
        self.transcript = Transcript()
        self.tunnels: deque[Exchange] = deque(maxlen=MAX_NAMES)
        self.largest_context = 0
        self._settings = settings
        self._on_stop = on_stop
        self._began = time.monotonic()
        self._first: list[Exchange] = []
        self._last: deque[Exchange] = deque(maxlen=LAST_EXCHANGES)
        self._requests = self._unmetered = self._refused_total = 0
        self._totals: dict[str, float] = {}
        self._unpriced = False
        self._refused: Counter[tuple[Literal["host", "path", "tool"], str]] = Counter()
        self._working_model: str | None = None
        self._answered: set[str | None] = set()
        self._diagnosis: Diagnosis | None = None

    def now(self) -> float:
        return time.monotonic() - self._began

    def is_main(self, model: str, has_tools: bool) -> bool:
        """Some CLIs swap the model's name, so the first model that is given tools counts as well."""
        if has_tools and self._working_model is None:
            self._working_model = model
        return model in (self._settings.model, self._working_model)

    def refuse(self, kind: Literal["host", "path", "tool"], target: str) -> None:
        self._refused_total += 1
        key = (kind, target[:MAX_TARGET].encode(errors="replace").decode())
        if key in self._refused or len(self._refused) < MAX_NAMES:
            self._refused[key] += 1

    def add(self, exchange: Exchange, unmetered: bool) -> None:
        self._requests += 1
        self._unmetered += unmetered
        (self._first if len(self._first) < FIRST_EXCHANGES else self._last).append(exchange)
        if usage := exchange.usage:
            self._unpriced |= usage.cost_usd is None and not unmetered
            context = (usage.input_tokens or 0) + (usage.output_tokens or 0)
            self.largest_context = max(self.largest_context, context)
            for name, value in msgspec.structs.asdict(usage).items():
                if value is not None and name != "lower_bound":
                    self._totals[name] = self._totals.get(name, 0) + value
        if exchange.main and exchange.fault in (None, "safety_stop", "context_overflow"):
            self._answered.add(exchange.model)
        if not self._diagnosis and stops_study(exchange, exchange.model in self._answered):
            self._diagnosis = explain(exchange, self.record())
            if self._on_stop:
                self._on_stop(self._diagnosis)

    def record(self) -> GatewayRecord:
        exchanges = sorted([*self._first, *self._last], key=lambda each: each.started)
        main = [each for each in exchanges if each.main] or exchanges
        totals = {**self._totals, "lower_bound": bool(self._unmetered)} | (
            {"cost_usd": None} if self._unpriced else {}
        )
        return GatewayRecord(
            seconds=round(self.now(), 3),
            requests=self._requests,
            exchanges=tuple(exchanges),
            tunnels=tuple(self.tunnels),
            models=tuple(dict.fromkeys(e.model for e in [*main, *exchanges] if e.model))[:MAX_NAMES],
            reply_models=tuple(dict.fromkeys(e.reply_model for e in main if e.reply_model))[:MAX_NAMES],
            efforts=tuple(dict.fromkeys(e.effort for e in main if e.effort))[:MAX_NAMES],
            usage=msgspec.convert(totals, Usage),
            unmetered=self._unmetered,
            refused=tuple(Refusal(kind=k, target=t, count=n) for (k, t), n in self._refused.items()),
            refused_total=self._refused_total,
            diagnosis=self._diagnosis,
            upstream=self._settings.upstream if self._settings.provider else "",
            key_variable=self._settings.key_variable,
            login_hint=self._settings.login.hint if self._settings.login else "",
        )
