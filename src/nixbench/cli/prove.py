"""`validate` and `audit`."""

import textwrap
from argparse import Namespace
from dataclasses import replace

from nixbench.authoring.validate import TaskReport, Validation
from nixbench.authoring.validate import validate as validate_tasks
from nixbench.cli.context import corpus_of, runnable_tasks, workshop_settings
from nixbench.cli.flags import processors
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, show, show_json, show_table
from nixbench.cli.progress import counter
from nixbench.text import count
from nixbench.trial.workshop import open_workshop


def validate(arguments: Namespace) -> int:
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


def show_validation(reports: list[TaskReport]) -> None:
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


def audit(arguments: Namespace) -> int:
    from nixbench.authoring.audit import Audit
    from nixbench.authoring.audit import audit as audit_tasks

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
