"""`resume` and `regrade`."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import msgspec

from nixbench.cli.closing import close, exit_code, summaries
from nixbench.cli.context import corpus_of, workshop_settings
from nixbench.cli.flags import processors
from nixbench.cli.output import show, show_json, show_table
from nixbench.cli.run import conduct, crew, pace_of
from nixbench.corpus.corpus import Corpus
from nixbench.errors import InputError
from nixbench.study.plan import Study
from nixbench.study.regrade import RegradeExecutor, changes, plan_regrade
from nixbench.study.resume import check_agent, check_tasks, find_study
from nixbench.study.schedule import Pace
from nixbench.text import count
from nixbench.trial.workshop import open_workshop


def resume(arguments: Namespace) -> int:
    study = find_study(arguments.results_dir, arguments.id)
    plan = study.plan
    corpus = _corpus(arguments, study)
    tasks = [corpus.find(name) for name in plan.tasks]
    arguments.isolation, arguments.allow_unpinned = plan.agent.config.isolation, plan.allow_unpinned
    settings = workshop_settings(arguments, corpus)
    check_tasks(plan, {task.id: settings.sources.digest(task) for task in tasks})
    if plan.origins:
        with open_workshop(settings) as workshop:
            executor = RegradeExecutor(workshop, [workshop.prepare(task) for task in tasks], study)
            ending = conduct(study, executor, _regrade_pace(arguments), arguments.junit)
        return close(study, ending, as_json=arguments.json)
    if plan.agent.config.harness == "manual":
        raise InputError(f"study {plan.study_id}: was graded from a folder; run `nixbench grade` on it again")
    if arguments.max_cost:
        agent = msgspec.structs.replace(plan.agent, max_cost_usd=arguments.max_cost)
        study = replace(study, plan=msgspec.structs.replace(plan, agent=agent))
    with crew(arguments, settings, study.plan.agent, tasks) as workers:
        check_agent(plan, workers.agent)
        ending = conduct(
            study, workers.executor(study), pace_of(arguments, study.plan, workers), arguments.junit
        )
    return close(study, ending, as_json=arguments.json)


def regrade(arguments: Namespace) -> int:
    origin = find_study(arguments.results_dir, arguments.id)
    corpus = _corpus(arguments, origin)
    tasks = [corpus.find(name) for name in dict.fromkeys(arguments.task or origin.plan.tasks)]
    with open_workshop(workshop_settings(arguments, corpus)) as workshop:
        prepared = [workshop.prepare(task) for task in tasks]
        study = plan_regrade(origin, corpus, prepared, arguments.isolation)
        ending = conduct(
            study, RegradeExecutor(workshop, prepared, study), _regrade_pace(arguments), arguments.junit
        )
    changed = list(changes(study))
    if arguments.json:
        show_json({"study_id": study.plan.study_id, "runs": list(summaries(study)), "changed": changed})
        return exit_code(study, ending)
    code = close(study, ending, as_json=False)
    show(f"\n{count(len(changed), 'verdict')} changed from {', '.join(origin.run_ids)}.")
    if changed:
        rows = (
            [c.task_id, f"{c.before} {c.score_before:g}", f"{c.after} {c.score_after:g}", c.run_id]
            for c in changed
        )
        show_table(["task", "was", "is", "run"], rows)
    return code


def _regrade_pace(arguments: Namespace) -> Pace:
    return Pace(jobs=arguments.jobs or processors(), retries=0, obey_halts=False)


def _corpus(arguments: Namespace, study: Study) -> Corpus:
    """The study's own tasks folder, unless another is given or it has gone, as the shipped one does on an upgrade."""
    if not arguments.tasks_dir and Path(study.plan.tasks_dir).is_dir():
        arguments.tasks_dir = Path(study.plan.tasks_dir)
    return corpus_of(arguments)
