"""`task new`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, near, say, show, show_either, show_json
from nixbench.errors import HostError, InputError
from nixbench.text import first_few

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.corpus.corpus import Corpus
    from nixbench.corpus.task import Task


def register(commands: flags.Commands) -> None:
    parser = commands.group("task").add(
        "new", new, "make a task that already validates, or one from a real fix"
    )
    parser.add_argument("id", metavar="ID")
    parser.add_argument(
        "--category", type=flags.words, metavar="AREA", help="default: packages, or debugging for a fix"
    )
    parser.add_argument(
        "--difficulty", choices=("easy", "medium", "hard"), help="default: easy, or medium for a fix"
    )
    fix = parser.add_argument_group("from a real fix")
    fix.add_argument(
        "--from-repo",
        type=flags.path,
        metavar="PATH",
        help="a git repository, or the folder in it that has the flake",
    )
    fix.add_argument("--broken", type=flags.words, metavar="REV", help="the commit that the agent gets")
    fix.add_argument("--fixed", type=flags.words, metavar="REV", help="the commit that becomes the reference")
    fix.add_argument(
        "--output",
        action="append",
        default=[],
        type=flags.words,
        metavar="ATTR",
        help="judge only this output; repeatable",
    )
    fix.add_argument(
        "--leave-out",
        action="append",
        default=[],
        metavar="GLOB",
        help="drop these files, from the history too; repeatable",
    )
    fix.add_argument(
        "--without-input",
        action="append",
        default=[],
        type=flags.words,
        metavar="NAME",
        help="do without this locked input; repeatable",
    )
    fix.add_argument("--allow-secrets", action="store_true", help="copy files even if they look like secrets")
    fix.add_argument(
        "--no-history", action="store_true", help="give the agent the broken commit's files alone"
    )
    flags.add_source(parser)
    flags.add_unpinned(parser)
    flags.add_isolation(parser)


def new(arguments: Namespace) -> int:
    from nixbench.authoring.lifecycle import own_corpus
    from nixbench.authoring.scaffold import new_task
    from nixbench.cli.context import corpus_of

    named = [arguments.from_repo, arguments.broken, arguments.fixed]
    if not all(named) and any([*named, arguments.output, arguments.leave_out]):
        raise InputError("a task from a fix needs all of --from-repo PATH, --broken REV and --fixed REV")
    if arguments.tasks_dir:
        arguments.tasks_dir.mkdir(parents=True, exist_ok=True)
    corpus = own_corpus(corpus_of(arguments))
    if arguments.from_repo:
        return _from_fix(arguments, corpus)
    folder = new_task(corpus, arguments.id, arguments.category or "packages", arguments.difficulty or "easy")
    said = f"Made {near(folder)}. It validates as it is."
    show_either(arguments.json, {"id": arguments.id, "path": folder}, said)
    return EXIT_OK


def _from_fix(arguments: Namespace, corpus: "Corpus") -> int:
    from nixbench.authoring.real_fix.making import FixRequest, task_from_fix
    from nixbench.authoring.validate import Validation, validate
    from nixbench.cli.context import corpus_of, workshop_settings
    from nixbench.trial.workshop import open_workshop

    request = FixRequest(
        task_id=arguments.id,
        category=arguments.category or "debugging",
        difficulty=arguments.difficulty or "medium",
        repository=arguments.from_repo,
        broken=arguments.broken,
        fixed=arguments.fixed,
        outputs=arguments.output,
        without_inputs=arguments.without_input,
        leave_out=arguments.leave_out,
        allow_secrets=arguments.allow_secrets,
        history=not arguments.no_history,
    )
    place = workshop_settings(arguments, corpus)
    made = task_from_fix(corpus, request, place, lambda task: _provide(arguments, task), say)
    problems = [made.obstacle] if made.obstacle else []
    if not problems:
        say("Validating")
        corpus = corpus_of(arguments)
        with open_workshop(place) as workshop:
            problems = validate(workshop, corpus, [corpus.find(arguments.id)], Validation())[0].problems
    if arguments.json:
        outcome = {"ok": not problems, "problems": problems, "left_to_write": made.left_to_write}
        show_json({"id": arguments.id, "path": made.path, **outcome, "secrets": made.secrets})
    else:
        verdict = f"It doesn't validate yet: {'; '.join(problems)}." if problems else "It validates."
        show(f"Made {near(made.path)}. {verdict}\n\nLeft to write:")
        show("".join(f"- {step}\n" for step in made.left_to_write))
        show("The task is private, so `site` and exports give only totals of this corpus.")
    return EXIT_FAILED if problems else EXIT_OK


def _provide(arguments: Namespace, task: "Task") -> None:
    from nixbench.cli.source_setup import get_inputs, get_source, take_named
    from nixbench.corpus.inputs import task_inputs
    from nixbench.sources.pins import find_pin, find_source

    inputs = task_inputs(task)
    take_named(arguments.source, inputs, arguments.allow_unpinned)
    if failed := get_inputs(inputs)[1]:
        raise HostError(
            f"no task was made, since its flake locks {first_few([each.name for each in failed])}, which can't be had; "
            "pass --source NAME=PATH for each, as for `nixbench setup`, "
            "or --without-input NAME if the fault doesn't involve it"
        )
    for name in task.sources:
        if not find_source(name, allow_unpinned=arguments.allow_unpinned):
            get_source(find_pin(name), None, arguments.allow_unpinned)
