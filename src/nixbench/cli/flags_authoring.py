"""Flags of the commands for those who write and keep tasks."""

from nixbench.cli.flags import (
    Commands,
    add_isolation,
    add_jobs,
    add_selection,
    positive_int,
    whole_number,
    words,
)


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

    new = commands.group("task", "write tasks").add("new", "corpus:new", "make a task that already validates")
    new.add_argument("id", metavar="ID")
    new.add_argument("--category", type=words, default="packages", metavar="AREA")
    new.add_argument("--difficulty", choices=("easy", "medium", "hard"), default="easy")

    corpus = commands.group("corpus", "the corpus's version, and its tasks' health and states")
    identify = corpus.add("id", "corpus:identify", "print the corpus's version and digest")
    identify.add_argument(
        "--check", action="store_true", help="fail if the digest has changed and the version hasn't"
    )
    identify.add_argument("--set-version", metavar="VERSION", help="record today's tasks as a new version")
    add_selection(corpus.add("health", "corpus:health", "how well each task separates agents"))
    activate = corpus.add("activate", "corpus:activate", "make a calibrated task active")
    activate.add_argument(
        "--review", type=words, metavar="TEXT", help="the saturation review, which is recorded"
    )
    quarantine = corpus.add("quarantine", "corpus:quarantine", "keep a doubtful task out of runs")
    archive = corpus.add("archive", "corpus:archive", "retire a task, with a deprecation record")
    archive.add_argument("--successor", metavar="ID", help="the task that takes its place")
    for parser in (activate, quarantine, archive):
        parser.add_argument("id", metavar="TASK")
    for parser in (quarantine, archive):
        parser.add_argument("--reason", type=words, required=True, metavar="TEXT")
