"""A regrade is the same work as its origin. It keeps the origin's place in time, and never counts beside it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nixbench.report.runs import Run


class Lineage:
    def __init__(self, runs: Sequence[Run]) -> None:
        """`runs` are oldest first."""
        origins = {run.id: run.metadata.regraded_from for run in runs}
        places = {run.id: place for place, run in enumerate(runs)}
        works: dict[str, list[tuple[int, int, Run]]] = defaultdict(list)
        for run in runs:
            chain = [run.id]
            while (origin := origins.get(chain[-1])) and origin not in chain:
                chain.append(origin)
            works[chain[-1]].append((len(chain), places[run.id], run))
        self._works = [[run for *_, run in sorted(found)] for found in works.values()]
        self._works.sort(key=lambda gradings: places[gradings[0].id])

    def gradings(self) -> Iterator[list[Run]]:
        """For each run of an agent, oldest first: that run, and then its regrades."""
        return (gradings for gradings in self._works if not (gradings[0].foreign or gradings[0].never_worked))

    def standing(self) -> list[Run]:
        """In the order in which the agents worked, and without the trials that were graded again on the same digest."""
        return [run for gradings in self._works for run in _without_replaced(gradings)]

    def regraded(self) -> set[tuple[str, str]]:
        """The run and task of each trial that has a later verdict, on any digest."""
        found = set()
        for gradings in self._works:
            later: set[str] = set()
            for run in reversed(gradings) if len(gradings) > 1 else ():
                found |= {(run.id, name) for name in later.intersection(run.trials)}
                later |= {name for name, trial in run.trials.items() if trial.outcome != "error"}
        return found


def _without_replaced(gradings: Sequence[Run]) -> Sequence[Run]:
    if len(gradings) == 1:
        return gradings
    holders: dict[tuple[str, str], Run] = {}
    for run in gradings:
        for name, task in run.planned.items():
            if (name, task.digest) not in holders or run.has_verdict(name, task.digest):
                holders[name, task.digest] = run
    standing = []
    for place, run in enumerate(gradings):
        planned = {name: task for name, task in run.planned.items() if holders[name, task.digest] is run}
        trials = {name: trial for name, trial in run.trials.items() if name in planned}
        complete = all(run.has_verdict(name, task.digest) for name, task in planned.items())
        if planned:
            standing.append(
                replace(run, planned=planned, trials=trials, complete=complete, earlier=gradings[:place])
            )
    return standing
