"""What a configuration lacks on today's board."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nixbench.corpus.corpus import Corpus
from nixbench.report.lineage import Lineage
from nixbench.report.load import load_results
from nixbench.report.runs import Run
from nixbench.results.identity import configuration_on, differences
from nixbench.study.regrade import Regrade
from nixbench.study.settings import StudySettings
from nixbench.study.stale import find_stale
from nixbench.trial.edit import Agent


@dataclass(frozen=True, kw_only=True)
class Gaps:
    regrades: Sequence[Regrade]
    """Of the trees that are kept and stale. An agent that has had its try at a task gets no other."""
    runs: Sequence[Sequence[str]]
    """The tasks of each run that the agent has to make."""


def earlier_runs(settings: StudySettings) -> list[Run]:
    results = load_results(settings.results)
    for problem in results.problems:
        settings.say(problem)
    return [run for run in results.runs if not run.foreign]


def find_gaps(
    earlier: Sequence[Run],
    corpus: Corpus,
    digests: Mapping[str, str],
    agent: Agent,
    trials: int,
    settings: StudySettings,
) -> Gaps:
    suites = {corpus.find(name).suite for name in digests}
    wanted = configuration_on(agent.config, suites)
    namesakes = [run for run in earlier if run.metadata.agent_id == agent.id]
    own = [run for run in namesakes if configuration_on(run.metadata.config, suites) == wanted]
    if namesakes and not own:
        unlike = ", ".join(differences([wanted, configuration_on(namesakes[-1].metadata.config, suites)]))
        settings.say(
            f"The earlier runs of {agent.id} differ in their {unlike}, so none of them counts for this one."
        )
    regrades = find_stale(own, corpus.path, settings.sources, only=digests).regrades
    have = _verdicts(own, digests)
    have.update(name for regrade in regrades for run in regrade.runs for name in run.tasks)
    runs = ([name for name in digests if have[name] <= done] for done in range(trials))
    return Gaps(regrades=regrades, runs=list(filter(None, runs)))


def _verdicts(runs: Sequence[Run], digests: Mapping[str, str]) -> Counter[str]:
    return Counter(
        name
        for run in Lineage(runs).standing()
        for name, digest in digests.items()
        if run.has_verdict(name, digest)
    )
