"""What can be put in a battle."""

import msgspec

SHOWCASE = "showcase"
QUALITY = "quality"
"""The board of diff battles, whose cases are Nix tasks."""


class Contender(msgspec.Struct, frozen=True, order=True):
    case: str
    agent: str
    digest: str
    """Of the content that voters see. Votes for other content don't count for this one."""
