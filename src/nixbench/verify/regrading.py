"""Grade a stranger's patch, in a sandbox and within this machine's limits, whatever the folder asks for."""

import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from nixbench.corpus.trees import lay_over
from nixbench.errors import InputError
from nixbench.results.identity import AgentConfig
from nixbench.results.records import TrialResult
from nixbench.results.store import Draft
from nixbench.sandbox.job import MIB, Job, Limits, Mount, Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.check import Stopped
from nixbench.trial.edit import Agent, Assignment, Edit
from nixbench.trial.git import GitFailed, apply_diff
from nixbench.trial.kept import recorded_edit
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.trial import run_trial
from nixbench.trial.workshop import WORKSPACE, Workshop
from nixbench.verify.matches import ShippedAnswers, added_lines

APPLYING = Limits(memory_mib=1024)
"""Git makes every file in memory before it writes one, so this also bounds what a small patch can unpack to."""
APPLYING_SECONDS = 60
GIVEN = Path("/given")
MORE_THAN_TEXT = re.compile(
    rb"^(GIT binary patch|copy |rename |((new|deleted) file|new|old) mode (?!100(644|755)$)|index \S+ (?!100(644|755)$))",
    re.MULTILINE,
)
"""A patch without binary data, copies or links writes no more than it holds, and git keeps it inside the tree."""


@dataclass(frozen=True)
class Regraded:
    result: TrialResult
    equals: str | None
    """The shipped answer that the patch makes."""
    added_characters: int


def within_own(limits: Limits) -> Limits:
    own = Limits()
    asked = {name: getattr(limits, name) for name in Limits.__struct_fields__}
    return Limits(**{name: value for name, value in asked.items() if 0 < value < getattr(own, name)})


def regrade_claim(
    workshop: Workshop,
    prepared: PreparedTask,
    answers: ShippedAnswers,
    claimed: TrialResult,
    limits: Limits,
    stop: Stop,
) -> Regraded:
    """Raises `InputError` if the patch doesn't apply."""
    editor = _PatchEditor(
        Agent(id="verify", config=AgentConfig(harness="manual", limits=limits)), workshop, claimed, answers
    )
    with scratch_folder(workshop.scratch) as evidence:
        (evidence / "agent.log").touch()
        result = run_trial(workshop, editor, Assignment(prepared, Draft(evidence, evidence), stop))
    return Regraded(result, editor.equals, sum(len(line.strip()) for line in editor.added))


@dataclass
class _PatchEditor:
    agent: Agent
    workshop: Workshop
    claimed: TrialResult
    answers: ShippedAnswers
    equals: str | None = None
    added: set[bytes] = field(default_factory=set)

    def edit(self, assignment: Assignment, worktree: Path) -> Edit:
        edit, patch = recorded_edit(self.claimed), Path(self.claimed.diff_path)
        if patch.stat().st_size and not edit.limit:
            self._apply(patch, worktree, assignment.stop)
            self.added = added_lines(patch.read_bytes())
            self.equals = self.answers.equal_to(worktree, self.added)
        return edit

    def _apply(self, patch: Path, worktree: Path, stop: Stop) -> None:
        if patch.stat().st_size > MIB or MORE_THAN_TEXT.search(patch.read_bytes()):
            self._apply_in_sandbox(patch, worktree, stop)
            return
        try:
            apply_diff(self.workshop.neutral_repository, patch, worktree)
        except GitFailed as error:
            raise InputError(f"doesn't apply to the starter ({error.said[:200]})") from None

    def _apply_in_sandbox(self, patch: Path, worktree: Path, stop: Stop) -> None:
        given = Mount(worktree.with_name("given"), GIVEN)
        lay_over(self.workshop.neutral_repository, given.source)
        shutil.copyfile(patch, given.source / "patch")
        (given.source / "patch").chmod(0o644)
        job = Job(
            argv=[
                "git",
                f"--git-dir={GIVEN}",
                "--work-tree=.",
                "apply",
                "--whitespace=nowarn",
                f"{GIVEN}/patch",
            ],
            workdir=Mount(worktree, WORKSPACE, writable=True),
            mounts=[given],
            log=worktree.with_name("apply.log"),
            timeout_seconds=APPLYING_SECONDS,
            limits=APPLYING,
            stop=stop,
        )
        ended = self.workshop.sandbox.run(job)
        if ended.stopped:
            raise Stopped
        if ended.returncode:
            said = (
                APPLYING.describe(ended.breach) if ended.breach else job.log.read_text(errors="replace")[:200]
            )
            raise InputError(f"doesn't apply to the starter ({said.strip() or 'it took too long'})")
