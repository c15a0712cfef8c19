"""Numbers as pages show them. What is unknown is a dash, never a zero."""

import re
from collections.abc import Callable

from markupsafe import Markup, escape

from nixbench import text
from nixbench.report import tables
from nixbench.report.boards import related_in_words
from nixbench.report.figures import Pair
from nixbench.text import count, dollar_digits, dollars

UNKNOWN = "\N{EN DASH}"
EFFORTS = ("none", "off", "minimal", "low", "medium", "high", "xhigh", "max", "ultra")


def percent(rate: float | None) -> str:
    return tables.percent(rate).replace("-", UNKNOWN)


def span(interval: Pair | None) -> str:
    return tables.span(interval).replace("-", UNKNOWN)


def duration(seconds: float | None) -> str:
    return UNKNOWN if seconds is None else text.duration(seconds)


def money(amount: float | None, lower_bound: bool = False, digits: int = 2) -> str:
    said = dollars(amount, bool(lower_bound), digits) or UNKNOWN
    return said.replace("at least ", "\N{GREATER-THAN OR EQUAL TO}\N{NO-BREAK SPACE}")


def number(value: float | None) -> str:
    return UNKNOWN if value is None else f"{value:,.0f}"


def rank(places: tuple[int, int] | None) -> str:
    return UNKNOWN if places is None else UNKNOWN.join(map(str, dict.fromkeys(places)))


def effort_place(effort: str | None) -> int:
    """From the least to the most. Any other comes last."""
    return EFFORTS.index(effort) if effort in EFFORTS else len(EFFORTS)


def shade(rate: float) -> int:
    """From 0 to 4, where the ends mean never and always."""
    return 0 if rate <= 0 else 4 if rate >= 1 else 1 + int(rate * 3)


def commands(sentence: str) -> Markup:
    """A message of the command line's, with what it has in backquotes as code."""
    return Markup(re.sub(r"`([^`]*)`", r"<code>\1</code>", str(escape(sentence))))


FILTERS: dict[str, Callable[..., object]] = {
    **{f.__name__: f for f in (percent, span, duration, money, number, rank, effort_place, shade, commands)},
    "counted": count,
    "related_in_words": related_in_words,
    "dollar_digits": dollar_digits,
}
