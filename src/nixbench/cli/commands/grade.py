"""`grade`, for agents that work in an editor or a browser."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.agent_flags import add_identity, agent_options
from nixbench.cli.output import show, show_json


def register(commands: flags.Commands) -> None:
    parser = commands.add("grade", grade)
    parser.add_argument("task", metavar="TASK")
    parser.add_argument("folder", type=flags.path, metavar="DIR")
    flags.add_unpinned(parser)
    flags.add_isolation(parser)
    add_identity(parser)
    flags.add_junit(parser)
    parser.set_defaults(retries=0)


def grade(arguments: Namespace) -> int:
    from nixbench.cli.context import corpus_of
    from nixbench.cli.studies import exit_code, show_run, study_settings, write_junit
    from nixbench.study.agent_options import manual_agent
    from nixbench.study.plan import Labels
    from nixbench.study.selection import host_system
    from nixbench.study.start import StudyRequest, start_study

    corpus, options = corpus_of(arguments), agent_options(arguments)
    request = StudyRequest(
        corpus=corpus,
        tasks=[corpus.find(arguments.task)],
        agent=manual_agent(options),
        labels=Labels.of(options, arguments.system or host_system()),
        folder=arguments.folder,
    )
    (ending,) = start_study(request, study_settings(arguments))
    (run,) = ending.study.summaries()
    write_junit([run], arguments)
    if arguments.json:
        show_json(run.tasks[0])
    else:
        show_run(run)
        for note in run.tasks[0].notes:
            show(f"  {note}")
    return exit_code(ending)
