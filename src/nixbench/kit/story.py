"""One long run of events on the rig, which several criteria follow."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from .candidate import Candidate
from .checks import require
from .criteria import criterion
from .errors import Unmet


class Story:
    """A subclass writes `events`, and yields after each check, so that the story can stop once a criterion is unmet."""

    def __init__(self, criteria: Iterable[str]) -> None:
        self.stage = "at the start"
        """Where the story is. Each note starts with it."""
        self.unsettled = set(criteria)
        """The criteria that are unmet if the story can't go on."""
        self.faults: dict[str, str] = {}
        self._progress = self._until_stuck()

    def events(self) -> Iterator[object]:
        raise NotImplementedError

    def check(self, name: str, probe: Callable[..., object], *arguments: object) -> None:
        """If the probe is unmet, so is that criterion, and the story goes on for the others."""
        if name not in self.faults:
            try:
                probe(*arguments)
            except Unmet as unmet:
                self.faults[name] = f"{self.stage}: {unmet}"

    def follow(self, name: str) -> None:
        """Go on until that criterion is unmet, or to the end."""
        while name not in self.faults and next(self._progress, False):
            pass
        require(name not in self.faults, self.faults.get(name, ""))

    def _until_stuck(self) -> Iterator[bool]:
        try:
            for _ in self.events():
                yield True
        except Unmet as unmet:
            for name in self.unsettled:
                self.faults.setdefault(name, f"{self.stage}, the story can't go on: {unmet}")


def told_by(begin: Callable[[Candidate], Story], criteria: Iterable[str]) -> None:
    """Register these criteria. `begin` gives the same story to each, as it does under `@once`."""

    def judge(name: str, candidate: Candidate) -> None:
        begin(candidate).follow(name)

    for name in criteria:
        criterion(name)(partial(judge, name))
