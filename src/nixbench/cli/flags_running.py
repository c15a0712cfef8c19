"""Flags of the commands that set up, run and grade."""

import argparse

from nixbench.cli.flags import (
    Commands,
    add_isolation,
    add_jobs,
    add_junit,
    add_selection,
    add_unpinned,
    path,
    positive_int,
    positive_number,
    whole_number,
)
from nixbench.cli.flags_agent import add_agent, add_budget, add_labels


def register(commands: Commands) -> None:
    demo = commands.add(
        "demo", "demo:demo", "run the core suite with three scripted agents, and build the site"
    )
    demo.add_argument(
        "--site", type=path, metavar="DIR", help="where to build it (default: site, beside the results)"
    )
    add_selection(demo)
    add_isolation(demo)
    add_jobs(demo, "one for each processor")

    commands.add("doctor", "doctor:doctor", "check Nix, the sandbox, sources and agents, and name each fix")

    commands.add("agents", "doctor:agents", "list the agent adapters, and which are installed")

    setup = commands.add("setup", "setup:setup", "get and verify the pinned sources")
    setup.add_argument(
        "--source",
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="take this source from a folder or archive",
    )
    setup.add_argument(
        "--no-validate", action="store_true", help="don't end by grading the references on these trees"
    )
    add_unpinned(setup)
    add_isolation(setup)

    add_selection(commands.add("list", "tasks:list_tasks", "list tasks"))

    run = commands.add("run", "run:run", "run an agent on the named tasks")
    run.add_argument("tasks", nargs="+", metavar="TASK")
    run_all = commands.add("run-all", "run:run", "run an agent on every selected task")
    for parser in (run, run_all):
        add_selection(parser)
        parser.add_argument(
            "--solution",
            choices=("agent", "reference", "starter"),
            default="agent",
            help="grade this, and run no agent",
        )
        add_agent(parser)
        study = parser.add_argument_group("the study")
        study.add_argument("--trials", type=positive_int, default=1, metavar="N", help="runs over the tasks")
        study.add_argument(
            "--keep-workdir", action="store_true", help="keep each graded tree beside its result"
        )
        study.add_argument("--dry-run", action="store_true", help="say what would run, and stop")
        _add_pace(parser)
        _add_cluster(parser)

    resume = commands.add("resume", "again:resume", "finish a study or run: run what is missing or in error")
    regrade = commands.add("regrade", "again:regrade", "grade a study's or run's trees again, as a new one")
    for parser in (resume, regrade):
        parser.add_argument("id", metavar="ID")
    _add_pace(resume)
    add_jobs(regrade, "one for each processor")
    add_budget(resume)
    _add_cluster(resume)
    regrade.add_argument(
        "--task", action="append", default=[], metavar="ID", help="only this task; repeatable"
    )
    add_unpinned(regrade)
    add_isolation(regrade)

    start = commands.add(
        "start", "manual:start", "lay out a task's worktree, for an agent in an editor or browser"
    )
    grade = commands.add("grade", "manual:grade", "grade a worktree that `start` laid out")
    for parser in (start, grade):
        parser.add_argument("task", metavar="TASK")
        parser.add_argument("folder", type=path, metavar="DIR")
        add_unpinned(parser)
    add_isolation(grade)
    add_labels(grade)
    for parser in (run, run_all, resume, regrade, grade):
        add_junit(parser)


def _add_pace(parser: argparse.ArgumentParser) -> None:
    add_jobs(parser, "1 for an agent")
    parser.add_argument(
        "--retries", type=whole_number, default=2, metavar="N", help="after an error (default: 2)"
    )
    parser.add_argument(
        "--backoff-seconds",
        type=positive_number,
        default=5,
        metavar="S",
        help="the first wait after an outage; each next one is four times as long (default: 5)",
    )


def _add_cluster(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("more than one machine")
    group.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler; off loopback, tls://HOST:PORT")
    for flag, meaning in (
        ("ca-file", "the cluster's authority"),
        ("cert", "this client's"),
        ("key", "its key"),
    ):
        group.add_argument(f"--tls-{flag}", type=path, metavar="FILE", help=meaning)
