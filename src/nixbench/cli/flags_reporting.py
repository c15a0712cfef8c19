"""Flags of the commands that read results."""

from nixbench.cli.flags import Commands, add_selection


def register(commands: Commands) -> None:
    report = commands.add("report", "report:report", "the leaderboard")
    report.add_argument("--format", choices=("table", "json", "markdown", "csv"), default="table")
    report.add_argument("--by", choices=("area", "difficulty", "suite", "fresh"), help="a line for each part")
    compare = commands.add("compare", "report:compare", "two agents, paired by task: A minus B")
    for side in ("a", "b"):
        compare.add_argument(side, metavar=side.upper(), help="the id of an agent, a study or a run")
    for parser in (report, compare):
        parser.add_argument(
            "--board", metavar="DIGEST", default="", help="only the board whose digest starts so"
        )
        parser.add_argument("--redact", action="store_true", help="totals only, for a private corpus")
        add_selection(parser)
