"""Edit: who changes the worktree, described plainly enough to be stored or sent to another machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import msgspec

from nixbench.agents.gateway.budget import Account
from nixbench.results.identity import AgentConfig
from nixbench.results.records import ErrorKind, Execution, Wire
from nixbench.results.store import Draft
from nixbench.results.usage import Usage
from nixbench.sandbox.job import Breach, Disturbance, Mount, Stop
from nixbench.trial.agent_files import FileToGive
from nixbench.trial.prepared import PreparedTask


class Agent(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    config: AgentConfig
    env: tuple[str, ...] = ()
    """Variables to pass on from the harness's environment. Their values are never stored."""
    mounts: tuple[str, ...] = ()
    files: tuple[FileToGive, ...] = ()
    headers: dict[str, str] = {}
    """The variable that holds the value of each header that the gateway adds."""
    folder: str = "/"
    """Where the user was: what the command's relative paths start from."""
    prices: str | None = None
    """The user's price table."""
    max_cost_usd: float | None = None
    """For the whole study."""


@dataclass(frozen=True)
class Assignment:
    """One trial's task and folders."""

    prepared: PreparedTask
    draft: Draft
    stop: Stop
    keep_workdir: bool = False
    account: Account | None = None
    staging: Mount | None = None
    """The folder with the agent's `rig` command."""

    @property
    def evidence(self) -> Path:
        return self.draft.evidence


@dataclass(frozen=True)
class Trouble:
    """Something that is not the agent's work went wrong."""

    kind: ErrorKind
    reason: str
    retry_after_seconds: float | None = None


@dataclass(frozen=True, kw_only=True)
class Edit:
    process: Execution | None = None
    limit: Breach | None = None
    trouble: Trouble | None = None
    disturbance: Disturbance | None = None
    cannot_start: bool = False
    """The shell said so, and the harness finds the command's program missing too."""
    idle: bool = False
    """As in `TrialResult`."""
    is_kept: bool = False
    """The agent worked earlier, so no trouble of today's is a reason to run it again."""
    usage: Usage = Usage()  # noqa: RUF009
    wire: Wire | None = None
    secrets: Sequence[bytes] = ()
    """To be masked in the tree."""
    dropped: tuple[str, ...] = ()
    """Entries that were left out of the graded tree."""
    tree: Path | None = None
    """The user's own folder, to be graded in place of the worktree."""
    leave_out: Path | None = None
    given: frozenset[str] = frozenset()
    """The worktree's files that came from `--agent-file`, and are no part of the answer."""


class Editor(Protocol):
    @property
    def agent(self) -> Agent: ...

    def edit(self, assignment: Assignment, worktree: Path) -> Edit: ...
