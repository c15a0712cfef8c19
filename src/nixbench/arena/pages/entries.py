"""What battles are made of, on either board."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations

import msgspec

from nixbench.arena.showcase.format import Bilingual
from nixbench.arena.votes.contenders import Contender
from nixbench.site.output import fingerprint


class Contributor(msgspec.Struct, frozen=True):
    name: str
    profile: str | None = None
    avatar: str | None = None


class MakerIdentity(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Who made a work: all that a voter is told, once they have voted."""

    agent: str
    label: str
    vendor: str = ""
    harness: str = ""
    effort: str = ""
    icon: str | None = None
    mark: str | None = None
    """`sample` or `scripted`, where no model is behind it."""
    pass_at_1: float | None = None
    pass_ci95: tuple[float, float] | None = None
    variant: str | None = None
    note: Bilingual | None = None
    contributor: Contributor | None = None

    def of_agent(self) -> "MakerIdentity":
        return msgspec.structs.replace(self, variant=None, note=None, contributor=None)


@dataclass(frozen=True)
class BattleEntry:
    contender: Contender
    identity: MakerIdentity
    content: Callable[[], str]
    """An HTML document, or a diff as JSON."""
    trial: str | None = None
    """Of a diff: its run and task, as `RUN/TASK`."""

    @property
    def work(self) -> str:
        """The name of its file, which follows from the content alone."""
        return fingerprint(self.contender.case, self.contender.digest)

    @property
    def shown_as(self) -> str:
        """What the page that shows it with its maker's name calls it."""
        return self.trial or self.work


def has_pair(entries: Iterable[BattleEntry]) -> bool:
    """For the entries of one case."""
    pairs = combinations((entry.contender for entry in entries), 2)
    return any(a.agent != b.agent and a.digest != b.digest for a, b in pairs)
