"""What can be put in a battle."""

import re

import msgspec

SHOWCASE = "showcase"
QUALITY = "quality"
"""The board of diff battles, whose cases are Nix tasks."""


class Contender(msgspec.Struct, frozen=True, order=True):
    case: str
    agent: str
    digest: str
    """Of the content that voters see. Votes for other content don't count for this one."""

    def unmarked(self) -> "Contender":
        """Without the `@mark` that an agent's name has only while the results hold other versions of it."""
        return Contender(self.case, re.sub(r"@[0-9a-f]+$", "", self.agent), self.digest)
