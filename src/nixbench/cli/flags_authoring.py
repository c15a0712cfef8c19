"""Flags of the commands for those who write and keep tasks."""

from nixbench.cli.flags import Commands, add_isolation, add_jobs, add_selection, positive_int, whole_number


def register(commands: Commands) -> None:
    validate = commands.add(
        "validate", "prove:validate", "check each task's reference, starter and other answers"
    )
    validate.add_argument("--solution", choices=("reference", "starter"), help="check only this one")
    validate.add_argument(
        "--real-trees",
        action="store_true",
        help="also check that core answers get the same verdicts on the real sources as on the stand-ins",
    )
    audit = commands.add("audit", "prove:audit", "mutate the references, and list what the evaluators miss")
    audit.add_argument("--sample", type=positive_int, metavar="N", help="try only N mutants of each task")
    audit.add_argument("--seed", type=whole_number, default=0, help="for the sample")
    for parser in (validate, audit):
        parser.add_argument("--no-cache", action="store_true", help="grade again what has been proved before")
        add_selection(parser)
        add_isolation(parser)
        add_jobs(parser, "one for each processor")
