"""`validate`, and the flags that `audit` has in common with it."""

from argparse import ArgumentParser, Namespace

from nixbench.cli import flags
from nixbench.cli.output import (
    EXIT_FAILED,
    EXIT_OK,
    show,
    show_json,
    show_table,
)
from nixbench.text import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.authoring.validate import TaskReport


def register(commands: flags.Commands) -> None:
    parser = commands.add("validate", validate)
    parser.add_argument("--solution", choices=("reference", "starter"), help="check only this one")
    parser.add_argument(
        "--real-trees",
        action="store_true",
        help="also check that core answers get the same verdicts on the real sources as on the stand-ins",
    )
    add_proving(parser)


def add_proving(parser: ArgumentParser) -> None:
    parser.add_argument("--no-cache", action="store_true", help="grade again what has been proved before")
    flags.add_selection(parser)
    flags.add_isolation(parser)
    flags.add_jobs(parser, "one for each processor")


def validate(arguments: Namespace) -> int:
    from dataclasses import replace

    from nixbench.authoring.validate import Validation
    from nixbench.authoring.validate import validate as validate_tasks
    from nixbench.cli.context import corpus_of, runnable_tasks, workshop_settings
    from nixbench.cli.progress import counter
    from nixbench.trial.room import processors
    from nixbench.trial.workshop import open_workshop

    corpus = corpus_of(arguments)
    tasks, settings = runnable_tasks(arguments, corpus), workshop_settings(arguments, corpus)
    how = Validation(
        only=arguments.solution, use_cache=not arguments.no_cache, jobs=arguments.jobs or processors()
    )
    with open_workshop(settings) as workshop, counter("Answers checked") as progress:
        reports = validate_tasks(workshop, corpus, tasks, replace(how, on_progress=progress))
    if arguments.real_trees:
        from nixbench.authoring.parity import check_parity

        with (
            open_workshop(replace(settings, real_trees=True)) as workshop,
            counter("On real trees") as progress,
        ):
            reports = check_parity(workshop, tasks, reports, replace(how, on_progress=progress))
    ok = all(report.ok for report in reports)
    if arguments.json:
        show_json({"ok": ok, "tasks": reports})
    else:
        show_validation(reports)
    return EXIT_OK if ok else EXIT_FAILED


def show_validation(reports: list["TaskReport"]) -> None:
    import textwrap

    rows = (
        [
            report.id,
            "ok" if report.ok else "FAILED",
            f"{sum(answer.ok for answer in report.answers)}/{len(report.answers)}",
            f"{max(answer.seconds for answer in report.answers):.2f}",
        ]
        for report in reports
    )
    show_table(["task", "verdict", "answers", "slowest s"], rows, right=("answers", "slowest s"))
    for report in reports:
        for line in (*report.problems, *(f"gap: {gap}" for gap in report.gaps)):
            show(f"{report.id}: {line}")
        for answer in report.answers:
            if answer.log:
                show(f"\n{report.id}, {answer.name}:\n{textwrap.indent(answer.log.strip(), '    ')}\n")
    answers = [answer for report in reports for answer in report.answers]
    remembered = sum(answer.cached for answer in answers)
    show(
        f"{sum(report.ok for report in reports)} of {count(len(reports), 'task')} hold, on "
        f"{count(len(answers), 'answer')}{f' ({remembered} proved before)' if remembered else ''}."
    )
    if compared := sum(report.compared_on_real_trees for report in reports):
        show(f"{count(compared, 'verdict')} on single criteria were compared with the real trees'.")
