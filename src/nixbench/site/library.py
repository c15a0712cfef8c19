"""The tasks at hand. A result is shown beside a task only when it was recorded on that very task."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.corpus import Corpus
from nixbench.corpus.digest import problem_digest
from nixbench.corpus.task import Task
from nixbench.corpus.trees import walk
from nixbench.report.runs import Run
from nixbench.site.evidence import Excerpt, read_excerpt, read_result
from nixbench.site.scrub import Scrubber
from nixbench.trial.sources import Sources

MOST_FILES = 60
MOST_FILE_BYTES = 2**15


@dataclass(frozen=True)
class Known:
    task: Task
    digest: str
    """Of the task at hand. Where only the prompt and starter match, it is not the recorded one."""
    state: str


@dataclass(frozen=True)
class Starter:
    files: dict[str, Excerpt]
    left_out: int


class Library:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.suite_sizes = Counter((corpus.id, task.suite) for task in corpus.tasks)
        self._tasks = defaultdict(list)
        for task in (*corpus.tasks, *corpus.archived()):
            self._tasks[task.id].append(task)
        self._digests: dict[Path, tuple[str, str]] = {}

    def find(self, task_id: str, digest: str, runs: Sequence[Run]) -> Known | None:
        """A result with this digest, from any of `runs`, tells the task's prompt and starter."""
        tasks = self._tasks.get(task_id, [])
        found = next((task for task in tasks if self._digests_of(task)[0] == digest), None)
        if tasks and not found:
            results = (
                read_result(run.path / task_id) for run in runs if not run.foreign and task_id in run.trials
            )
            problem = next(
                (result.problem_digest for result in results if result and result.task_digest == digest), None
            )
            found = next((task for task in tasks if self._digests_of(task)[1] == problem), None)
        if not found:
            return None
        own = self._digests_of(found)[0]
        return Known(found, own, self.corpus.state(found, own))

    def _digests_of(self, task: Task) -> tuple[str, str]:
        if task.path not in self._digests:
            self._digests[task.path] = Sources().digest(task), problem_digest(task)
        return self._digests[task.path]


def read_starter(task: Task, scrub: Scrubber) -> Starter:
    names = [name for name, entry in walk(task.starter) if entry.is_file(follow_symlinks=False)]
    shown = sorted(names, key=lambda name: (name.count("/"), name))[:MOST_FILES]
    read = {name: read_excerpt(task.starter / name, MOST_FILE_BYTES, scrub.code) for name in shown}
    return Starter({scrub.code(name): text for name, text in read.items() if text}, len(names) - len(shown))
