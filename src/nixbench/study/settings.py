"""Where and how fast a study runs, and who is told of it. None of this changes what is measured."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from nixbench.results.records import TrialResult
from nixbench.study.plan import Slot, Study
from nixbench.text import Say, say_nothing
from nixbench.trial.sources import Sources


class Observer:
    """Is told of a study's trials, from any thread. This one takes no notice."""

    def planned(self, count: int) -> None: ...
    def started(self, slot: Slot) -> None: ...
    def finished(self, slot: Slot, result: TrialResult, retry_in: float | None) -> None: ...


@dataclass(frozen=True)
class Cluster:
    """A Dask scheduler, and the PEM files for a `tls://` address."""

    url: str
    ca_file: Path | None = None
    cert: Path | None = None
    key: Path | None = None


@dataclass(frozen=True, kw_only=True)
class StudySettings:
    results: Path
    sources: Sources = field(default_factory=Sources)
    cluster: Cluster | None = None
    jobs: int | None = None
    """None stands for one agent at a time, or for all processors where only evaluators run."""
    retries: int = 2
    backoff_seconds: float = 5
    say: Say = say_nothing
    follow: Callable[[Study], AbstractContextManager[Observer]] = lambda _: nullcontext(Observer())
    """Is held open while a study runs."""
