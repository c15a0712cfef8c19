"""`run`, and all that `run-all` has in common with it."""

from argparse import ArgumentParser, Namespace, _ArgumentGroup

from nixbench.cli import flags
from nixbench.cli.agent_flags import add_agent, agent_options
from nixbench.cli.output import (
    EXIT_OK,
    say,
    show,
    show_json,
)
from nixbench.text import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.study.start import Work


def register(commands: flags.Commands) -> None:
    parser = commands.add("run", run)
    parser.add_argument("tasks", nargs="+", metavar="TASK")
    add_flags(parser)


def add_flags(parser: ArgumentParser) -> None:
    flags.add_selection(parser)
    parser.add_argument(
        "--solution",
        choices=("agent", "reference", "starter"),
        default="agent",
        help="grade this, and run no agent",
    )
    add_agent(parser)
    add_study(parser).add_argument(
        "--missing",
        action="store_true",
        help="run only what the results lack for --trials of each task; stale trials are graded again instead",
    )
    flags.add_pace(parser)
    flags.add_junit(parser)


def add_study(parser: ArgumentParser) -> _ArgumentGroup:
    study = parser.add_argument_group("the study")
    study.add_argument(
        "--trials", type=flags.positive_int, default=1, metavar="N", help="runs over the tasks"
    )
    study.add_argument("--keep-workdir", action="store_true", help="keep each graded tree beside its result")
    study.add_argument("--dry-run", action="store_true", help="say what would run, and stop")
    return study


def run(arguments: Namespace) -> int:
    from nixbench.cli.context import corpus_of, runnable_tasks
    from nixbench.cli.studies import close, study_settings
    from nixbench.study.agent_options import make_agent
    from nixbench.study.plan import Labels
    from nixbench.study.selection import host_system
    from nixbench.study.start import StudyRequest, preview_study, start_study

    corpus, options, settings = corpus_of(arguments), agent_options(arguments), study_settings(arguments)
    request = StudyRequest(
        corpus=corpus,
        tasks=runnable_tasks(arguments, corpus),
        agent=make_agent(options),
        labels=Labels.of(options, arguments.system or host_system()),
        trials=arguments.trials,
        missing=arguments.missing,
        keep_workdir=arguments.keep_workdir,
    )
    if arguments.dry_run:
        return _describe(preview_study(request, settings), as_json=arguments.json)
    if not (endings := start_study(request, settings)):
        say(f"Nothing is missing: {request.agent.id} has {count(request.trials, 'trial')} of each task.")
    return close(endings, arguments)


def _describe(work: "Work", *, as_json: bool) -> int:
    from collections import Counter

    from nixbench.cli.studies import headline

    agent, runs = work.plan.agent, [run.tasks for run in work.plan.runs]
    trials, stale = Counter(work.to_run), work.to_regrade
    if as_json:
        study = {"agent": agent, "tasks": list(trials), "trials": len(runs)}
        show_json({**study, "max_cost_usd": agent.max_cost_usd, "runs": runs, "regrade": stale})
        return EXIT_OK
    if stale:
        show(f"Would grade {count(len(stale), 'stale trial')} again, calling no agent.")
    show(f"Would run {headline(agent, runs)}:" if trials else "Would run no agent.")
    for task_id, times in trials.items():
        show(f"  {task_id}" + f" ({count(times, 'trial')})" * (times < len(runs)))
    if agent.max_cost_usd:
        show(f"It would stop before spending ${agent.max_cost_usd:g}.")
    return EXIT_OK
