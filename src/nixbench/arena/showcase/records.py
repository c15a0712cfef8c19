"""A showcase folder, once read: its files, with what follows from their names and places."""

import math
from pathlib import Path

import msgspec

from nixbench.arena.showcase.format import AgentFile, Bilingual, ShowcaseCase
from nixbench.errors import InputError, did_you_mean

SAMPLES = Path(__file__).with_name("samples")
"""The demo's data folder."""


class ShowcaseRun(msgspec.Struct, frozen=True, kw_only=True):
    """A run with its agent, case and artifact, as `showcase add --json` prints it."""

    agent: str
    case: str
    note: Bilingual
    artifact: str | None
    """Relative to the data folder. A folder for `react`; None for an `agent` case."""
    contributor: str | None = None
    variant: str | None = None
    showcase_only: bool = False


class ShowcaseAgent(msgspec.Struct, frozen=True):
    id: str
    file: AgentFile
    runs: tuple[ShowcaseRun, ...] = ()

    @property
    def folder(self) -> str:
        """Under `outputs/`."""
        return self.file.folder or self.id

    @property
    def order(self) -> float:
        return math.inf if self.file.order is msgspec.UNSET else self.file.order

    @property
    def sample(self) -> bool:
        """Its artifacts only show how the pages work, and measure no model."""
        return self.file.sample is True

    @property
    def setup(self) -> str:
        return " · ".join(filter(None, (self.file.harness, self.file.effort))) or "Default"


class Showcase(msgspec.Struct, frozen=True):
    root: Path
    cases: tuple[ShowcaseCase, ...]
    agents: tuple[ShowcaseAgent, ...]

    @property
    def runs(self) -> list[ShowcaseRun]:
        return [run for agent in self.agents for run in agent.runs]

    def case(self, name: str) -> ShowcaseCase:
        known = {case.id: case for case in self.cases}
        if name not in known:
            hint = did_you_mean(name, known)
            raise InputError(
                f'{self.root / "cases.json"}: no case "{name}"{hint}; use one of {", ".join(known)}'
            )
        return known[name]

    def missing(self) -> list[tuple[ShowcaseAgent, ShowcaseCase]]:
        """Each agent and case with no run yet."""
        done = {(run.agent, run.case) for run in self.runs}
        return [
            (agent, case) for agent in self.agents for case in self.cases if (agent.id, case.id) not in done
        ]
