"""`corpus id`, `health`, `activate`, `quarantine` and `archive`."""

from argparse import ArgumentParser, Namespace

from nixbench.cli import flags
from nixbench.cli.output import (
    EXIT_FAILED,
    EXIT_OK,
    near,
    say,
    show,
    show_either,
    show_json,
    show_table,
)
from nixbench.text import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.report.health import TaskHealth


def register(commands: flags.Commands) -> None:
    group = commands.group("corpus")
    parser = group.add("id", identify, "print the corpus's version and digest")
    parser.add_argument(
        "--check",
        action="store_true",
        help="fail if the digest has changed and the version hasn't, or an earlier version's was rewritten",
    )
    parser.add_argument("--set-version", metavar="VERSION", help="record today's tasks as a new version")

    flags.add_selection(group.add("health", health, "how well each task separates agents"))

    parser = group.add("activate", activate, "make a calibrated task active")
    parser.add_argument("id", metavar="TASK")
    parser.add_argument(
        "--review", type=flags.words, metavar="TEXT", help="the saturation review, which is recorded"
    )

    _add_retiring(group.add("quarantine", quarantine, "keep a doubtful task out of runs"))

    _add_retiring(parser := group.add("archive", archive, "retire a task, with a deprecation record"))
    parser.add_argument("--successor", metavar="ID", help="the task that takes its place")


def _add_retiring(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="TASK")
    parser.add_argument("--reason", type=flags.words, required=True, metavar="TEXT")


def identify(arguments: Namespace) -> int:
    from collections import Counter

    from nixbench.authoring import lifecycle, releases
    from nixbench.cli.context import corpus_of, sources_of

    if arguments.set_version:
        releases.set_version(lifecycle.own_corpus(corpus_of(arguments)), arguments.set_version)
    corpus, sources = corpus_of(arguments), sources_of(arguments)
    digest = releases.pinned_digest(corpus)
    problems = releases.release_problems(corpus, digest)
    states = Counter(corpus.state(task, sources.digest(task)) for task in corpus.tasks)
    document = {"id": corpus.id, "version": corpus.version, "digest": digest, "states": states}
    said = ", ".join(f"{number} {state}" for state, number in states.items())
    show_either(
        arguments.json,
        {**document, "ok": not problems, "problems": problems},
        f"{corpus.id} {corpus.version}\n{digest}\n{count(len(corpus.tasks), 'task')}: {said}",
    )
    for problem in problems:
        say(problem)
    return EXIT_FAILED if arguments.check and problems else EXIT_OK


def health(arguments: Namespace) -> int:
    import msgspec

    from nixbench.authoring.lifecycle import health_of
    from nixbench.cli.context import corpus_of, results_of, selection_of, sources_of

    corpus = corpus_of(arguments)
    tasks = selection_of(arguments).matching(corpus)
    found = health_of(corpus, tasks, results_of(arguments).runs, sources_of(arguments))
    states = {task.id: corpus.state(task, found[task.id].digest) for task in tasks}
    if arguments.json:
        show_json(
            {"tasks": [{**msgspec.structs.asdict(found[name]), "state": states[name]} for name in states]}
        )
        return EXIT_OK
    header = [
        "task",
        "state",
        "agents",
        "trials",
        "unjudged",
        "pass rate",
        "discrimination",
        "grading s",
        "flag",
        "most failed",
    ]
    show_table(
        header, ([name, state, *_cells(found[name])] for name, state in states.items()), right=header[2:8]
    )
    show("\nOnly unscripted, sandboxed trials on each task's current digest count.")
    return EXIT_OK


def _cells(task: "TaskHealth") -> list[object]:
    from nixbench.report.tables import percent

    return [
        task.agents,
        task.trials,
        task.unjudged,
        percent(task.pass_rate),
        *(
            "-" if number is None else f"{number:.2f}"
            for number in (task.discrimination, task.grading_seconds)
        ),
        "saturated" if task.saturated else "suspect" if task.suspect else "",
        ", ".join(f"{name} ({times})" for name, times in task.most_failed.items()),
    ]


def activate(arguments: Namespace) -> int:
    from nixbench.authoring import lifecycle
    from nixbench.cli.context import corpus_of, results_of, sources_of, workshop_settings

    corpus = lifecycle.own_corpus(corpus_of(arguments))
    task = lifecycle.current_task(corpus, arguments.id)
    found = lifecycle.health_of(corpus, [], results_of(arguments).runs, sources_of(arguments))[task.id]
    obstacles = lifecycle.activate(
        corpus, task, found, arguments.review, workshop_settings(arguments, corpus)
    )
    lines = [f"{task.id}: {obstacle}" for obstacle in obstacles] or [f"{task.id} is active."]
    show_either(
        arguments.json, {"id": task.id, "ok": not obstacles, "obstacles": obstacles}, "\n".join(lines)
    )
    return EXIT_FAILED if obstacles else EXIT_OK


def quarantine(arguments: Namespace) -> int:
    from nixbench.authoring import lifecycle
    from nixbench.cli.context import corpus_of

    corpus = lifecycle.own_corpus(corpus_of(arguments))
    lifecycle.quarantine(corpus, lifecycle.current_task(corpus, arguments.id), arguments.reason)
    show_either(
        arguments.json, {"id": arguments.id}, f"{arguments.id} is quarantined: it runs only when named."
    )
    return EXIT_OK


def archive(arguments: Namespace) -> int:
    from nixbench.authoring import lifecycle
    from nixbench.cli.context import corpus_of, results_of, sources_of

    corpus = lifecycle.own_corpus(corpus_of(arguments))
    task = lifecycle.current_task(corpus, arguments.id)
    found = lifecycle.health_of(corpus, [], results_of(arguments).runs, sources_of(arguments))[task.id]
    folder = lifecycle.archive(corpus, task, found, arguments.reason, arguments.successor)
    said = f"Moved to {near(folder)}. The corpus has changed: run `nixbench corpus id --set-version NEW`."
    show_either(arguments.json, {"id": task.id, "path": folder}, said)
    return EXIT_OK
