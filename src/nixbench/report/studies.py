"""What a run's own files don't show: that its study lacks runs, or that its command never worked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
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


def in_their_studies(runs: Sequence[Run], folder: Path, unread: set[str]) -> tuple[list[Run], list[str]]:
    """The runs with what their studies say of them, and a line for each study that lacks some.

    `unread` has the ids of runs that are there and damaged, which are named already.
    """
    studies: dict[str, list[Run]] = defaultdict(list)
    for run in runs:
        if not run.foreign:
            studies[run.study_id].append(run)
    idle, lacking = {run.id for run in _never_worked(studies)}, dict[str, int]()
    for home in {folder, *(run.path.parent for run in runs)}:
        for plan in home.glob("studies/*/plan.json"):
            found = studies.get(plan.parent.name, [])
            if not (found and found[0].metadata.study_runs == len(found)):
                with suppress(InputError):
                    planned = set(decode(plan, _PlannedRuns).run_ids)
                    lacking[plan.parent.name] = len(planned - unread - {run.id for run in found})
    for name, found in studies.items():
        lacking.setdefault(name, max(0, found[0].metadata.study_runs - len(found)))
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
            replace(run, missing_siblings=lacking[run.study_id]) if lacking.get(run.study_id) else run
        )
    return marked, problems


def _never_worked(studies: dict[str, list[Run]]) -> Iterator[Run]:
    """The runs of each study whose every trial is idle, unless it only adds new tasks for an agent that works."""
    before: dict[object, list[Run]] = defaultdict(list)
    for runs in studies.values():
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
