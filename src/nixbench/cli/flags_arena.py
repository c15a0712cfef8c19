"""Flags of `showcase` and `arena`."""

import argparse

from nixbench.cli.flags import Commands, path, text
from nixbench.cli.flags_agent import add_agent

DEFAULT_VOTES = "votes.sqlite"


def register(commands: Commands) -> None:
    _showcase(commands.group("showcase", "keep the registry of one-shot artifacts"))
    _arena(commands.group("arena", "rate agents from blind votes"))


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=path, metavar="DIR", default="showcase", help="default: ./showcase")


def add_credit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--vendor", type=text, help="who makes the model; for a new agent")
    parser.add_argument("--contributor", type=text, metavar="NAME", help="your GitHub name")
    parser.add_argument("--variant", type=text, metavar="NAME", help="tells this run from the agent's others")
    parser.add_argument("--showcase-only", action="store_true", help="show it, but keep it out of battles")


def _showcase(commands: Commands) -> None:
    validate = commands.add("validate", "showcase:validate", "check every rule of the data format")
    table = commands.add("table", "showcase:table", "rewrite the registry table in both READMEs")
    table.add_argument("--check", action="store_true", help="write nothing, and fail if a table is stale")
    missing = commands.add("missing", "showcase:missing", "list the cases that each agent has yet to run")
    add = commands.add("add", "showcase:add", "file an artifact that was made elsewhere")
    add.add_argument("case", type=text, metavar="CASE")
    add.add_argument("artifact", type=path, nargs="?", metavar="ARTIFACT", help="a file, or a React folder")
    add.add_argument("--agent-id", type=text, metavar="ID", help="default: from model, harness and effort")
    for flag in ("--model", "--harness", "--effort"):
        add.add_argument(flag, type=text)
    add.add_argument(
        "--note-zh", type=text, required=True, metavar="TEXT", help="how it was made, in Chinese"
    )
    add.add_argument("--note-en", type=text, required=True, metavar="TEXT", help="the same in English")
    add.add_argument("--label", type=text, help="the model's name as shown; for a new agent")
    add_credit(add)
    run = commands.add("run", "one_shot:run", "have an agent make an artifact in the sandbox, in one attempt")
    run.add_argument("case", type=text, metavar="CASE")
    run.add_argument("--language", choices=("en", "zh"), default="en", help="of the prompt (default: en)")
    run.set_defaults(solution="agent")
    add_credit(run)
    add_agent(run)
    for parser in (validate, table, missing, add, run):
        add_data(parser)


def _arena(commands: Commands) -> None:
    rank = commands.add("rank", "arena:rank", "rate agents from a vote file or database")
    rank.add_argument("file", type=path, metavar="FILE", help="CSV, JSON Lines or the server's database")
    rank.add_argument("--case", type=text, metavar="ID", help="only this case's votes")
    rank.add_argument(
        "--board", choices=("showcase", "quality"), default="showcase", help="quality is the diff battles"
    )
    rank.add_argument(
        "--voter-column",
        type=text,
        metavar="NAME",
        help="bound each voter's effect (default: voter, if present)",
    )
    export = commands.add("export", "arena:export", "write every vote as CSV")
    export.add_argument("--output", "-o", type=path, metavar="FILE", help="default: standard output")
    voters = commands.add("voters", "arena:voters", "list voters, the farthest from the ratings first")
    exclude = commands.add("exclude", "arena:exclude", "leave a voter out of the ratings")
    include = commands.add("include", "arena:include", "count an excluded voter again")
    for parser in (exclude, include):
        parser.add_argument("voter", type=text, metavar="VOTER", help="as `arena voters` shows it")
    for parser in (export, voters, exclude, include):
        parser.add_argument(
            "--votes", type=path, metavar="FILE", default=DEFAULT_VOTES, help=f"default: ./{DEFAULT_VOTES}"
        )
