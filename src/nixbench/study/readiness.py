"""Try each of several configurations, and report all that is wrong with them at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from nixbench.errors import InputError, NixbenchError
from nixbench.text import first_few

Given = TypeVar("Given")
Made = TypeVar("Made")
AT_ONCE = 4


class Unready(InputError):
    """Has a line for each problem, which starts with the configurations that have it."""


def attempt(make: Callable[[Given], Made], given: Given) -> Made | NixbenchError:
    try:
        return make(given)
    except NixbenchError as error:
        return error


def attempt_each(make: Callable[[Given], Made], given: Sequence[Given]) -> list[Made | NixbenchError]:
    """Several at once, since most of the time goes to waiting for a CLI or a server."""
    if len(given) == 1:
        return [attempt(make, given[0])]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(partial(attempt, make), given))


def require_all(names: Iterable[str], outcomes: Iterable[Made | NixbenchError]) -> list[Made]:
    """The error of a configuration that has no name is raised as it is."""
    made, problems = [], defaultdict[str, list[str]](list)
    for name, outcome in zip(names, outcomes, strict=True):
        if not isinstance(outcome, NixbenchError):
            made.append(outcome)
        elif not name:
            raise outcome
        elif name not in problems[str(outcome)]:
            problems[str(outcome)].append(name)
    if problems:
        raise Unready("\n".join(f"{first_few(owners)}: {problem}" for problem, owners in problems.items()))
    return made
