"""`task new` and `corpus`."""

from argparse import Namespace
from collections import Counter

import msgspec

from nixbench.authoring import lifecycle
from nixbench.authoring.scaffold import new_task
from nixbench.authoring.validate import Validation, validate
from nixbench.cli.context import corpus_of, selection_of, sources_of, workshop_settings
from nixbench.cli.flags import processors
from nixbench.cli.output import EXIT_FAILED, EXIT_OK, near, say, show, show_json, show_table
from nixbench.cli.report import results_of
from nixbench.corpus.corpus import Corpus, load_corpus
from nixbench.corpus.task import Task
from nixbench.errors import InputError
from nixbench.files import PACKAGE
from nixbench.report.health import TaskHealth, task_health
from nixbench.report.tables import percent
from nixbench.text import count
from nixbench.trial.workshop import open_workshop


def new(arguments: Namespace) -> int:
    if arguments.tasks_dir:
        arguments.tasks_dir.mkdir(parents=True, exist_ok=True)
    corpus = _own_corpus(arguments)
    folder = new_task(corpus, arguments.id, arguments.category, arguments.difficulty)
    if (corpus.path / "corpus.toml").exists():
        lifecycle.set_standing(corpus, arguments.id, {"state": "calibrating"})
    return _done(
        arguments, {"id": arguments.id, "path": folder}, f"Made {near(folder)}. It validates as it is."
    )


def identify(arguments: Namespace) -> int:
    corpus = corpus_of(arguments)
    if arguments.set_version:
        lifecycle.set_version(_own_corpus(arguments), arguments.set_version)
        corpus = load_corpus(corpus.path)
    digest, sources = lifecycle.pinned_digest(corpus), sources_of(arguments)
    states = Counter(corpus.state(task, sources.digest(task)) for task in corpus.tasks)
    ok = corpus.releases.get(corpus.version) == digest
    document = {"id": corpus.id, "version": corpus.version, "digest": digest, "states": states, "ok": ok}
    said = ", ".join(f"{number} {state}" for state, number in states.items())
    _done(
        arguments,
        document,
        f"{corpus.id} {corpus.version}\n{digest}\n{count(len(corpus.tasks), 'task')}: {said}",
    )
    if not ok:
        say(
            f"{corpus.path / 'corpus.toml'}: version {corpus.version} is not recorded with this digest; "
            "run `nixbench corpus id --set-version NEW`"
        )
    return EXIT_FAILED if arguments.check and not ok else EXIT_OK


def health(arguments: Namespace) -> int:
    corpus = corpus_of(arguments)
    tasks = selection_of(arguments).matching(corpus)
    found = _health(arguments, corpus, tasks)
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
        "pass rate",
        "discrimination",
        "grading s",
        "flag",
        "most failed",
    ]
    show_table(
        header, ([name, state, *_cells(found[name])] for name, state in states.items()), right=header[2:7]
    )
    show("\nOnly unscripted, sandboxed trials on each task's current digest count.")
    return EXIT_OK


def _cells(task: TaskHealth) -> list[object]:
    return [
        task.agents,
        task.trials,
        percent(task.pass_rate),
        *(
            "-" if number is None else f"{number:.2f}"
            for number in (task.discrimination, task.grading_seconds)
        ),
        "saturated" if task.saturated else "suspect" if task.suspect else "",
        ", ".join(f"{name} ({times})" for name, times in task.most_failed.items()),
    ]


def activate(arguments: Namespace) -> int:
    corpus = _own_corpus(arguments)
    task = _current(corpus, arguments.id)
    found = _health(arguments, corpus, [task])[task.id]
    obstacles = list(filter(None, [lifecycle.evidence_lacking(found)]))
    if not (arguments.review or "").strip():
        state = "saturated" if found.saturated else "not saturated"
        obstacles.append(f"needs a saturation review (it is {state}); give --review TEXT, which is recorded")
    if not obstacles:
        with open_workshop(workshop_settings(arguments, corpus)) as workshop:
            problems = validate(workshop, corpus, [task], Validation(jobs=processors()))[0].problems
        obstacles = [f"doesn't validate: {problem}" for problem in problems]
    if not obstacles:
        lifecycle.activate(corpus, found, arguments.review)
    lines = [f"{task.id}: {obstacle}" for obstacle in obstacles] or [f"{task.id} is active."]
    _done(arguments, {"id": task.id, "ok": not obstacles, "obstacles": obstacles}, "\n".join(lines))
    return EXIT_FAILED if obstacles else EXIT_OK


def quarantine(arguments: Namespace) -> int:
    corpus = _own_corpus(arguments)
    lifecycle.quarantine(corpus, _current(corpus, arguments.id), arguments.reason)
    return _done(arguments, {"id": arguments.id}, f"{arguments.id} is quarantined: it runs only when named.")


def archive(arguments: Namespace) -> int:
    corpus = _own_corpus(arguments)
    task = _current(corpus, arguments.id)
    found = _health(arguments, corpus, [task])[task.id]
    folder = lifecycle.archive(corpus, task, found, arguments.reason, arguments.successor)
    said = f"Moved to {near(folder)}. The corpus has changed: run `nixbench corpus id --set-version NEW`."
    return _done(arguments, {"id": task.id, "path": folder}, said)


def _health(arguments: Namespace, corpus: Corpus, also: list[Task]) -> dict[str, TaskHealth]:
    """Of the whole corpus, since a task is measured against the rest."""
    digests = {task.id: sources_of(arguments).digest(task) for task in (*corpus.tasks, *also)}
    return {task.id: task for task in task_health(results_of(arguments).runs, digests)}


def _own_corpus(arguments: Namespace) -> Corpus:
    corpus = corpus_of(arguments)
    if corpus.path.is_relative_to(PACKAGE):
        raise InputError(
            f"{corpus.path}: is part of the installed package; give --tasks-dir a folder of your own"
        )
    return corpus


def _current(corpus: Corpus, task_id: str) -> Task:
    if (task := corpus.find(task_id)) not in corpus.tasks:
        raise InputError(f"{task.path}: is archived; move it back to {corpus.path} first")
    return task


def _done(arguments: Namespace, document: object, words: str) -> int:
    if arguments.json:
        show_json(document)
    else:
        show(words)
    return EXIT_OK
