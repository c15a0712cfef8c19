"""`regrade`."""

from argparse import Namespace
from collections.abc import Sequence

from nixbench.cli import flags
from nixbench.cli.output import say, show, show_table
from nixbench.errors import InputError
from nixbench.text import count, first_few

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.study.stale import LeftStale


def register(commands: flags.Commands) -> None:
    parser = commands.add("regrade", regrade)
    parser.add_argument("id", nargs="?", metavar="ID", help="of a study or a run")
    parser.add_argument(
        "--all", action="store_true", help="every stale result in the folder, in place of an ID"
    )
    parser.add_argument(
        "--task", action="append", default=[], metavar="ID", help="only this task; repeatable"
    )
    flags.add_jobs(parser, "one for each processor")
    flags.add_unpinned(parser)
    flags.add_isolation(parser)
    flags.add_junit(parser)


def regrade(arguments: Namespace) -> int:
    from nixbench.cli.context import results_of
    from nixbench.cli.studies import close, study_settings
    from nixbench.study.regrade import changed_verdicts, named_regrades, run_regrade
    from nixbench.study.stale import Stale, find_stale

    settings = study_settings(arguments)
    if arguments.id and arguments.all:
        raise InputError(f"--all takes the place of an ID; leave out {arguments.id}, or --all")
    if arguments.id:
        stale = Stale(named_regrades(arguments.id, arguments.task, arguments.tasks_dir, settings))
    elif not arguments.all:
        raise InputError("say what to grade again: a study's or a run's ID, or --all")
    elif not (runs := results_of(arguments).runs):
        raise InputError(f"{arguments.results_dir}: has no runs; check --results-dir")
    else:
        stale = find_stale(runs, arguments.tasks_dir, settings.sources, arguments.task or None)
    _say_left(stale.left)
    endings = [run_regrade(each, settings, arguments.isolation) for each in stale.regrades]
    changed = [change for ending in endings for change in changed_verdicts(ending.study)]
    code = close(endings, arguments, changed=changed, left_stale=stale.left)
    if not arguments.json:
        graded = sum(len(run.tasks) for each in stale.regrades for run in each.runs)
        show(f"\n{count(len(changed), 'verdict')} changed, of {count(graded, 'trial')} graded again.")
    if changed and not arguments.json:
        rows = (
            [c.task_id, f"{c.before} {c.score_before:g}", f"{c.after} {c.score_after:g}", c.run_id]
            for c in changed
        )
        show_table(["task", "was", "is", "run"], rows)
    return code


def _say_left(left: Sequence["LeftStale"]) -> None:
    for reason in dict.fromkeys(trial.reason for trial in left):
        names = [trial.task_id for trial in left if trial.reason == reason]
        say(f"Left {count(len(names), 'trial')} of {first_few(sorted(set(names)))} stale: {reason}.")
