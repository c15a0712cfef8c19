"""How well each task does its job, by the trials of real agents on its current digest."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean, median

import msgspec
import numpy as np

from nixbench import stats
from nixbench.report.runs import Run, Trial

SATURATED = 0.9
BEST = 3
AgentKey = tuple[str | None, ...]


class TaskHealth(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    digest: str
    agents: int
    trials: int
    trials_by_agent: dict[str, int]
    pass_rate: float | None
    """The mean over agents, so that one with many runs doesn't outweigh the rest."""
    discrimination: float | None
    """How far agents that do well elsewhere do well here, from -1 to 1."""
    grading_seconds: float | None
    most_failed: dict[str, int]
    unjudged: int
    """The criteria that the judge couldn't decide, over those trials."""
    saturated: bool
    suspect: bool


def task_health(runs: Sequence[Run], digests: Mapping[str, str]) -> list[TaskHealth]:
    """Takes `Lineage.standing`. Errors, scripted agents and runs that could have read the answers count for nothing."""
    found: dict[AgentKey, dict[str, list[Trial]]] = defaultdict(lambda: defaultdict(list))
    names: dict[AgentKey, str] = {}
    for run in runs:
        config = run.metadata.config
        if config.scripted or config.isolation == "none" or config.harness == "manual":
            continue
        agent = (config.harness, config.command, config.model, config.effort)
        for name, trial in run.trials.items():
            if name in digests and run.has_verdict(name, digests[name]):
                found[agent][name].append(trial)
                if agent not in names:
                    taken = run.metadata.agent_id in names.values()
                    names[agent] = run.metadata.agent_id + (f" ({len(names) + 1})" if taken else "")
    table = [[tasks[name] for name in digests] for tasks in found.values()]
    shape = (len(table), len(digests))
    tried = np.array([list(map(len, row)) for row in table], dtype=int).reshape(shape)
    passed = np.array(
        [[sum(t.outcome == "pass" for t in cell) for cell in row] for row in table], dtype=int
    ).reshape(shape)
    separations = stats.discrimination(passed, tried) if table else [None] * len(digests)
    rates = passed / np.maximum(tried, 1)
    best_first = np.argsort(-rates.sum(axis=1) / np.maximum((tried > 0).sum(axis=1), 1), kind="stable")
    health = []
    for column, (name, digest) in enumerate(digests.items()):
        present = [row for row in best_first if tried[row, column]]
        trials = [trial for row in present for trial in table[row][column]]
        unmet = Counter(
            criterion for trial in trials for criterion, holds in trial.criteria.items() if not holds
        )
        health.append(
            TaskHealth(
                id=name,
                digest=digest,
                agents=len(present),
                trials=len(trials),
                trials_by_agent={list(names.values())[row]: int(tried[row, column]) for row in present},
                pass_rate=fmean(rates[present, column]) if present else None,
                discrimination=separations[column],
                grading_seconds=median(trial.check.duration_seconds for trial in trials) if trials else None,
                most_failed=dict(unmet.most_common(3)),
                unjudged=sum(len(trial.unjudged) for trial in trials),
                saturated=len(present) >= BEST and fmean(rates[present[:BEST], column]) >= SATURATED - 1e-9,
                suspect=bool(trials) and not passed[:, column].any(),
            )
        )
    return health
