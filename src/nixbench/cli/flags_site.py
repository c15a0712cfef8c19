"""Flags of `site` and `serve`."""

import argparse

from nixbench.cli.flags import Commands, path, text, whole_number
from nixbench.cli.flags_voting import add_arena


def register(commands: Commands) -> None:
    site = commands.add("site", "site:site", "write the results as a static site")
    site.add_argument("out", type=path, metavar="OUT", help="its folder; files of your own in it are kept")
    serve = commands.add("serve", "site:serve", "show the site, and pick up new results")
    serve.add_argument(
        "--port", type=whole_number, default=8000, metavar="N", help="default: 8000; 0 takes a free one"
    )
    serve.add_argument(
        "--host", type=text, default="127.0.0.1", help="default: 127.0.0.1, this machine alone"
    )
    for parser in (site, serve):
        _add_content(parser)
    add_arena(site, serve)


def _add_content(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what is published")
    group.add_argument("--title", type=text, default="nixbench", metavar="TEXT", help="the site's name")
    group.add_argument(
        "--notes", type=path, metavar="FILE", help="Markdown (default: notes.md among the results)"
    )
    privacy = group.add_mutually_exclusive_group()
    privacy.add_argument("--redact", action="store_true", help="totals only, for a private corpus")
    privacy.add_argument(
        "--evaluator-logs",
        action="store_true",
        help="add check.log and the evaluator's notes, which can quote hidden inputs",
    )
