"""Which tasks a command works on."""

import platform
import sys
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nixbench.corpus.corpus import Corpus, Standing
from nixbench.corpus.task import Task
from nixbench.errors import InputError, did_you_mean
from nixbench.text import Say, count
from nixbench.trial.sources import Sources

if TYPE_CHECKING:
    from nixbench.results.records import PlannedTask

SET_ASIDE = ("quarantined", "archived")


def host_system() -> str:
    machine = {"arm64": "aarch64", "amd64": "x86_64"}.get(platform.machine().lower(), platform.machine())
    return f"{machine}-{sys.platform}"


@dataclass(frozen=True, kw_only=True)
class Selection:
    ids: tuple[str, ...] = ()
    suite: str | None = None
    """None stands for every suite that is set up, but the fleet suite is then not run."""
    categories: tuple[str, ...] = ()
    difficulties: tuple[str, ...] = ()
    system: str | None = None

    def matching(self, corpus: Corpus) -> list[Task]:
        """The tasks that pass the filters, whether or not they can be run here."""
        known = {task.category for task in corpus.tasks}
        for category in self.categories:
            if category not in known:
                raise InputError(
                    f'{corpus.path}: no task has the category "{category}"{did_you_mean(category, known)}; '
                    f"use one of {', '.join(sorted(known))}"
                )
        tasks = [corpus.find(name) for name in dict.fromkeys(self.ids)] or corpus.tasks
        chosen = [
            task
            for task in tasks
            if self.suite in (None, "all", task.suite)
            and task.category in (self.categories or known | {task.category})
            and task.difficulty in (self.difficulties or [task.difficulty])
            and (self.system is None or task.supports(self.system))
        ]
        if not chosen:
            cause = "no task matches the selection; `nixbench list` shows them" if tasks else "holds no tasks"
            raise InputError(f"{corpus.path}: {cause}")
        return chosen

    def in_use(self, corpus: Corpus) -> list[Task]:
        """The matching tasks, but those set aside and the fleet suite's only if they are named."""
        return [
            task
            for task in self.matching(corpus)
            if not (self._set_aside(corpus, task) or self._unasked(task))
        ]

    def _unasked(self, task: Task) -> bool:
        return task.suite == "fleet" and not (self.suite or self.ids)

    def _set_aside(self, corpus: Corpus, task: Task) -> str | None:
        state = corpus.standings.get(task.id, Standing()).state
        return state if state in SET_ASIDE and not self.ids else None

    def covers(self, task_id: str, task: "PlannedTask") -> bool:
        """For stored results, whose tasks may be in no corpus at hand."""
        asked = ((task_id, self.ids), (task.category, self.categories), (task.difficulty, self.difficulties))
        return self.suite in (None, "all", task.suite) and all(
            value in (any_of or [value]) for value, any_of in asked
        )

    def runnable(self, corpus: Corpus, sources: Sources, say: Say) -> list[Task]:
        """What is asked for by name must be runnable. The rest is left out if it isn't, with a line saying so."""
        chosen, left_out = [], Counter[str]()
        tasks = self.matching(corpus)
        missing = {task.id: sources.missing(task) for task in tasks}
        every = dict.fromkeys(name for names in missing.values() for name in names)
        for task in tasks:
            obstacle = None
            if self._unasked(task):
                obstacle = "the fleet suite runs only when asked for; add --suite fleet"
            elif not task.supports(system := self.system or host_system()):
                obstacle = f"not for {system}; choose another --system"
            elif missing[task.id]:
                # Tasks that are left out share one line.
                obstacle = (
                    f"{', '.join(missing[task.id] if self.ids else every)} not set up; run `nixbench setup`"
                )
            elif unfit := sources.unfit(task):
                obstacle = unfit
            elif state := self._set_aside(corpus, task):
                obstacle = f"{state}; name a task to run it all the same"
            if obstacle is None:
                chosen.append(task)
            elif self.ids or (self.suite and missing[task.id]):
                raise InputError(f"{task.id}: {obstacle}")
            else:
                left_out[obstacle] += 1
        for obstacle, number in left_out.items():
            say(f"Left out {count(number, 'task')}: {obstacle}")
        if not chosen:
            raise InputError(f"{corpus.path}: no selected task can be run here")
        return chosen
