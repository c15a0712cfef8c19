"""Rules for text that several layers share."""

import math
import re
from collections.abc import Callable, Iterable, Sequence

SECRET_NAME = re.compile(r"KEY(?!RING|MAP|BOARD|TIMEOUT)|TOKEN$|SECRET|PASSW|CREDENTIAL", re.IGNORECASE)
"""A variable so named holds a key: its value is never recorded or published, and is no part of an agent's row."""
SHORTEST_SECRET = 8
"""Local servers take placeholders such as "x" or "ollama", and masking those would garble everything."""

PRIVATE_NOTICE = "The corpus is private, so only totals are given; --include-private gives all."

Say = Callable[[str], None]
"""Tells the user one line."""


def say_nothing(line: str) -> None:
    """For callers with no user to tell."""


def first_few(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + ", ..." * (len(names) > 3)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def dollars(amount: float | None, lower_bound: bool, digits: int = 2) -> str | None:
    """None if it is unknown, or if all that is known is that it is at least nothing. A small sum gets more digits."""
    if amount is None or (lower_bound and not amount):
        return None
    return f"{'at least ' * lower_bound}${amount:,.{max(digits, dollar_digits([amount]))}f}"


def dollar_digits(amounts: Iterable[float | None]) -> int:
    """The decimals for sums that stand together: the smallest gets two figures, or up to four to tell two apart.

    Zeros that they all end in are left out.
    """
    small = {round(abs(amount), 12) for amount in amounts if amount and 1e-9 <= abs(amount) < 1}
    if not small:
        return 2
    fewest = max(2, 1 - math.floor(math.log10(min(small))))
    digits = max(range(fewest, fewest + 3), key=lambda digits: len({round(each, digits) for each in small}))
    return max(2, *(len(f"{each:.{digits}f}".rstrip("0")) - len("0.") for each in small))


def duration(seconds: float) -> str:
    if 0 < seconds < 0.999:
        return f"{1000 * seconds:.3g} ms"
    if seconds < 120:
        return f"{seconds:.3g} s"
    return f"{seconds / 60:.3g} min" if seconds < 7200 else f"{round(seconds / 3600, 1):,g} h"


def inert(cell: object) -> object:
    """For a CSV file: a spreadsheet takes text that starts with one of these for a formula."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell
