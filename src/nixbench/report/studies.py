"""What a run's own files don't show: that its study lacks runs, or that its command never worked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from nixbench.errors import InputError
from nixbench.report.runs import Run
from nixbench.results.store import Versioned, decode
from nixbench.text import count


class _PlannedRuns(Versioned):
    run_ids: list[str] = msgspec.field(default_factory=list)
    configurations: list["_PlannedRuns"] = msgspec.field(default_factory=list)


def in_their_studies(runs: Sequence[Run], folder: Path, unread: set[str]) -> tuple[list[Run], list[str]]:
    """The runs with what their studies say of them, and a line for each study that lacks some.

    `unread` has the ids of runs that are there and damaged, which are named already.
    """
    studies: dict[str, dict[object, list[Run]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        if not run.foreign:
            studies[run.study_id][run.configuration].append(run)
    idle = {run.id for run in _never_worked(own for study in studies.values() for own in study.values())}
    homes = {folder, *(run.path.parent for run in runs)}
    plans = {plan.parent.name: plan for home in homes for plan in home.glob("studies/*/plan.json")}
    lacking, missing_beside = Counter[str](), dict[str, int]()
    for name in {*studies, *plans}:
        for found, number in _missing(list(studies.get(name, {}).values()), plans.get(name), unread):
            lacking[name] += number
            missing_beside |= dict.fromkeys(found if number else (), number)
    problems = [
        f"{folder}: study {name} is missing {count(number, 'run')}, so its rates may be a selection; restore them, "
        "or run them again with `nixbench resume`"
        for name, number in sorted(lacking.items())
        if number
    ]
    marked = []
    for run in runs:
        if run.id in idle or run.metadata.regraded_from in idle:
            idle.add(run.id)
            run = replace(run, never_worked=True, complete=False)
        marked.append(
            replace(run, missing_siblings=missing_beside[run.id]) if run.id in missing_beside else run
        )
    return marked, problems


def _missing(found: Sequence[list[Run]], plan: Path | None, unread: set[str]) -> list[tuple[list[str], int]]:
    """For each configuration of one study: the ids of its runs, and how many of them are not among those found."""
    if plan and not (found and all(runs[0].metadata.study_runs == len(runs) for runs in found)):
        with suppress(InputError):
            planned, there = decode(plan, _PlannedRuns), unread | {run.id for runs in found for run in runs}
            return [
                (each.run_ids, len(set(each.run_ids) - there)) for each in planned.configurations or [planned]
            ]
    return [([run.id for run in runs], max(0, runs[0].metadata.study_runs - len(runs))) for runs in found]


def _never_worked(studies: Iterable[list[Run]]) -> Iterator[Run]:
    """Takes each configuration's runs in each study, and gives those whose every trial is idle.

    It leaves out a study that only adds new tasks for an agent that works.
    """
    before: dict[object, list[Run]] = defaultdict(list)
    for runs in studies:
        if runs[0].metadata.regraded_from:
            continue
        earlier = before[runs[0].configuration]
        if _is_idle(runs):
            worked_on = {
                n for run in earlier for n, t in run.trials.items() if t.outcome != "error" and not t.idle
            }
            if not worked_on or worked_on & set(runs[0].planned):
                yield from runs
                continue
        earlier += runs


def _is_idle(runs: Sequence[Run]) -> bool:
    trials = (run.trials.get(name) for run in runs for name in run.planned)
    idle = False
    for trial in trials:
        if trial is None or not (trial.idle or trial.outcome == "error"):
            return False
        idle |= trial.idle
    return idle
