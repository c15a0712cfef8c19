"""A showcase folder, once read. docs/showcase.md gives the format."""

import re
from pathlib import Path
from typing import Literal

import msgspec

from nixbench.errors import InputError, did_you_mean

CaseKind = Literal["html", "svg", "react", "agent"]
WORD = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
SAMPLES = Path(__file__).with_name("samples")
"""The demo's data folder."""


class Bilingual(msgspec.Struct, frozen=True):
    zh: str
    en: str


class CaseCredit(msgspec.Struct, frozen=True):
    text: str
    url: str
    """As the file has it: check its scheme before linking to it."""


class ShowcaseCase(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    index: str
    kind: CaseKind
    title: Bilingual
    tagline: Bilingual
    prompt: Bilingual
    tags: tuple[str, ...]
    credit: CaseCredit | None = None


class ShowcaseRun(msgspec.Struct, frozen=True, kw_only=True):
    agent: str
    case: str
    note: Bilingual
    artifact: str | None
    """Relative to the data folder. A folder for `react`; None for an `agent` case."""
    contributor: str | None = None
    variant: str | None = None
    """The file's `agentName`."""
    showcase_only: bool = False


class ShowcaseAgent(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    label: str
    vendor: str
    harness: str = ""
    effort: str = ""
    order: float | None = None
    folder: str = ""
    """Under `outputs/`."""
    sample: bool = False
    """Its artifacts only show how the pages work, and measure no model."""
    runs: tuple[ShowcaseRun, ...] = ()

    @property
    def setup(self) -> str:
        return " · ".join(filter(None, (self.harness, self.effort))) or "Default"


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
