"""A run's bill. Each request is written down before it is sent and again when it ends, so a kill loses none."""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from nixbench.results.usage import Usage

JOURNAL = "spending.jsonl"


class Charge(msgspec.Struct, frozen=True, kw_only=True):
    """One request to a model."""

    id: str
    cost_usd: float | None
    """What its reply reported. None if the model has no price."""
    at_most_usd: float
    """What counts towards `--max-cost`: the cost, or where that is a lower bound, the most that it can be."""
    lower_bound: bool
    ended: bool = True


class Spending(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """Of every attempt, those that were set aside or interrupted too."""

    cost_usd: float | None = None
    lower_bound: bool = False
    """A request's usage was never reported."""


class _Entry(msgspec.Struct, frozen=True):
    task_id: str
    attempt: int
    charge: Charge


class _Metering(msgspec.Struct):
    unmetered: int = 0


class _Attempt(msgspec.Struct):
    """The part of `result.json` that says what it cost."""

    task_id: str
    attempt: int = 1
    usage: Usage = Usage()
    wire: _Metering | None = None


def write_charge(run: Path, task_id: str, attempt: int, charge: Charge) -> None:
    with (run / JOURNAL).open("ab") as journal:
        # The line break comes first, so that a line which a full disk cut short can't spoil the next.
        journal.write(b"\n" + msgspec.json.encode(_Entry(task_id, attempt, charge)))
        if not charge.ended:
            journal.flush()
            os.fsync(journal.fileno())


def read_charges(run: Path) -> dict[str, list[Charge]]:
    """By task. An attempt that the journal lacks, as in the results of earlier releases, is one charge."""
    entries: dict[str, _Entry] = {}
    decoder = msgspec.json.Decoder(_Entry)
    with suppress(FileNotFoundError), (run / JOURNAL).open("rb") as journal:
        for line in journal:
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                entry = decoder.decode(line)
                if entry.charge.ended or entry.charge.id not in entries:
                    entries[entry.charge.id] = entry
    charges = defaultdict(list)
    for entry in entries.values():
        charges[entry.task_id].append(entry.charge)
    known = {(entry.task_id, entry.attempt) for entry in entries.values()}
    for path in (*run.glob("[!._]*/result.json"), *run.glob("_attempts/*/*/result.json")):
        # Reports and `resume` name a damaged result when they read it for its verdict.
        with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            kept = msgspec.json.decode(path.read_text("utf-8-sig"), type=_Attempt)
            usage, partial = kept.usage, bool(kept.wire and kept.wire.unmetered)
            if (kept.task_id, kept.attempt) not in known and (usage.input_tokens is not None or partial):
                cost = usage.cost_usd
                charges[kept.task_id].append(
                    Charge(id="", cost_usd=cost, at_most_usd=cost or 0, lower_bound=partial)
                )
    return charges


def read_spending(run: Path) -> dict[str, Spending]:
    """By task. One for which no model was asked is left out."""
    return {name: total(charges) for name, charges in sorted(read_charges(run).items())}


def total(parts: Iterable[Charge | Spending]) -> Spending:
    """Unknown if there is no part, or one has no price."""
    listed = list(parts)
    costs = [part.cost_usd for part in listed if part.cost_usd is not None]
    known = listed and len(costs) == len(listed)
    return Spending(
        cost_usd=round(sum(costs), 12) if known else None,
        lower_bound=any(part.lower_bound for part in listed),
    )
