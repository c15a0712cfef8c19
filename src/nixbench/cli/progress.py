"""Progress on standard error: live on a terminal, plain lines otherwise."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from nixbench.cli.output import STYLES, plain, say
from nixbench.results.records import TrialResult
from nixbench.study.plan import Slot, Study
from nixbench.study.settings import Observer
from nixbench.text import count

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

MOST_RUNNING_SHOWN = 12


def _display() -> "Progress":
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        Progress,
        SpinnerColumn,
        TaskProgressColumn,
        TextColumn,
        TimeElapsedColumn,
    )

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
    )
    return Progress(
        SpinnerColumn(), *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )


class Lines(Observer):
    def __init__(self, study: Study) -> None:
        self._study = study
        self._total = self._done = 0
        self._lock = threading.Lock()

    def planned(self, count: int) -> None:
        self._total = count

    def finished(self, slot: Slot, result: TrialResult, retry_in: float | None) -> None:
        with self._lock:
            self._done += retry_in is None
            why = "" if result.passed else f": {result.reason}"
            again = (
                ""
                if retry_in is None
                else f"; trying again{f' in {retry_in:.0f} s' if retry_in >= 1 else ''}"
            )
            self._write(f"[{self._done}/{self._total}] ", result.outcome, f" {self._name(slot)}{why}{again}")

    def _name(self, slot: Slot) -> str:
        who = f" by {self._study.plan_of[slot.run_id].agent.id}" if self._study.is_sweep else ""
        return slot.task_id + who

    def _write(self, counter: str, outcome: str, rest: str) -> None:
        say(counter + outcome + rest)


class Live(Lines):
    def __init__(self, display: "Progress", study: Study) -> None:
        super().__init__(study)
        self._display = display
        title = count(len(study.plans), "configuration") if study.is_sweep else study.plans[0].agent.id
        self._overall = display.add_task(plain(title))
        self._running: dict[Slot, TaskID] = {}

    def planned(self, count: int) -> None:
        super().planned(count)
        self._display.update(self._overall, total=count)

    def started(self, slot: Slot) -> None:
        visible = len(self._running) < MOST_RUNNING_SHOWN
        self._running[slot] = self._display.add_task(f"  {self._name(slot)}", total=None, visible=visible)

    def finished(self, slot: Slot, result: TrialResult, retry_in: float | None) -> None:
        self._display.remove_task(self._running.pop(slot))
        super().finished(slot, result, retry_in)
        self._display.update(self._overall, completed=self._done)

    def _write(self, counter: str, outcome: str, rest: str) -> None:
        from rich.text import Text

        line = Text.assemble((counter, "dim"), (outcome, STYLES[outcome]), plain(rest))
        self._display.console.print(line, no_wrap=True, overflow="ellipsis")


@contextmanager
def study_progress(study: Study) -> Iterator[Observer]:
    if not sys.stderr.isatty():
        yield Lines(study)
        return
    with _display() as display:
        yield Live(display, study)


@contextmanager
def counter(title: str) -> Iterator[Callable[[int, int | None], None]]:
    """Gives a function to call with how much is done, and out of how much."""
    if sys.stderr.isatty():
        with _display() as display:
            row = display.add_task(plain(title), total=None)
            yield lambda done, total: display.update(row, completed=done, total=total)
        return
    tenths = 0

    def each_tenth(done: int, total: int | None) -> None:
        nonlocal tenths
        if total and done * 10 // total > tenths:
            tenths = done * 10 // total
            say(f"{title}: {done:,} of {total:,}")

    yield each_tenth
