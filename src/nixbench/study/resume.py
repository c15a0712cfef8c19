"""Go on with a stored study, having made sure that it would measure the same thing."""

from dataclasses import replace
from pathlib import Path

import msgspec

from nixbench.corpus.corpus import load_corpus
from nixbench.errors import InputError
from nixbench.results.identity import differences
from nixbench.study.plan import Labels, Plan
from nixbench.study.regrade import conduct_regrade
from nixbench.study.schedule import Ending
from nixbench.study.settings import StudySettings
from nixbench.study.start import StudyRequest, conduct_on, open_workers
from nixbench.study.stored import find_study, tasks_folder
from nixbench.text import first_few
from nixbench.trial.edit import Agent
from nixbench.trial.sources import Sources


def resume_study(
    name: str, tasks_dir: Path | None, max_cost: float | None, settings: StudySettings
) -> Ending:
    """`name` is a study's or a run's id. `max_cost` takes the place of the study's limit."""
    study = find_study(settings.results, name)
    plan = study.plan
    settings = replace(settings, sources=Sources(plan.allow_unpinned))
    corpus = load_corpus(tasks_folder(tasks_dir, plan))
    tasks = [corpus.find(name) for name in plan.tasks_to_run]
    if changed := [t.id for t in tasks if settings.sources.digest(t) != plan.tasks[t.id].digest]:
        raise InputError(
            f"study {plan.study_id}: the digest of {first_few(changed)} has changed since it began; restore the tasks "
            "and the version of nixbench, or run its command again with --missing, which keeps the finished trials"
        )
    if plan.origins:
        return conduct_regrade(study, corpus, settings)
    if plan.agent.config.harness == "manual":
        raise InputError(f"study {plan.study_id}: was graded from a folder; run `nixbench grade` on it again")
    if max_cost:
        agent = msgspec.structs.replace(plan.agent, max_cost_usd=max_cost)
        study = replace(study, plan=msgspec.structs.replace(plan, agent=agent))
    request = StudyRequest(corpus=corpus, tasks=tasks, agent=study.plan.agent, labels=Labels())
    with open_workers(request, settings) as workers:
        _check_agent(plan, workers.agent)
        return conduct_on(workers, study, settings)


def _check_agent(plan: Plan, agent: Agent) -> None:
    if changed := differences([plan.agent.config, agent.config]):
        then, now = map(msgspec.structs.asdict, (plan.agent.config, agent.config))
        said = ", ".join(f"{name} was {then[name]} and is {now[name]}" for name in changed)
        raise InputError(f"study {plan.study_id}: the agent's {said}; restore it, or start a new study")
