"""`start` and `grade`, for agents that work in an editor or a browser."""

import shlex
from argparse import Namespace

from nixbench.cli.agent_flags import agent_id_of, labels_of
from nixbench.cli.closing import exit_code, show_run, summaries
from nixbench.cli.context import corpus_of, sources_of, workshop_settings
from nixbench.cli.output import EXIT_OK, near, show, show_json
from nixbench.cli.run import conduct
from nixbench.errors import InputError
from nixbench.results.identity import AgentConfig
from nixbench.study.local import LocalWorkers
from nixbench.study.plan import Study, check_results_dir, new_plan
from nixbench.study.schedule import Pace
from nixbench.trial.edit import Agent
from nixbench.trial.git import PROMPT_FILE
from nixbench.trial.open_worktree import lay_out_open_worktree
from nixbench.trial.scripted import FolderEditor
from nixbench.trial.workshop import open_workshop


def start(arguments: Namespace) -> int:
    corpus, folder = corpus_of(arguments), arguments.folder
    task = corpus.find(arguments.task)
    if folder.is_relative_to(corpus.path):
        raise InputError(f"{folder}: lies inside the tasks folder; choose one outside {corpus.path}")
    script = lay_out_open_worktree(task, sources_of(arguments), folder).script
    if arguments.json:
        show_json(
            {"task_id": task.id, "workdir": folder, "prompt": folder / PROMPT_FILE, "environment": script}
        )
        return EXIT_OK
    elsewhere = ["--tasks-dir", near(corpus.path)] if arguments.tasks_dir else []
    show(f"Laid out {task.id}. The job is described in {near(folder / PROMPT_FILE)}.")
    show(f"For the evaluator's Nix and <nixpkgs>:  . {shlex.quote(str(script))}")
    show(f"When done:  {shlex.join(['nixbench', 'grade', task.id, near(folder), *elsewhere])}")
    return EXIT_OK


def grade(arguments: Namespace) -> int:
    corpus, folder = corpus_of(arguments), arguments.folder
    task = corpus.find(arguments.task)
    check_results_dir(arguments.results_dir, corpus.path)
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder; `nixbench start {task.id} DIR` lays one out")
    config = AgentConfig(
        harness="manual",
        version=arguments.agent_version,
        model=arguments.model,
        effort=arguments.effort,
        network="unknown",
        isolation=arguments.isolation,
        scripted=arguments.scripted,
    )
    agent = Agent(id=agent_id_of(arguments, config), config=config)
    with open_workshop(workshop_settings(arguments, corpus)) as workshop:
        crew = LocalWorkers(workshop, FolderEditor(agent, folder, leave_out=arguments.results_dir), [task])
        study = Study(new_plan(corpus, crew.digests, agent, labels_of(arguments), 1), arguments.results_dir)
        ending = conduct(study, crew.executor(study), Pace(retries=0), arguments.junit)
    run = next(summaries(study))
    if arguments.json:
        show_json(run.tasks[0])
    else:
        show_run(run)
        for note in run.tasks[0].notes:
            show(f"  {note}")
    return exit_code(study, ending)
