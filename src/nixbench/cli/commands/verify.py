"""`verify`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, show, show_json
from nixbench.errors import InputError
from nixbench.text import count


def register(commands: flags.Commands) -> None:
    parser = commands.add("verify", verify)
    parser.add_argument("folder", nargs="?", type=flags.path, metavar="DIR", help="default: --results-dir")
    parser.add_argument(
        "--only-new", action="store_true", help="pass over the studies that were verified here before"
    )
    parser.add_argument(
        "--accept-matches", action="store_true", help="a diff that equals a shipped answer is no problem"
    )
    flags.add_jobs(parser, "one for each processor")


def verify(arguments: Namespace) -> int:
    from nixbench.cli.context import corpus_of, sources_of
    from nixbench.cli.progress import counter
    from nixbench.trial.room import processors
    from nixbench.verify.verification import VerifySettings, verify_results

    folder, corpus = arguments.folder or arguments.results_dir, corpus_of(arguments)
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder; name a folder of results")
    with counter("Trials graded again") as progress:
        settings = VerifySettings(
            sources=sources_of(arguments),
            jobs=arguments.jobs or processors(),
            only_new=arguments.only_new,
            accept_matches=arguments.accept_matches,
            on_progress=progress,
        )
        found = verify_results(folder, corpus, settings)
    if arguments.json:
        show_json(found)
    else:
        for title, lines in (
            ("Problems", found.problems),
            ("Remarks", found.remarks),
            ("No check of a folder can prove", found.unproven),
        ):
            if lines:
                show(f"{title}:\n" + "".join(f"- {line}\n" for line in lines))
        done = f"{count(found.trials, 'trial')} graded again, and {count(len(found.verified_runs), 'run')} verified"
        show(f"{done}: {count(len(found.problems), 'problem') if found.problems else 'no problems'}.")
    return EXIT_OK if found.ok else EXIT_FAILED
