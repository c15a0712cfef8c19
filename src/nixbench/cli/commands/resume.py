"""`resume`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.agent_flags import add_budget


def register(commands: flags.Commands) -> None:
    parser = commands.add("resume", resume)
    parser.add_argument("id", metavar="ID")
    add_budget(parser)
    flags.add_pace(parser)
    flags.add_junit(parser)


def resume(arguments: Namespace) -> int:
    from nixbench.cli.studies import close, close_sweep, study_settings
    from nixbench.study.resume import resume_study

    ending = resume_study(arguments.id, arguments.tasks_dir, arguments.max_cost, study_settings(arguments))
    if ending.study.is_sweep:
        boards = [{name: task.digest for name, task in plan.tasks.items()} for plan in ending.study.plans]
        return close_sweep([ending], boards, arguments)
    return close([ending], arguments)
