"""A showcase folder, made ready to show."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nixbench.arena.frames.documents import artifact_text, html_document, svg_document
from nixbench.arena.frames.packages import NpmPackages
from nixbench.arena.frames.react import react_document
from nixbench.arena.frames.script_hosts import blocked_warning, script_hosts
from nixbench.arena.pages.entries import BattleEntry, Contributor, MakerIdentity, has_pair
from nixbench.arena.pages.icons import BrandIcons
from nixbench.arena.settings import ArenaSettings
from nixbench.arena.showcase import registry
from nixbench.arena.showcase.artifacts import digest
from nixbench.arena.showcase.format import CaseKind, ShowcaseCase
from nixbench.arena.showcase.records import ShowcaseAgent, ShowcaseRun
from nixbench.arena.votes.contenders import Contender
from nixbench.errors import NixbenchError
from nixbench.site.addresses import slug

GITHUB_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9-]{0,38}")


@dataclass(frozen=True)
class ShownRun:
    identity: MakerIdentity
    entry: BattleEntry | None
    """None on an `agent` case, and for a project that could not be bundled."""
    showcase_only: bool
    file: str
    """The artifact's name, which tells an agent's runs of a case apart in a link."""


@dataclass(frozen=True)
class ShownCase:
    """A case, and every run of it in the registry's order."""

    case: ShowcaseCase
    runs: list[ShownRun]

    @property
    def slug(self) -> str:
        return slug(self.case.id)

    @property
    def entries(self) -> list[BattleEntry]:
        """Those that may battle. Of an agent's identical ones, the first stands for all."""
        found: dict[Contender, BattleEntry] = {}
        for run in self.runs:
            if run.entry and not run.showcase_only:
                found.setdefault(run.entry.contender, run.entry)
        return list(found.values())

    @property
    def playable(self) -> bool:
        return has_pair(self.entries)

    @property
    def models(self) -> list[list[ShownRun]]:
        found = defaultdict(list)
        for run in self.runs:
            found[run.identity.label, run.identity.vendor].append(run)
        return list(found.values())

    def tags(self, language: str, terms: Mapping[str, str]) -> list[str]:
        """In the case's own Chinese, or else by the page's `terms`. The kind is shown beside them already."""
        own = self.case.tags_zh if language == "zh" else {}
        tags = (tag for tag in self.case.tags if tag.lower() != self.case.kind)
        return [own.get(tag) or terms.get(tag.lower(), tag) for tag in tags]

    @property
    def credit_url(self) -> str | None:
        url = self.case.credit.url if self.case.credit else ""
        return url if url.lower().startswith(("https://", "http://")) else None


@dataclass(frozen=True)
class Gallery:
    cases: list[ShownCase]
    icons: BrandIcons


def load_gallery(settings: ArenaSettings, say: Callable[[str], None]) -> Gallery:
    """Artifacts are read now, so that what is shown stays what its votes are bound to."""
    packages = NpmPackages(settings.node_modules, say)
    if settings.data is None:
        return Gallery([], BrandIcons(None))
    showcase = registry.load(settings.data)
    branded = any(agent.runs and not agent.sample for agent in showcase.agents)
    icons = BrandIcons(packages.folder if branded else None)
    cases = {case.id: ShownCase(case, []) for case in showcase.cases}
    needs = []
    for agent in showcase.agents:
        for run in agent.runs:
            identity, entry = _identity(agent, run, icons, settings.avatar_host), None
            if run.artifact:
                path = showcase.root / run.artifact
                kind = cases[run.case].case.kind
                if document := _document(path, kind, packages, say):
                    needs.append(script_hosts(artifact_text(path) if kind == "svg" else document))
                    entry = BattleEntry(
                        Contender(run.case, agent.id, digest(path)), identity, partial(str, document)
                    )
            file = Path(run.artifact or "").name
            cases[run.case].runs.append(ShownRun(identity, entry, run.showcase_only, file))
    if warning := blocked_warning(needs, settings.script_hosts):
        say(warning)
    return Gallery(list(cases.values()), icons)


def _document(path: Path, kind: CaseKind, packages: NpmPackages, say: Callable[[str], None]) -> str | None:
    if kind != "react":
        return (svg_document if kind == "svg" else html_document)(artifact_text(path))
    try:
        return react_document(path, packages.folder) if packages.folder else None
    except NixbenchError as error:
        say(f"{error}. It is listed without its artifact.")
        return None


def _identity(
    agent: ShowcaseAgent, run: ShowcaseRun, icons: BrandIcons, avatar_host: str | None
) -> MakerIdentity:
    name = (run.contributor or "").removeprefix("@")
    contributor = Contributor(name) if name else None
    if GITHUB_NAME.fullmatch(name):
        avatar = f"{avatar_host}/{name}?s=64" if avatar_host else None
        contributor = Contributor(name, f"https://github.com/{name}", avatar)
    return MakerIdentity(
        agent=agent.id,
        label=agent.file.label,
        vendor=agent.file.vendor,
        harness=agent.file.harness,
        effort=agent.file.effort,
        icon=None if agent.sample else icons.find(agent.file.label, agent.file.vendor),
        mark="sample" if agent.sample else None,
        variant=run.variant,
        note=run.note,
        contributor=contributor,
    )
