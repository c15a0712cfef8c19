"""`--max-cost`, shared by the trials of a study, and the account through which each of them draws on it."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, Protocol

import msgspec

from nixbench.errors import InputError
from nixbench.results.spending import Charge
from nixbench.text import dollar_digits, dollars

ASSUMED_OUTPUT_TOKENS = 128_000
"""For a request that sets no limit on its output."""
HIDDEN_INPUT_TOKENS = 2_000
"""Providers add a preamble of their own, for tools above all."""


class Budget:
    """Lets a request through only if the limit would hold even at that request's ceiling.

    A ceiling counts one input token per byte of the request, at the dearest input rate, and all the
    output that the request allows. It is set aside while the request runs and then replaced by the real
    cost; a reply that never reports its usage is charged the most that it can have cost. So cost at the table's prices
    never passes the limit, provided that the provider keeps to those two sizes, and a study may stop up
    to one ceiling short of the limit.
    """

    def __init__(self, limit_usd: float, spent_usd: float = 0.0) -> None:
        if not math.isfinite(limit_usd) or limit_usd <= 0:
            raise InputError(f"--max-cost is {limit_usd}; give a positive number of US dollars")
        self.limit_usd = limit_usd
        self._spent = spent_usd
        self._held: list[float] = []
        self._lock = threading.Lock()

    @property
    def spent_usd(self) -> float:
        return self._spent

    def reserve(self, ceiling: float) -> Literal["granted", "wait", "refused"]:
        """`wait` means that it may fit once the running requests have settled."""
        with self._lock:
            if self._spent + ceiling > self.limit_usd:
                return "refused"
            if self._spent + sum(self._held) + ceiling > self.limit_usd:
                return "wait"
            self._held.append(ceiling)
            return "granted"

    def settle(self, ceiling: float, cost: float) -> None:
        with self._lock:
            self._held.remove(ceiling)
            self._spent += cost


class Permit(msgspec.Struct, frozen=True):
    answer: Literal["granted", "wait", "refused"]
    reason: str = ""
    """Of a refusal, with its fix."""


class Account(Protocol):
    """One attempt's requests."""

    @property
    def limited(self) -> bool: ...

    def open(self, charge: Charge) -> Permit:
        """Before a request is sent, with its ceiling. It may block."""

    def settle(self, charge: Charge) -> None:
        """Once it has ended. That may be before `open` has returned, if the agent gave the request up."""


class LocalAccount:
    """In the process that holds the budget and writes the results."""

    def __init__(self, budget: Budget | None, write: Callable[[Charge], None] = lambda _: None) -> None:
        self._budget, self._write = budget, write
        self.limited = budget is not None
        self._open: dict[str, Charge] = {}
        self._given_up: set[str] = set()
        self._lock = threading.Lock()

    def open(self, charge: Charge) -> Permit:
        with self._lock:
            if charge.id in self._given_up:
                return Permit("refused", "the request was given up")
            if (permit := self._reserve(charge.at_most_usd)).answer != "granted":
                return permit
            self._open[charge.id] = charge
        try:
            self._write(charge)
        except OSError as error:
            return Permit(
                "refused", f"spending can't be written down ({error.strerror}); mend that and resume"
            )
        return permit

    def settle(self, charge: Charge) -> None:
        with self._lock:
            if not (opened := self._open.pop(charge.id, None)):
                self._given_up.add(charge.id)
                return
        if self._budget:
            self._budget.settle(opened.at_most_usd, charge.at_most_usd)
        # The request then stays in the journal at its ceiling, and the total says that it is a lower bound.
        with suppress(OSError):
            self._write(charge)

    def write_off(self) -> None:
        """For a lost worker: each request that is still open counts at its ceiling."""
        for charge in list(self._open.values()):
            self.settle(msgspec.structs.replace(charge, ended=True))

    def _reserve(self, ceiling: float) -> Permit:
        if not (budget := self._budget):
            return Permit("granted")
        if (answer := budget.reserve(ceiling)) != "refused":
            return Permit(answer)
        sums = (budget.spent_usd, budget.limit_usd, ceiling)
        spent, limit, most = (dollars(each, False, dollar_digits(sums)) for each in sums)
        return Permit(
            answer,
            f"{spent} of {limit} is spent, or may be, and the next request could cost {most}; raise --max-cost and resume",
        )
