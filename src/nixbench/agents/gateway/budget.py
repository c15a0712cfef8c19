"""`--max-cost`, shared by the trials of one process."""

import math
import threading
from typing import Literal

from nixbench.errors import InputError

ASSUMED_OUTPUT_TOKENS = 128_000
"""For a request that sets no limit on its output."""
HIDDEN_INPUT_TOKENS = 2_000
"""Providers add a preamble of their own, for tools above all."""


class Budget:
    """Lets a request through only if the limit would hold even at that request's ceiling.

    A ceiling counts one input token per byte of the request, at the dearest input rate, and all the
    output that the request allows. It is set aside while the request runs and then replaced by the real
    cost; a reply that never reports its usage is charged the whole ceiling. So cost at the table's prices
    never passes the limit, provided that the provider keeps to those two sizes, and a study may stop up
    to one ceiling short of the limit.
    """

    def __init__(self, limit_usd: float, spent_usd: float = 0.0) -> None:
        if not math.isfinite(limit_usd) or limit_usd <= 0:
            raise InputError(f"--max-cost is {limit_usd}; give a positive number of US dollars")
        self.limit_usd = limit_usd
        self._spent = spent_usd
        self._held: list[float] = []
        self._exhausted = False
        self._lock = threading.Lock()

    @property
    def spent_usd(self) -> float:
        return self._spent

    @property
    def exhausted(self) -> bool:
        """Whether a request has been refused."""
        return self._exhausted

    def reserve(self, ceiling: float) -> Literal["granted", "wait", "refused"]:
        """`wait` means that it may fit once the running requests have settled."""
        with self._lock:
            if self._spent + ceiling > self.limit_usd:
                self._exhausted = True
                return "refused"
            if self._spent + sum(self._held) + ceiling > self.limit_usd:
                return "wait"
            self._held.append(ceiling)
            return "granted"

    def settle(self, ceiling: float, cost: float) -> None:
        with self._lock:
            self._held.remove(ceiling)
            self._spent += cost
