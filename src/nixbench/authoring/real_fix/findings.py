"""What a fix changed, from what the outputs of the broken and the fixed commit evaluate to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from nixbench.kit.outputs import name_of, path_of

Facts = dict[str, Any]


class Observed(msgspec.Struct, frozen=True):
    """One output, as `kit.outputs.survey` gives it. One field is set."""

    facts: Facts | None = None
    error: str | None = None
    skipped: str | None = None


Survey = Mapping[str, Observed]


@dataclass
class Findings:
    mended: dict[str, Facts] = field(default_factory=dict)
    """What the task asks for, as the fix left it."""
    unchanged: dict[str, Facts] = field(default_factory=dict)
    either: dict[str, tuple[Facts, Facts]] = field(default_factory=dict)
    """Changed by a fix that also mended an error. The error doesn't lead to these, so both forms are right."""
    errors: dict[str, str] = field(default_factory=dict)
    """Those of the broken commit that the fix mended."""
    missing: list[str] = field(default_factory=list)
    """The outputs or sets that the fix added, if that is all it did."""
    unjudged: dict[str, str] = field(default_factory=dict)
    """The outputs that the judge leaves alone, each with the reason."""


def compare(broken: Survey, fixed: Survey, touched: Survey) -> Findings:
    """`touched` is the fixed commit with a harmless edit. A fact that this changes would fail right answers."""
    findings, changed, added = Findings(), dict[str, tuple[Facts, Facts]](), dict[str, Facts]()
    for name, now in fixed.items():
        if now.facts is None:
            findings.unjudged[name] = now.skipped or f"it doesn't evaluate after the fix: {now.error}"
            continue
        again = touched.get(name, now).facts or now.facts
        loose = {key for key in now.facts if again.get(key) != now.facts[key]}
        after, (place, then) = _without(loose, now.facts), _nearest(broken, name)
        if then is None:
            added[name] = after
        elif then.error is not None:
            findings.mended[name], findings.errors[place] = after, then.error
        elif then.facts is None:
            findings.unjudged[name] = f"before the fix, {then.skipped}"
        elif place != name:
            added[name] = after
        elif (before := _without(loose, then.facts)) == after:
            findings.unchanged[name] = after
        else:
            changed[name] = before, after
    if findings.errors:
        findings.either = changed
    else:
        findings.mended = {name: after for name, (_, after) in changed.items()}
    if findings.mended:
        findings.unjudged |= dict.fromkeys(added, "the fix added it, and an agent can't know its name")
    else:
        findings.mended = added
        known = {path[:length] for path in map(path_of, broken) for length in range(len(path) + 1)}
        findings.missing = list(dict.fromkeys(_first_new(known, path_of(name)) for name in added))
    return findings


def _first_new(known: set[tuple[str, ...]], path: tuple[str, ...]) -> str:
    return name_of(next((path[:length] for length in range(len(path)) if path[:length] not in known), path))


def _without(keys: set[str], facts: Facts) -> Facts:
    return {key: value for key, value in facts.items() if key not in keys}


def _nearest(survey: Survey, name: str) -> tuple[str, Observed | None]:
    """The output itself, or else what a set around it gave."""
    path = path_of(name)
    places = (name_of(path[:length]) for length in range(len(path), -1, -1))
    return next(((place, survey[place]) for place in places if place in survey), (name, None))
