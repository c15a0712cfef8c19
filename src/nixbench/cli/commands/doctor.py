"""`doctor`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, show, show_json


def register(commands: flags.Commands) -> None:
    commands.add("doctor", doctor)


def doctor(arguments: Namespace) -> int:
    from nixbench.cli.context import tasks_dir_of
    from nixbench.trial.checkup import check_machine

    findings = check_machine(tasks_dir_of(arguments))
    ok = all(finding.status != "FAILED" for finding in findings)
    if arguments.json:
        show_json({"ok": ok, "checks": findings})
    else:
        for finding in findings:
            show(f"{finding.status:8}{finding.name:16}" + finding.detail.replace("\n", "\n" + " " * 24))
    return EXIT_OK if ok else EXIT_FAILED
