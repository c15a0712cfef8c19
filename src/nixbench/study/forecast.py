"""What a configuration's trials are likely to take, by the earlier results."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from nixbench.report.lineage import Lineage
from nixbench.report.runs import Run
from nixbench.results.identity import AgentConfig
from nixbench.results.spending import Spending
from nixbench.study.plan import PlanWanted, identity, is_free


@dataclass(frozen=True, kw_only=True)
class Forecast:
    trials: int
    seconds: float | None
    """Of the agent and the grading, one trial after another. None if unknown, as is the cost."""
    longest_seconds: float
    cost_usd: float | None
    cost_is_lower_bound: bool
    earlier_trials: int
    """How many it goes by."""


@dataclass(frozen=True, eq=False)
class _Sample:
    seconds: float
    bill: Spending


def forecast(plan: PlanWanted, earlier: Sequence[Run]) -> Forecast:
    """Each trial is put at the mean of the earlier trials that are most like it."""
    known: dict[tuple[bool, str, str | None], list[_Sample]] = defaultdict(list)
    own = identity(plan.agent)
    alike = [run for run in earlier if _kind(run.metadata.config) == _kind(plan.agent.config)]
    for run in Lineage(alike).standing():
        for task_id, sample in _samples(run):
            for task in (task_id, None):
                known[run.configuration == own, run.planned[task_id].suite, task].append(sample)

    def nearest(task_id: str) -> list[_Sample]:
        suite = plan.corpus.find(task_id).suite
        choices = (known[is_own, suite, task] for task in (task_id, None) for is_own in (True, False))
        return next(filter(None, choices), [])

    bases = [nearest(task_id) for run in plan.runs for task_id in run.tasks]
    used = {sample for basis in bases for sample in basis}
    seconds = [fmean(sample.seconds for sample in basis) for basis in bases if basis]
    costs = [[s.bill.cost_usd for s in basis if s.bill.cost_usd is not None] for basis in bases]
    return Forecast(
        trials=len(bases),
        seconds=sum(seconds) if all(bases) else None,
        longest_seconds=max(seconds, default=0),
        cost_usd=0 if is_free(plan.agent.config) else sum(map(fmean, costs)) if all(costs) else None,
        cost_is_lower_bound=any(sample.bill.lower_bound for sample in used),
        earlier_trials=len(used),
    )


def wall_seconds(forecasts: Sequence[Forecast], jobs: int) -> float:
    """Of those whose time is known, by the clock."""
    known = [each for each in forecasts if each.seconds is not None]
    return max([sum(each.seconds or 0 for each in known) / jobs, *(each.longest_seconds for each in known)])


def _kind(config: AgentConfig) -> object:
    """A new version of a CLI or another instruction makes another row, and much the same bill."""
    return config.harness, config.command, config.model, config.effort, config.base_url


def _samples(run: Run) -> Iterator[tuple[str, _Sample]]:
    for task_id, trial in run.trials.items():
        if run.has_verdict(task_id, run.planned[task_id].digest):
            seconds = (trial.agent.duration_seconds if trial.agent else 0) + trial.check.duration_seconds
            yield task_id, _Sample(seconds, run.bills.get(task_id, Spending()))
