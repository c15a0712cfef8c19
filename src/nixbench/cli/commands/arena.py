"""`arena rank`, `export`, `voters`, `exclude` and `include`."""

import itertools
import sys
from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.arena_flags import add_votes
from nixbench.cli.output import EXIT_OK, near, say, show, show_json, show_table
from nixbench.text import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.arena.votes.ratings import Leaderboard


def register(parent: flags.Commands) -> None:
    commands = parent.group("arena")
    rank = commands.add("rank", _rank, "rate agents from a vote file or database")
    rank.add_argument(
        "file", type=flags.path, metavar="FILE", help="CSV, JSON Lines or the server's database"
    )
    rank.add_argument("--case", type=flags.text, metavar="ID", help="only this case's votes")
    rank.add_argument(
        "--board", choices=("showcase", "quality"), default="showcase", help="quality is the diff battles"
    )
    rank.add_argument(
        "--voter-column",
        type=flags.text,
        metavar="NAME",
        help="bound each voter's effect (default: voter, if present)",
    )
    rank.add_argument(
        "--encoding",
        type=flags.text,
        metavar="NAME",
        help="of a file with no BOM (default: utf-8, windows-1252 or gbk, as its text tells)",
    )
    export = commands.add("export", _export, "write every vote as CSV")
    export.add_argument("--output", "-o", type=flags.path, metavar="FILE", help="default: standard output")
    voters = commands.add("voters", _voters, "list voters, the farthest from the ratings first")
    exclude = commands.add("exclude", _exclude, "leave a voter out of the ratings")
    include = commands.add("include", _include, "count an excluded voter again")
    for parser in (exclude, include):
        parser.add_argument("voter", type=flags.text, metavar="VOTER", help="as `arena voters` shows it")
    for parser in (export, voters, exclude, include):
        add_votes(parser)


def _rank(arguments: Namespace) -> int:
    from nixbench.arena.votes.vote_files import VoteFileOptions, rate_file

    options = VoteFileOptions(
        board=arguments.board,
        case=arguments.case,
        voter_column=arguments.voter_column,
        encoding=arguments.encoding,
    )
    board = rate_file(arguments.file, options, say)
    if not (board.votes or board.both_bad or board.seen):
        say(f"{near(arguments.file)}: no votes to rate; if you expected some, check --board and --case")
    if arguments.json:
        show_json(board)
    else:
        _show_board(board)
    return EXIT_OK


def _show_board(board: "Leaderboard") -> None:
    from nixbench.arena.votes.ratings import VOTER_CAP

    header = ("Rank", "Agent", "Rating", "95% interval", "Wins", "Losses", "Ties", "Both bad")
    for group, members in itertools.groupby(board.ratings, lambda row: row.group):
        if board.ratings[-1].group > 1:
            show(f"Group {group}, which never met the others and can't be compared with them")
        rows = [
            (
                r.rank,
                r.agent,
                f"{r.rating:.0f}",
                "{:.0f} to {:.0f}".format(*r.ci95),
                r.wins,
                r.losses,
                r.ties,
                r.both_bad,
            )
            for r in members
        ]
        show_table(header, rows, right=set(header) - {"Agent"})
        show()
    if board.unrated:
        show(f"Unrated, with only Neither votes: {', '.join(row.agent for row in board.unrated)}")
    show(f"{count(board.votes, 'vote')} rated; {board.both_bad:,} both bad.")
    if board.capped:
        show(
            f"{count(board.capped, 'vote')} left out: one voter counts {VOTER_CAP} times at most for an agent, "
            "and one address brings only so many new voters."
        )
    if board.seen:
        show(f"{count(board.seen, 'vote')} left out: the voter had been shown one of the works by name.")


def _export(arguments: Namespace) -> int:
    from nixbench.arena.votes.export import save_csv, write_csv
    from nixbench.arena.votes.store import VoteStore

    with VoteStore(arguments.votes, create=False) as store:
        if arguments.output:
            written = save_csv(store.ballots(), arguments.output)
            if arguments.json:
                show_json({"path": arguments.output, "votes": written})
            else:
                show(f"Wrote {count(written, 'vote')} to {near(arguments.output)}.")
        elif arguments.json:
            show_json({"votes": list(store.ballots())})
        else:
            write_csv(store.ballots(), sys.stdout)
    return EXIT_OK


def _voters(arguments: Namespace) -> int:
    from nixbench.arena.votes.store import VoteStore
    from nixbench.arena.votes.voters import voters as describe_voters

    with VoteStore(arguments.votes, create=False) as store:
        found = describe_voters(store)
    if arguments.json:
        show_json({"voters": found})
        return EXIT_OK
    marks = ["excluded" if voter.excluded else "outlier" if voter.outlier else "" for voter in found]
    rows = [
        (v.voter, v.votes, v.capped, v.agent or "", f"{v.lean:+.1f}", mark)
        for v, mark in zip(found, marks, strict=True)
    ]
    show_table(("Voter", "Votes", "Capped", "Agent", "Lean", ""), rows, right=("Votes", "Capped", "Lean"))
    return EXIT_OK


def _exclude(arguments: Namespace) -> int:
    return _set_excluded(arguments, excluded=True)


def _include(arguments: Namespace) -> int:
    return _set_excluded(arguments, excluded=False)


def _set_excluded(arguments: Namespace, *, excluded: bool) -> int:
    from nixbench.arena.votes.store import VoteStore

    with VoteStore(arguments.votes, create=False) as store:
        votes = store.set_excluded(arguments.voter, excluded)
    if arguments.json:
        show_json({"voter": arguments.voter, "excluded": excluded, "votes": votes})
    else:
        show(f"{'Excluded' if excluded else 'Included'} {arguments.voter}, with {count(votes, 'vote')}.")
    return EXIT_OK
