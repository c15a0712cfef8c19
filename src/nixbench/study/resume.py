"""Go on with a stored study, having made sure that it would measure the same thing."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from nixbench.corpus.corpus import load_corpus
from nixbench.errors import InputError
from nixbench.results.identity import differences
from nixbench.study.plan import Labels, Plan, Study
from nixbench.study.readiness import require_all
from nixbench.study.regrade import conduct_regrade
from nixbench.study.schedule import Ending, open_slots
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
    study = study.with_max_cost(max_cost) if max_cost else study
    plans = _unfinished(study)
    settings = replace(settings, sources=Sources(plans[0].allow_unpinned))
    corpus = load_corpus(tasks_folder(tasks_dir, plans[0]))
    requests = [
        StudyRequest(
            corpus=corpus,
            tasks=[corpus.find(name) for name in plan.tasks_to_run],
            agent=plan.agent,
            labels=Labels(),
            name=plan.agent.id if study.is_sweep else "",
        )
        for plan in plans
    ]
    planned = {name: plan.tasks[name].digest for plan in plans for name in plan.tasks_to_run}
    if changed := [n for n, digest in planned.items() if settings.sources.digest(corpus.find(n)) != digest]:
        again = "run its sweep again" if study.is_sweep else "run its command again with --missing"
        raise InputError(
            f"study {study.id}: the digest of {first_few(changed)} has changed since it began; restore the tasks "
            f"and the version of nixbench, or {again}, which keeps the finished trials"
        )
    if study.is_regrade:
        return conduct_regrade(study, corpus, settings)
    if plans[0].agent.config.harness == "manual":
        raise InputError(f"study {study.id}: was graded from a folder; run `nixbench grade` on it again")
    with open_workers(requests, settings) as workers:
        require_all((request.name for request in requests), map(_change_in, plans, workers.agents))
        return conduct_on(workers, study, settings)


def _unfinished(study: Study) -> Sequence[Plan]:
    """A configuration of a sweep that has nothing left to do needs neither its program nor its key."""
    waiting = {slot.run_id for slot in open_slots(study)} if study.is_sweep else set()
    return [plan for plan in study.plans if waiting.intersection(plan.run_ids)] or study.plans


def _change_in(plan: Plan, agent: Agent) -> InputError | None:
    if not (changed := differences([plan.agent.config, agent.config])):
        return None
    then, now = map(msgspec.structs.asdict, (plan.agent.config, agent.config))
    said = ", ".join(f"{name} was {then[name]} and is {now[name]}" for name in changed)
    return InputError(f"study {plan.study_id}: the agent's {said}; restore it, or start a new study")
