"""From parsed flags to the records that the rest of the program takes."""

from argparse import Namespace
from pathlib import Path

from nixbench.cli.output import say
from nixbench.corpus.corpus import Corpus, load_corpus
from nixbench.corpus.task import Task
from nixbench.files import shipped
from nixbench.study.selection import Selection
from nixbench.trial.room import whole_system_slots
from nixbench.trial.sources import Sources

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nixbench.report.runs import Results
    from nixbench.sandbox.job import Isolation
    from nixbench.trial.workshop import WorkshopSettings


def tasks_dir_of(arguments: Namespace) -> Path:
    return Path(arguments.tasks_dir or shipped("tasks"))


def corpus_of(arguments: Namespace) -> Corpus:
    return load_corpus(tasks_dir_of(arguments))


def results_of(arguments: Namespace) -> "Results":
    from nixbench.report.load import load_results

    results = load_results(arguments.results_dir)
    for problem in (*results.problems, *results.missing):
        say(problem)
    return results


def sources_of(arguments: Namespace) -> Sources:
    return Sources(getattr(arguments, "allow_unpinned", False))


def selection_of(arguments: Namespace) -> Selection:
    return Selection(
        ids=(*getattr(arguments, "tasks", ()), *arguments.task),
        suite=arguments.suite,
        categories=tuple(arguments.category),
        difficulties=tuple(arguments.difficulty),
        system=arguments.system,
    )


def runnable_tasks(arguments: Namespace, corpus: Corpus) -> list[Task]:
    tasks = selection_of(arguments).runnable(corpus, sources_of(arguments), say)
    jobs = None if getattr(arguments, "cluster", None) else getattr(arguments, "jobs", None)
    if jobs and any(task.whole_systems for task in tasks) and (slots := whole_system_slots()) < jobs:
        say(f"Memory holds {slots} of the tasks on the real sources at once, so no more will start.")
    return tasks


def workshop_settings(arguments: Namespace, corpus: Corpus) -> "WorkshopSettings":
    from nixbench.trial.workshop import WorkshopSettings

    isolation: Isolation = getattr(arguments, "isolation", "bubblewrap")
    return WorkshopSettings.for_corpus(corpus, arguments.results_dir, sources_of(arguments), isolation)
