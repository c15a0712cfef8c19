"""A worker's requests draw on the study's one budget, which stays with the process that started the study.

The worker announces each request as a Dask event, and waits. The starting process writes it down, and answers.
"""

import os
import queue
from collections.abc import Callable

import msgspec

from nixbench.agents.gateway.budget import Permit
from nixbench.results.spending import Charge
from nixbench.sandbox.job import Stop

POLL_SECONDS = 0.2
_waiting: dict[str, queue.SimpleQueue[bytes]] = {}


class Notice(msgspec.Struct, frozen=True):
    worker: str
    execution: str
    """Dask runs a trial again when its worker is lost. This tells the two apart."""
    charge: Charge


class RemoteAccount:
    def __init__(self, worker: str, announce: Callable[[str], None], stop: Stop, *, limited: bool) -> None:
        self._worker, self._announce, self._stop, self.limited = worker, announce, stop, limited
        self._execution = os.urandom(8).hex()
        self.settled: list[Charge] = []
        """They go back with the result too, which may overtake the last events."""

    def open(self, charge: Charge) -> Permit:
        answers = _waiting[charge.id] = queue.SimpleQueue()
        try:
            self._tell(charge)
            while not self._stop.is_set():
                try:
                    return msgspec.json.decode(answers.get(timeout=POLL_SECONDS), type=Permit)
                except queue.Empty:
                    continue
            return Permit("refused", "the trial has ended")
        finally:
            del _waiting[charge.id]

    def settle(self, charge: Charge) -> None:
        self.settled.append(charge)
        self._tell(charge)

    def _tell(self, charge: Charge) -> None:
        self._announce(msgspec.json.encode(Notice(self._worker, self._execution, charge)).decode())


def answer(charge_id: str, permit: bytes) -> None:
    """Runs on the worker."""
    if answers := _waiting.get(charge_id):
        answers.put(permit)
