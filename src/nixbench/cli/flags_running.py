"""Flags of the commands that set up, run and grade."""

import argparse

from nixbench.cli.flags import (
    Commands,
    add_isolation,
    add_jobs,
    add_selection,
    add_unpinned,
    path,
    positive_int,
    positive_number,
    text,
    whole_number,
)


def register(commands: Commands) -> None:
    demo = commands.add("demo", "demo:demo", "run the core suite with three scripted agents")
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
    add_unpinned(setup)

    add_selection(commands.add("list", "tasks:list_tasks", "list tasks"))

    run = commands.add("run", "run:run", "run an agent on the named tasks")
    run.add_argument("tasks", nargs="+", metavar="TASK")
    run_all = commands.add("run-all", "run:run", "run an agent on every selected task")
    for parser in (run, run_all):
        add_selection(parser)
        _add_agent(parser)
        _add_labels(parser)
        _add_access(parser)
        _add_limits(parser)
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
    _add_budget(resume)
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
    _add_labels(grade)


def _add_agent(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("who runs")
    group.add_argument("--agent", metavar="NAME", help="an adapter; `nixbench agents` lists them")
    group.add_argument("--agent-cmd", type=text, metavar="CMD", help="a shell command, run in the worktree")
    group.add_argument("--solution", choices=("agent", "reference", "starter"), default="agent")
    model = parser.add_argument_group("the model gateway")
    model.add_argument(
        "--gateway", choices=("openai", "anthropic", "gemini"), help="give --agent-cmd this provider's API"
    )
    model.add_argument(
        "--base-url", type=text, metavar="URL", help="a compatible server, in the provider's place"
    )
    model.add_argument("--prices", type=path, metavar="FILE", help="your own prices, as TOML")
    _add_budget(model)


def _add_budget(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--max-cost", type=positive_number, metavar="USD", help="stop the study before it spends more"
    )


def _add_labels(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the agent's identity")
    group.add_argument("--model", type=text)
    group.add_argument("--effort", type=text, help="default, for an adapter: the highest that it offers")
    group.add_argument(
        "--agent-id", type=text, metavar="ID", help="default: from the model, harness and effort"
    )
    group.add_argument("--agent-version", type=text, metavar="VERSION")
    group.add_argument("--scripted", action="store_true", help="mark the agent as having no model behind it")
    for name in ("label", "series", "marker", "kind"):
        group.add_argument(f"--{name}", type=text, metavar="TEXT", help="recorded as given")


def _add_access(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what the agent may use")
    group.add_argument(
        "--env",
        action="append",
        default=[],
        type=text,
        metavar="NAME[=VALUE]",
        help="NAME passes a secret, masked in all that is recorded; NAME=VALUE sets and records a plain setting",
    )
    group.add_argument(
        "--mount", action="append", default=[], type=text, metavar="PATH", help="show this path, read-only"
    )
    group.add_argument(
        "--allow-host", action="append", default=[], metavar="HOST[:PORT]", help="open this host"
    )
    group.add_argument(
        "--network",
        choices=("enabled", "disabled", "unknown"),
        default="disabled",
        help="enabled opens the whole network, and is shown beside the score",
    )
    add_isolation(parser)


def _add_limits(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("limits")
    group.add_argument(
        "--agent-timeout-seconds",
        type=positive_number,
        metavar="S",
        help="default: 300, or 1200 for a nixpkgs task",
    )
    for flag, meaning in (
        ("--max-memory-mib", "of a sandbox (default: 8192)"),
        ("--max-processes", "in a sandbox, threads included (default: 1024)"),
        ("--max-worktree-mib", "default: 256"),
        ("--max-worktree-files", "default: 20000"),
        ("--max-log-mib", "a longer log keeps its head and tail (default: 16)"),
    ):
        group.add_argument(flag, type=positive_int, metavar="N", help=meaning)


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
