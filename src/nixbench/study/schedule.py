"""Run whatever a study still lacks, retrying errors."""

import random
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from nixbench.errors import InputError
from nixbench.files import locked, locked_folder
from nixbench.results.records import ErrorKind, StudySummary, TrialResult
from nixbench.sandbox.job import Stop
from nixbench.study.plan import Study
from nixbench.study.pool import work_through
from nixbench.study.summary import summarise_run, summarise_study
from nixbench.trial.edit import Agent

# What each kind of error leads to. None of them counts for or against the agent.
AFTER_ERROR: dict[ErrorKind, str] = {
    "outage": "wait and retry",
    "command": "retry",
    "evaluator": "retry",
    "worker": "retry",
    "budget": "start nothing more",
    "fatal": "stop at once",
}
LONGEST_WAIT_SECONDS = 900


@dataclass(frozen=True)
class Slot:
    """One task of one run."""

    run_id: str
    task_id: str


class Executor(Protocol):
    def execute(self, slot: Slot, evidence: Path, stop: Stop) -> TrialResult:
        """Run one attempt, here or elsewhere, and fill the evidence folder."""


class Workers(Protocol):
    """Machines that are ready to run one agent on some tasks."""

    @property
    def agent(self) -> Agent:
        """With what only those machines know, such as the version of its program."""

    @property
    def digests(self) -> dict[str, str]: ...

    @property
    def capacity(self) -> int | None:
        """How many trials they take at once, where they say so."""

    def executor(self, study: Study) -> Executor: ...


class Observer(Protocol):
    def planned(self, count: int) -> None: ...
    def started(self, slot: Slot) -> None: ...
    def finished(self, slot: Slot, result: TrialResult, retry_in: float | None) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Pace:
    jobs: int = 1
    retries: int = 2
    backoff_seconds: float = 5
    obey_halts: bool = True
    """False where errors are only copied from an earlier run."""


@dataclass(frozen=True)
class Ending:
    summary: StudySummary
    halted_by: TrialResult | None
    """The trial whose error made going on pointless."""


def run_study(study: Study, executor: Executor, pace: Pace, observer: Observer) -> Ending:
    study.folder.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        # Studies start one at a time, so that none takes another, whose plan is yet to be saved, for a dead one.
        with locked_folder(study.folder.parent):
            try:
                stack.enter_context(locked(study.folder / ".lock", wait=False))
            except BlockingIOError:
                raise InputError(
                    f"{study.folder}: another nixbench is running this study; wait for it to end"
                ) from None
            study.sweep()
            study.save()
        scheduler = _Scheduler(study, executor, pace, observer)
        count = scheduler.count_open()
        observer.planned(count)
        try:
            work_through(scheduler.open_slots(), scheduler.fill, min(pace.jobs, count), scheduler.stop)
        except KeyboardInterrupt:
            summarise_study(study)
            raise
        return Ending(summarise_study(study), scheduler.halted_by)


class _Scheduler:
    def __init__(self, study: Study, executor: Executor, pace: Pace, observer: Observer) -> None:
        self._study, self._executor, self._pace, self._observer = study, executor, pace, observer
        self._open_in_run, self._lock = Counter[str](), threading.Lock()
        self.stop = Stop()
        self.halted_by: TrialResult | None = None

    def open_slots(self) -> Iterator[Slot]:
        for run_id in self._study.run_ids:
            for task_id in self._study.plan.tasks:
                if self.halted_by:
                    return
                result = self._study.run(run_id).result(task_id)
                if result is None or result.outcome == "error":
                    yield Slot(run_id, task_id)

    def count_open(self) -> int:
        self._open_in_run.update(slot.run_id for slot in self.open_slots())
        return self._open_in_run.total()

    def fill(self, slot: Slot) -> None:
        self._attempt(slot)
        with self._lock:
            self._open_in_run[slot.run_id] -= 1
            last = not self._open_in_run[slot.run_id]
        if last:
            summarise_run(self._study, slot.run_id)

    def _attempt(self, slot: Slot) -> None:
        folder = self._study.run(slot.run_id)
        for attempt in range(self._pace.retries + 1):
            self._observer.started(slot)
            with folder.draft(slot.task_id) as draft:
                result = folder.publish(draft, self._executor.execute(slot, draft, self.stop))
            wait = self._wait_before_retry(result, attempt)
            self._observer.finished(slot, result, wait)
            if wait is None:
                return
            deadline = time.monotonic() + wait
            while time.monotonic() < deadline and not self.stop.is_set():
                time.sleep(0.05)
            if self.stop.is_set() or self.halted_by:
                return

    def _wait_before_retry(self, result: TrialResult, attempt: int) -> float | None:
        step = AFTER_ERROR[result.error_kind] if result.error_kind and self._pace.obey_halts else None
        if step in ("start nothing more", "stop at once"):
            self.halted_by = self.halted_by or result
            if step == "stop at once":
                self.stop.set()
        if step is None or self.halted_by or attempt == self._pace.retries:
            return None
        if step == "retry":
            return 0
        if (result.retry_after_seconds or 0) > LONGEST_WAIT_SECONDS:
            return None
        backoff = self._pace.backoff_seconds * 4**attempt * random.uniform(1, 1.25)
        return float(max(min(backoff, LONGEST_WAIT_SECONDS), result.retry_after_seconds or 0))
