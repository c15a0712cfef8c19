"""`run` and `run-all`."""

from argparse import Namespace

from msgspec.structs import replace

from nixbench.cli.agent_flags import agent_of, labels_of
from nixbench.cli.closing import close, resume_command, title
from nixbench.cli.context import corpus_of, runnable_tasks, workshop_settings
from nixbench.cli.flags import processors
from nixbench.cli.output import EXIT_OK, count, say, show, show_json
from nixbench.cli.progress import study_progress
from nixbench.study.local import LocalExecutor
from nixbench.study.plan import Plan, Study, check_results_dir, new_plan
from nixbench.study.schedule import Ending, Executor, Pace, run_study
from nixbench.trial.editors import make_editor
from nixbench.trial.workshop import open_workshop


def run(arguments: Namespace) -> int:
    corpus = corpus_of(arguments)
    check_results_dir(arguments.results_dir, corpus.path)
    tasks, agent = runnable_tasks(arguments, corpus), agent_of(arguments)
    with open_workshop(workshop_settings(arguments, corpus)) as workshop:
        editor = make_editor(workshop, agent)
        prepared = [workshop.prepare(task) for task in tasks]
        plan = new_plan(corpus, prepared, editor.agent, labels_of(arguments), arguments.trials)
        plan = replace(plan, keep_workdir=arguments.keep_workdir, allow_unpinned=arguments.allow_unpinned)
        if arguments.dry_run:
            return _describe(plan, as_json=arguments.json)
        study = Study(plan, arguments.results_dir)
        executor = LocalExecutor(workshop, editor, prepared, keep_workdir=plan.keep_workdir)
        ending = conduct(study, executor, pace_of(arguments, plan))
    return close(study, ending, as_json=arguments.json)


def pace_of(arguments: Namespace, plan: Plan) -> Pace:
    # Agents that share processors or a rate limit slow one another, and their time is part of the result.
    jobs = arguments.jobs or (processors() if plan.agent.config.harness in ("reference", "starter") else 1)
    return Pace(jobs=jobs, retries=arguments.retries, backoff_seconds=arguments.backoff_seconds)


def conduct(study: Study, executor: Executor, pace: Pace) -> Ending:
    say(f"Study {study.plan.study_id}: {_headline(study.plan)}")
    try:
        with study_progress(study.plan.agent.id) as observer:
            return run_study(study, executor, pace, observer)
    except (KeyboardInterrupt, OSError):
        if (study.folder / "plan.json").exists():
            say(f"Finished trials are kept. To run the rest: {resume_command(study)}")
        raise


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
                "max_cost_usd": plan.max_cost_usd,
            }
        )
        return EXIT_OK
    show(f"Would run {_headline(plan)}:")
    for task_id in plan.tasks:
        show(f"  {task_id}")
    if plan.max_cost_usd:
        show(f"It would stop before spending ${plan.max_cost_usd:g}.")
    return EXIT_OK
