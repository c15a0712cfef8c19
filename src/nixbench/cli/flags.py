"""Flags that several commands share."""

import argparse
import math
import os
from collections.abc import Callable, Mapping
from pathlib import Path

LARGEST = 10**9
CONFIG = "nixbench.toml"


class Commands:
    """Adds commands that all take `--tasks-dir`, `--results-dir` and `--json`."""

    def __init__(
        self, parser: argparse.ArgumentParser, summaries: Mapping[str, str], *, required: bool = False
    ) -> None:
        """`summaries` has those of the commands that are added without one."""
        self._summaries = summaries
        self._choices = parser.add_subparsers(metavar="COMMAND", required=required)

    def add(
        self, name: str, handler: Callable[[argparse.Namespace], int], summary: str = ""
    ) -> argparse.ArgumentParser:
        """`handler` gives the exit code."""
        parser = self._parser(name, summary)
        parser.add_argument("--json", action="store_true", help="print one JSON document")
        parser.set_defaults(handler=handler, command=parser.prog)
        return parser

    def group(self, name: str) -> "Commands":
        return Commands(self._parser(name, ""), {}, required=True)

    def list_only(self, name: str) -> None:
        self._choices.add_parser(name, help=self._summaries[name], add_help=False)

    def _parser(self, name: str, summary: str) -> argparse.ArgumentParser:
        summary = summary or self._summaries[name]
        description = f"{summary[0].upper()}{summary[1:]}."
        parser = self._choices.add_parser(name, help=summary, description=description, allow_abbrev=False)
        add_folders(parser, top=False)
        return parser


def positive_int(text: str) -> int:
    if not (number := whole_number(text)):
        raise argparse.ArgumentTypeError("use a whole number above 0")
    return number


def whole_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of up to 9 digits")
    return int(text)


def positive_number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number <= LARGEST:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
    return number


def text(value: str) -> str:
    """Stored in JSON, so it must be Unicode."""
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise argparse.ArgumentTypeError("it has bytes that are not UTF-8")
    return value


def words(value: str) -> str:
    if not value.strip():
        raise argparse.ArgumentTypeError("it is blank")
    return text(value)


def path(value: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(text(value))))  # noqa: PTH111


def file_to_give(value: str) -> str:
    """`SRC:DEST`. In a file of settings, SRC is relative to that file."""
    return text(value)


def add_folders(parser: argparse.ArgumentParser, *, top: bool) -> None:
    # A command's own default would overwrite what was given before the command.
    unset = argparse.SUPPRESS
    parser.add_argument(
        "--tasks-dir",
        type=path,
        metavar="DIR",
        default=None if top else unset,
        help="default: the shipped corpus",
    )
    parser.add_argument(
        "--results-dir",
        type=path,
        metavar="DIR",
        default="results" if top else unset,
        help="default: ./results",
    )
    parser.add_argument(
        "--config",
        type=path,
        metavar="FILE",
        default=None if top else unset,
        help=f"defaults for flags (default: ./{CONFIG}, if it exists)",
    )
    parser.add_argument(
        "--no-config", action="store_true", default=False if top else unset, help="read no such file"
    )
    parser.add_argument(
        "--system",
        default=None if top else unset,
        help="only tasks for this Nix system (default: this machine's)",
    )


def add_selection(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("task selection")
    group.add_argument(
        "--suite",
        choices=("core", "nixpkgs", "fleet", "all"),
        help="default: all that is set up; fleet runs only if named",
    )
    group.add_argument("--task", action="append", default=[], metavar="ID", help="repeatable")
    group.add_argument("--category", action="append", default=[], metavar="AREA", help="repeatable")
    group.add_argument(
        "--difficulty", action="append", default=[], choices=("easy", "medium", "hard"), help="repeatable"
    )
    add_unpinned(parser)


def add_unpinned(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--allow-unpinned",
        action="store_true",
        help="accept sources or programs whose hash is not the pin's; results say so",
    )


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="take this source or locked input from a folder, a git repository or an archive",
    )


def add_isolation(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--isolation",
        choices=("bubblewrap", "none"),
        default="bubblewrap",
        help="with none, nothing is hidden from the agent, and results say so",
    )


def add_junit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--junit", type=path, metavar="FILE", help="also write the outcomes there, as JUnit XML"
    )
    add_private(parser)


def add_private(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--include-private", action="store_true", help="give out more than totals of a private corpus"
    )


def add_jobs(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--jobs", "-j", type=positive_int, metavar="N", help=f"how many at once (default: {default})"
    )


def add_pace(parser: argparse.ArgumentParser) -> None:
    add_jobs(parser, "1 for an agent")
    parser.add_argument(
        "--retries", type=whole_number, default=2, metavar="N", help="after an error (default: 2)"
    )
    parser.add_argument(
        "--backoff-seconds",
        type=positive_number,
        default=5,
        metavar="S",
        help="the first wait after an outage; each next one is four times as long (default: 5)",
    )
    group = parser.add_argument_group("more than one machine")
    group.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler; off loopback, tls://HOST:PORT")
    for flag, meaning in (
        ("ca-file", "the cluster's authority"),
        ("cert", "this client's"),
        ("key", "its key"),
    ):
        group.add_argument(f"--tls-{flag}", type=path, metavar="FILE", help=meaning)
