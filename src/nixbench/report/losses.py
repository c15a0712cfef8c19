"""Why an agent loses the trials that it loses."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import msgspec

from nixbench.report.rows import Rounds
from nixbench.report.runs import Trial
from nixbench.results.records import PlannedTask

CAUSES = {
    "rejected": "the answer was wrong",
    "timeout": "it ran out of time",
    "refusal": "the provider refused, on grounds of safety",
    "undecided": "no judge could decide",
    "limit": "it broke a limit, or its answer did",
    "gave_up": "it failed, and changed nothing",
}
UNCLASSIFIED = "unclassified"


class Loss(msgspec.Struct, frozen=True, kw_only=True):
    trials: int
    tasks: list[str]
    """Those on which it happened, most often first."""


class UnmetClass(Loss, frozen=True, kw_only=True):
    criteria: int


class Losses(msgspec.Struct, frozen=True, kw_only=True):
    """Over complete rounds, the commonest first."""

    causes: dict[str, Loss] = {}
    """Each lost trial has one of `CAUSES`."""
    unmet: dict[str, UnmetClass] = {}
    """The required criteria that wrong answers left unmet, by `failure_class`. One answer can be in several."""

    def without_tasks(self) -> "Losses":
        replace = msgspec.structs.replace
        return Losses(
            causes={name: replace(loss, tasks=[]) for name, loss in self.causes.items()},
            unmet={name: replace(loss, tasks=[]) for name, loss in self.unmet.items()},
        )


def losses_of(rounds: Rounds, tasks: Mapping[str, PlannedTask]) -> Losses:
    causes, classes = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    criteria: dict[str, int] = defaultdict(int)
    for task_id, task in tasks.items():
        for trial in rounds.trials_of(task_id):
            if trial.outcome == "pass":
                continue
            unmet = _unmet(trial, task.failure_classes)
            causes[cause := _cause(trial, bool(unmet))].append(task_id)
            for name in set(unmet) if cause == "rejected" else ():
                classes[name].append(task_id)
                criteria[name] += unmet.count(name)
    return Losses(
        causes={name: Loss(trials=len(on), tasks=_by_frequency(on)) for name, on in _largest_first(causes)},
        unmet={
            name: UnmetClass(trials=len(on), tasks=_by_frequency(on), criteria=criteria[name])
            for name, on in _largest_first(classes)
        },
    )


def _unmet(trial: Trial, classes: Mapping[str, str | None]) -> list[str]:
    """The class of each required criterion that was found unmet. Where none is known to be required, any may be."""
    return [
        classes.get(name) or UNCLASSIFIED
        for name, holds in trial.criteria.items()
        if not holds and name not in trial.unjudged and (name in classes or not classes)
    ]


def _cause(trial: Trial, has_unmet: bool) -> str:
    """What stopped the agent comes before what its unfinished tree lacks."""
    if trial.wire and trial.wire.safety_stop:
        return "refusal"
    if trial.outcome == "timeout":
        return "timeout"
    if trial.limit:
        return "limit"
    if trial.idle:
        return "gave_up"
    return "undecided" if trial.unjudged and not has_unmet else "rejected"


def _largest_first(found: Mapping[str, list[str]]) -> list[tuple[str, list[str]]]:
    return sorted(found.items(), key=lambda item: (-len(item[1]), item[0]))


def _by_frequency(task_ids: list[str]) -> list[str]:
    return [name for name, _ in Counter(task_ids).most_common()]
