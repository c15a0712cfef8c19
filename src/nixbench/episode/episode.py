"""An episode: a worktree, the sandbox around it, the time that is left, and its grading."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from nixbench.corpus.task import AGENT_SECONDS, Task
from nixbench.episode.grade import Grade
from nixbench.episode.inside import LONGEST_MESSAGE
from nixbench.episode.open_sandbox import KILLED, TIMED_OUT, CommandResult, OpenSandbox
from nixbench.errors import InputError
from nixbench.results.identity import AgentConfig
from nixbench.results.records import Execution
from nixbench.results.store import Draft
from nixbench.sandbox.job import Breach, Disturbance, Limits, Stop
from nixbench.sandbox.programs import Needs
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.edit import Agent, Assignment, Edit
from nixbench.trial.lacking import settle_lacking_inputs
from nixbench.trial.launcher import Launcher
from nixbench.trial.progress import progress_of
from nixbench.trial.record import GradedOn, record
from nixbench.trial.staging import with_staging
from nixbench.trial.verdict import freeze_edit, judge_edit
from nixbench.trial.workshop import WORKSPACE, Workshop, WorkshopSettings, open_workshop

CANNOT_RUN = 126


class _SharedWorkshop:
    """One for all the episodes that are open. It closes with the last."""

    def __init__(self) -> None:
        self._lock, self._stack, self._users = threading.Lock(), ExitStack(), 0

    @contextmanager
    def use(self) -> Iterator[tuple[Workshop, Launcher]]:
        with self._lock:
            if not self._users:
                workshop = self._stack.enter_context(open_workshop(WorkshopSettings()))
                self._shared = workshop, Launcher(workshop, _policy(Limits()), Needs())
            self._users += 1
        try:
            yield self._shared
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._stack.close()


def _policy(limits: Limits) -> Agent:
    return Agent(id="episode", config=AgentConfig(harness="command", limits=limits))


SHARED = _SharedWorkshop()


@dataclass(frozen=True)
class _Place:
    """Where an open episode happens."""

    workshop: Workshop
    launcher: Launcher
    assignment: Assignment
    worktree: Path


class Episode:
    """Runs a policy's commands in the agent's sandbox, and grades what they leave. Open it with `with`.

    `timeout_seconds` is for all its commands together; the default is an agent's limit in the task's suite.
    """

    def __init__(
        self, task: Task, *, limits: Limits | None = None, timeout_seconds: float | None = None
    ) -> None:
        if not isinstance(task, Task):
            raise InputError(f"Episode was given {task!r:.80}; give it one of the tasks of `load_tasks()`")
        self.task, self.prompt = task, task.briefing
        self._limits = limits or Limits()
        self._allowed = _positive(timeout_seconds) or AGENT_SECONDS[task.suite]
        self._lock, self._stack, self._beside = threading.Lock(), ExitStack(), ExitStack()
        self._place: _Place | None = None
        self._sandbox: OpenSandbox | None = None
        self._begin()

    def _begin(self) -> None:
        self._used = 0.0
        self._breach: Breach | None = None
        self._disturbance: Disturbance | None = None

    @property
    def seconds_left(self) -> float:
        return max(0, self._allowed - self._used)

    @property
    def ended(self) -> str | None:
        """The limit that has ended it, in words. No command runs after that."""
        if self._breach:
            return f"the episode broke {self._limits.describe(self._breach)}"
        return None if self.seconds_left else f"the episode has used its {self._allowed:g} s"

    def __enter__(self) -> Self:
        with self._lock, ExitStack() as stack:
            if self._place:
                raise InputError("the Episode is open already; make another for each `with`")
            workshop, launcher = stack.enter_context(SHARED.use())
            prepared, folder = workshop.prepare(self.task), stack.enter_context(workshop.trial_folder())
            settle_lacking_inputs(workshop, prepared, Stop())
            if damage := workshop.damage(prepared):
                raise InputError(f"{self.task.id}: {damage}")
            prepared.lay_out(worktree := folder / "agent" / WORKSPACE.name)
            place = _Place(workshop, launcher, Assignment(prepared, Draft(folder, folder), Stop()), worktree)
            self._begin()
            self._sandbox = self._open_sandbox(place)
            stack.callback(self._close_sandbox)
            self._place, self._stack = place, stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._place = None
            self._stack.close()

    def run(self, command: str, *, stdin: str = "", timeout_seconds: float | None = None) -> CommandResult:
        """In a new bash, in the worktree. Files, the Nix store and background processes stay for the next."""
        code, limit = command.encode(errors="replace"), _positive(timeout_seconds)
        with self._lock:
            place = self._require_open()
            if self._sandbox and not self._sandbox.is_open:
                self._close_sandbox()
            if self.ended:
                return CommandResult(
                    code=KILLED if self._breach else TIMED_OUT,
                    stdout="",
                    stderr=self._note(),
                    timed_out=not self._breach,
                )
            if b"\0" in code or len(code) >= LONGEST_MESSAGE:
                said = f"nixbench: a command may have no NUL, and at most {LONGEST_MESSAGE - 1:,} bytes\n"
                return CommandResult(code=CANNOT_RUN, stdout="", stderr=said)
            self._sandbox = self._sandbox or self._open_sandbox(place)
            seconds = min(limit or self.seconds_left, self.seconds_left)
            with place.workshop.room_for(place.assignment.prepared):
                result = self._sandbox.run(code, stdin.encode(errors="replace"), seconds)
            used_up = result.timed_out and seconds == self.seconds_left
            self._used = self._allowed if used_up else self._used + result.seconds
            if self.ended or not self._sandbox.is_open:
                self._close_sandbox()
            return replace(result, stderr=result.stderr + self._note()) if self.ended else result

    def grade(self) -> Grade:
        """Ends every process, and grades the worktree. A later command gets that worktree in a new sandbox."""
        with self._lock:
            place = self._require_open()
            self._close_sandbox()
            workshop, prepared, agent = place.workshop, place.assignment.prepared, _policy(self._limits)
            process = Execution(
                command="", returncode=0, duration_seconds=self._used, timed_out=not self.seconds_left
            )
            edit = Edit(process=process, limit=self._breach, disturbance=self._disturbance)
            with workshop.room_for(prepared), scratch_folder(workshop.scratch) as folder:
                assignment, frozen = (
                    Assignment(prepared, Draft(folder, folder), Stop()),
                    folder / WORKSPACE.name,
                )
                edit = freeze_edit(workshop, agent, assignment, edit, place.worktree, frozen)
                verdict = judge_edit(workshop, agent, assignment, edit, frozen)
                on = GradedOn.of(prepared, workshop.toolchain.nix_version)
                progress = progress_of(workshop, assignment, verdict)
                return Grade.of(record(on, agent, assignment.draft, edit, verdict, progress))

    def _require_open(self) -> _Place:
        if self._place is None:
            raise InputError("the Episode is not open; use it as `with Episode(task) as episode:`")
        return self._place

    def _open_sandbox(self, place: _Place) -> OpenSandbox:
        """A task's staging network lasts as long as the sandbox."""
        with ExitStack() as beside:
            assignment = place.assignment
            if self.task.staging:
                assignment = beside.enter_context(
                    with_staging(place.workshop, assignment, place.worktree, self._limits)
                )
            job = replace(place.launcher.job(assignment, place.worktree, []), limits=self._limits)
            sandbox = OpenSandbox(place.workshop.sandbox, job, assignment.evidence)
            self._beside = beside.pop_all()
        return sandbox

    def _close_sandbox(self) -> None:
        sandbox, self._sandbox = self._sandbox, None
        if sandbox:
            with self._beside:
                ended = sandbox.close()
            self._breach = self._breach or ended.breach
            self._disturbance = self._disturbance or ended.disturbance

    def _note(self) -> str:
        return f"nixbench: {self.ended}\n"


def _positive(seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:
        raise InputError(f"timeout_seconds is {seconds}; use a number above 0, or None")
    return seconds
