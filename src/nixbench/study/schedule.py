"""Run whatever a study still lacks, retrying errors."""

import random
import threading
import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import takewhile
from typing import Protocol

from nixbench.errors import Incomplete, InputError, NixbenchError
from nixbench.files import locked, locked_folder
from nixbench.results.records import ErrorKind, RunTotals, StudySummary, SweepSummary, TrialResult
from nixbench.results.store import Draft
from nixbench.sandbox.job import Stop
from nixbench.study.plan import Slot, Study
from nixbench.study.pool import work_through
from nixbench.study.settings import Observer, StudySettings
from nixbench.study.summary import never_worked, summarise_run, summarise_study
from nixbench.trial.edit import Agent

# What each kind of error leads to. None of them counts for or against the agent.
AFTER_ERROR: dict[ErrorKind, str] = {
    "outage": "wait and retry",
    "command": "retry",
    "evaluator": "retry",  # Only the grading, of the tree that is kept.
    "worker": "retry",
    "machine": "retry",
    "budget": "start nothing more",
    "fatal": "stop at once",
}
LONGEST_WAIT_SECONDS = 900


class Executor(Protocol):
    def execute(self, slot: Slot, draft: Draft, stop: Stop) -> TrialResult:
        """Run one attempt, here or elsewhere, and write its evidence."""


class Workers(Protocol):
    """Machines that are ready to run some agents on some tasks."""

    @property
    def agents(self) -> Sequence[Agent]:
        """With what only those machines know, such as the versions of their programs."""

    @property
    def digests(self) -> dict[str, str]: ...

    @property
    def capacity(self) -> int | None:
        """How many trials they take at once, where they say so."""

    def check_providers(self, places: Sequence[int]) -> Sequence[NixbenchError | None]:
        """For the agents at those places: what their providers say is wrong, asked from where the keys are."""

    def executor(self, study: Study) -> Executor: ...


@dataclass(frozen=True)
class Ending:
    study: Study
    summary: StudySummary | SweepSummary
    halted_by: TrialResult | None
    """The trial whose error made going on pointless."""

    never_worked: Sequence[str]
    """The agents whose command failed on every task, having done nothing, and which are not ranked."""

    @property
    def totals(self) -> list[RunTotals]:
        """Of the runs that were worked on."""
        return [run for run in self.summary.trials if run.run_id in self.study.run_ids]


def conduct(study: Study, executor: Executor, jobs: int, settings: StudySettings) -> Ending:
    study.folder.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        observer = stack.enter_context(settings.follow(study))
        # Studies start one at a time, so that none takes another, whose plan is yet to be saved, for a dead one.
        with locked_folder(study.folder.parent):
            try:
                stack.enter_context(locked(study.folder / ".lock", wait=False))
            except BlockingIOError:
                raise InputError(
                    f"{study.folder}: another nixbench is running this study; wait for it to end"
                ) from None
            study.tidy()
            study.save()
        scheduler = _Scheduler(study, executor, jobs, settings, observer)
        count = scheduler.count_open()
        observer.planned(count)
        try:
            work_through(scheduler.open_slots(), scheduler.fill, min(jobs + 1, count), scheduler.stop)
        except (KeyboardInterrupt, Incomplete):
            summarise_study(study, scheduler.summarised)
            raise
        summary = summarise_study(study, scheduler.summarised)
        broken = [plan.agent.id for plan in study.plans if never_worked(study, plan)]
        return Ending(study, summary, scheduler.halted_by, broken)


def open_slots(study: Study, idle_runs: Collection[str] | None = None) -> Iterator[Slot]:
    """Those that have no verdict that counts. `idle_runs` saves working out whose command never worked."""
    idle_runs = _idle_runs(study) if idle_runs is None else idle_runs
    for slot in study.slots():
        result = study.run(slot.run_id).result(slot.task_id)
        if result is None or result.outcome == "error" or (result.idle and slot.run_id in idle_runs):
            yield slot


def _idle_runs(study: Study) -> set[str]:
    return {run_id for plan in study.plans if never_worked(study, plan) for run_id in plan.run_ids}


class _Scheduler:
    def __init__(
        self, study: Study, executor: Executor, jobs: int, settings: StudySettings, observer: Observer
    ) -> None:
        self._study, self._executor, self._settings, self._observer = study, executor, settings, observer
        self._open_in_run, self._lock = Counter[str](), threading.Lock()
        self._turns = threading.Semaphore(jobs)
        self.stop = Stop()
        self.halted_by: TrialResult | None = None
        self._idle_runs = _idle_runs(study)
        # A fatal error stops its own configuration's trials. The others' are being paid for, and may finish.
        self._stop_of: dict[str, Stop] = {}
        for plan in study.plans:
            self._stop_of |= dict.fromkeys(plan.run_ids, Stop(self.stop))
        self.summarised: dict[str, RunTotals] = {}

    def open_slots(self) -> Iterator[Slot]:
        return takewhile(lambda _: not self.halted_by, open_slots(self._study, self._idle_runs))

    def count_open(self) -> int:
        self._open_in_run.update(slot.run_id for slot in self.open_slots())
        return self._open_in_run.total()

    def fill(self, slot: Slot) -> None:
        self._attempt(slot)
        with self._lock:
            self._open_in_run[slot.run_id] -= 1
            last = not self._open_in_run[slot.run_id]
        if last:
            self.summarised[slot.run_id] = summarise_run(self._study, slot.run_id)

    def _attempt(self, slot: Slot) -> None:
        folder = self._study.run(slot.run_id)
        with ExitStack() as turn:
            turn.enter_context(self._turns)
            for attempt in range(self._settings.retries + 1):
                if self.stop.is_set() or self.halted_by:
                    return
                self._observer.started(slot)
                with folder.draft(slot.task_id) as draft:
                    result = self._executor.execute(slot, draft, self._stop_of[slot.run_id])
                    if (wait := self._wait_before_retry(slot, result, attempt)) is None:
                        # The next trial need not wait for this one to reach the disk.
                        turn.close()
                    folder.publish(draft, result)
                self._observer.finished(slot, result, wait)
                if wait is None:
                    return
                deadline = time.monotonic() + wait
                while time.monotonic() < deadline and not (self.stop.is_set() or self.halted_by):
                    time.sleep(0.05)

    def _wait_before_retry(self, slot: Slot, result: TrialResult, attempt: int) -> float | None:
        # A regrade's errors are mostly copied from its origin, and call for nothing.
        step = AFTER_ERROR[result.error_kind] if result.error_kind and not self._study.is_regrade else None
        if step in ("start nothing more", "stop at once"):
            self.halted_by = self.halted_by or result
            if step == "stop at once":
                self._stop_of[slot.run_id].set()
        if step is None or self.halted_by or self.stop.is_set() or attempt == self._settings.retries:
            return None
        if step == "retry":
            return 0
        if (result.retry_after_seconds or 0) > LONGEST_WAIT_SECONDS:
            return None
        backoff = self._settings.backoff_seconds * 4**attempt * random.uniform(1, 1.25)
        return float(max(min(backoff, LONGEST_WAIT_SECONDS), result.retry_after_seconds or 0))
