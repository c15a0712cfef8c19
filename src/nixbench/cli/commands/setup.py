"""`setup`."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, say, show, show_json, show_table
from nixbench.errors import HostError
from nixbench.text import count, first_few

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.authoring.validate import TaskReport
    from nixbench.results.records import RigUsed
    from nixbench.sources.lock import LockedInput


def register(commands: flags.Commands) -> None:
    parser = commands.add("setup", setup)
    flags.add_source(parser)
    parser.add_argument(
        "--programs", action="store_true", help="get the rig's programs, and no source unless named"
    )
    parser.add_argument(
        "--no-validate", action="store_true", help="don't end by grading the references on these trees"
    )
    flags.add_unpinned(parser)
    flags.add_isolation(parser)


def setup(arguments: Namespace) -> int:
    """With `--source` or `--programs`, only what is named; so a machine with no way to GitHub can be set up."""
    from nixbench.cli.commands.validate import show_validation
    from nixbench.cli.context import corpus_of
    from nixbench.cli.source_setup import get_inputs, get_source, take_named
    from nixbench.corpus.inputs import task_inputs
    from nixbench.rig.programs.cache import find_programs, is_supported
    from nixbench.sources.inputs import find_input
    from nixbench.sources.pins import find_source, pins
    from nixbench.trial.sources import PROGRAMS

    tasks, everything = corpus_of(arguments).tasks, not (arguments.source or arguments.programs)
    locked = {task.id: task_inputs(task) for task in tasks}
    wanted = [each for inputs in locked.values() for each in inputs]
    # Tasks that bring their own inputs are spared the download of what only other tasks use.
    pinned = [name for name in pins() if not wanted or any(name in task.sources for task in tasks)]
    has_rig = is_supported() and (not wanted or any(task.rig for task in tasks))
    sources, inputs = take_named(arguments.source, wanted, arguments.allow_unpinned)
    failed: list[LockedInput] = []
    if everything:
        inputs, failed = get_inputs(wanted)
        sources = [get_source(pins()[name], None, arguments.allow_unpinned) for name in pinned]
    rig = _get_programs(arguments) if arguments.programs or (everything and has_rig) else None
    if (sources or inputs) and not arguments.json:
        rows = [[s.name, "pinned" if s.pinned else "unpinned", s.nar_hash] for s in sources]
        show_table(["source", "state", "NAR hash"], rows + [[s.name, "locked", s.nar_hash] for s in inputs])
    if rig and not arguments.json:
        show(f"The rig has {rig.status} programs, and runs in {rig.kernel}.")
    got = [source.name for source in sources]
    rest = [name for name in pinned if name not in got and not find_source(name, allow_unpinned=True)]
    rest += dict.fromkeys(each.name for each in wanted if not find_input(each))
    if rest := rest + ([PROGRAMS] if has_rig and not find_programs() else []):
        say(f"Not set up: {', '.join(rest)}. `nixbench setup` downloads what is missing.")
    # A core task's evaluator may never follow its lock file.
    lacking = {each.nar_hash for each in failed}
    stranded = [t.id for t in tasks if t.suite != "core" and lacking & {e.nar_hash for e in locked[t.id]}]
    if stranded:
        raise HostError(
            f"{first_few(stranded)} can't be run without the inputs above; pass --source NAME=PATH"
        )
    reports = [] if arguments.no_validate else _validate_references(arguments)
    ok = all(report.ok for report in reports)
    if arguments.json:
        show_json({"sources": sources, "inputs": inputs, "rig": rig, "ok": ok, "tasks": reports})
    elif reports:
        show()
        show_validation(reports)
    if not ok:
        say(
            "The sources are set up, but the tasks that FAILED can't be trusted on them. Use the pinned trees."
        )
    return EXIT_OK if ok else EXIT_FAILED


def _get_programs(arguments: Namespace) -> "RigUsed | None":
    """Most tasks need none of them, so going without is a failure only when they were asked for."""
    from nixbench.cli.progress import counter
    from nixbench.trial.rig_setup import set_up_rig

    say("Getting the rig's programs")
    try:
        with counter("Programs") as advance:
            return set_up_rig(arguments.isolation, arguments.allow_unpinned, advance)
    except HostError as error:
        if arguments.programs:
            raise
        say(f"Going on without the rig, so its tasks can't be run yet: {error}")
        return None


def _validate_references(arguments: Namespace) -> list["TaskReport"]:
    """A tree that differs where a task looks should show now, before money is spent on an agent."""
    from nixbench.authoring.validate import Validation, validate
    from nixbench.cli.context import corpus_of, sources_of, workshop_settings
    from nixbench.cli.progress import counter
    from nixbench.trial.room import processors
    from nixbench.trial.workshop import open_workshop

    corpus, sources = corpus_of(arguments), sources_of(arguments)
    tasks = [
        task
        for task in corpus.tasks
        if not (sources.missing(task) or sources.unfit(task) or (inputs := sources.inputs(task)).missing)
        and (task.sources or inputs.trees)
        and task.suite != "fleet"
    ]
    if not tasks:
        return []
    say(f"Grading the references of {count(len(tasks), 'task')} on these trees; --no-validate skips this.")
    with open_workshop(workshop_settings(arguments, corpus)) as workshop, counter("References") as progress:
        how = Validation(only="reference", jobs=processors(), on_progress=progress)
        return validate(workshop, corpus, tasks, how)
