"""`run` and `run-all`."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from msgspec.structs import replace

from nixbench.cli.agent_flags import agent_of, labels_of
from nixbench.cli.closing import close, resume_command, title, write_junit
from nixbench.cli.context import corpus_of, runnable_tasks, workshop_settings
from nixbench.cli.flags import processors
from nixbench.cli.output import EXIT_OK, say, show, show_json
from nixbench.cli.progress import study_progress
from nixbench.corpus.task import Task
from nixbench.errors import HostError, InputError
from nixbench.results.identity import SOLUTIONS
from nixbench.study.local import LocalWorkers
from nixbench.study.plan import Plan, Study, check_results_dir, new_plan
from nixbench.study.schedule import Ending, Executor, Pace, Workers, run_study
from nixbench.text import count
from nixbench.trial.edit import Agent
from nixbench.trial.editors import make_editor
from nixbench.trial.workshop import WorkshopSettings, open_workshop


def run(arguments: Namespace) -> int:
    corpus = corpus_of(arguments)
    check_results_dir(arguments.results_dir, corpus.path)
    tasks, agent = runnable_tasks(arguments, corpus), agent_of(arguments)
    with crew(arguments, workshop_settings(arguments, corpus), agent, tasks) as workers:
        plan = new_plan(corpus, workers.digests, workers.agent, labels_of(arguments), arguments.trials)
        plan = replace(plan, keep_workdir=arguments.keep_workdir, allow_unpinned=arguments.allow_unpinned)
        if arguments.dry_run:
            return _describe(plan, as_json=arguments.json)
        study = Study(plan, arguments.results_dir)
        ending = conduct(study, workers.executor(study), pace_of(arguments, plan, workers), arguments.junit)
    return close(study, ending, as_json=arguments.json)


@contextmanager
def crew(
    arguments: Namespace, settings: WorkshopSettings, agent: Agent, tasks: Sequence[Task]
) -> Iterator[Workers]:
    if not arguments.cluster:
        with open_workshop(settings) as workshop:
            yield LocalWorkers(workshop, make_editor(workshop, agent), tasks)
        return
    if find_spec("distributed") is None:
        raise HostError(
            "--cluster needs Dask distributed; install nixbench with its extra: pip install '.[cluster]'"
        )
    from nixbench.study.cluster import Address, join_cluster

    address = Address(arguments.cluster, arguments.tls_ca_file, arguments.tls_cert, arguments.tls_key)
    with join_cluster(address, settings, agent, tasks) as workers:
        yield workers


def pace_of(arguments: Namespace, plan: Plan, workers: Workers) -> Pace:
    # Agents that share processors or a rate limit slow one another, and their time is part of the result.
    alone = processors() if plan.agent.config.harness in SOLUTIONS else 1
    jobs = arguments.jobs or workers.capacity or alone
    return Pace(jobs=jobs, retries=arguments.retries, backoff_seconds=arguments.backoff_seconds)


def conduct(study: Study, executor: Executor, pace: Pace, junit: Path | None = None) -> Ending:
    if junit and junit.is_dir():
        raise InputError(f"{junit}: is a folder; give --junit a file's name")
    say(f"Study {study.plan.study_id}: {_headline(study.plan)}")
    try:
        with study_progress(study.plan.agent.id) as observer:
            ending = run_study(study, executor, pace, observer)
    except (KeyboardInterrupt, OSError):
        if (study.folder / "plan.json").exists():
            say(f"Finished trials are kept. To run the rest: {resume_command(study)}")
        raise
    write_junit(study, junit)
    return ending


def _headline(plan: Plan) -> str:
    who = title(plan.agent.id, plan.agent.config)
    return f"{who}, {count(len(plan.run_ids), 'run')} of {count(len(plan.tasks), 'task')}"


def _describe(plan: Plan, *, as_json: bool) -> int:
    if as_json:
        trials = len(plan.run_ids)
        show_json(
            {
                "agent": plan.agent,
                "tasks": list(plan.tasks),
                "trials": trials,
                "max_cost_usd": plan.agent.max_cost_usd,
            }
        )
        return EXIT_OK
    show(f"Would run {_headline(plan)}:")
    for task_id in plan.tasks:
        show(f"  {task_id}")
    if plan.agent.max_cost_usd:
        show(f"It would stop before spending ${plan.agent.max_cost_usd:g}.")
    return EXIT_OK
