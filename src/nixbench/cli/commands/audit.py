"""`audit`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.commands.validate import add_proving
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, show, show_json, show_table
from nixbench.text import count


def register(commands: flags.Commands) -> None:
    parser = commands.add("audit", audit)
    parser.add_argument(
        "--sample", type=flags.positive_int, metavar="N", help="try only N mutants of each task"
    )
    parser.add_argument("--seed", type=flags.whole_number, default=0, help="for the sample")
    add_proving(parser)


def audit(arguments: Namespace) -> int:
    from nixbench.authoring.audit import Audit
    from nixbench.authoring.audit import audit as audit_tasks
    from nixbench.cli.context import corpus_of, runnable_tasks, workshop_settings
    from nixbench.cli.progress import counter
    from nixbench.trial.room import processors
    from nixbench.trial.workshop import open_workshop

    corpus = corpus_of(arguments)
    tasks = runnable_tasks(arguments, corpus)
    with (
        open_workshop(workshop_settings(arguments, corpus)) as workshop,
        counter("Mutants graded") as progress,
    ):
        how = Audit(
            sample=arguments.sample,
            seed=arguments.seed,
            use_cache=not arguments.no_cache,
            jobs=arguments.jobs or processors(),
            on_progress=progress,
        )
        report = audit_tasks(workshop, tasks, how)
    if arguments.json:
        show_json(report)
    else:
        numbers = ("mutants", "killed", "equivalent", "survivors")
        rows = ([task.id, *(getattr(task, name) for name in numbers)] for task in report.tasks)
        show_table(["task", *numbers], rows, right=numbers)
        for mutant in report.survivors:
            show(
                f"{mutant.task_id}: {mutant.id} survives at {mutant.path}:{mutant.line}: {mutant.description}"
            )
        for problem in report.problems:
            show(problem)
        show(
            f"{count(report.mutants, 'mutant')}: {report.killed} killed, {report.equivalent} equivalent, "
            f"{len(report.survivors)} surviving."
        )
    return EXIT_OK if report.ok else EXIT_FAILED
