"""Reading a showcase folder, and checking every rule of its format."""

import os
from collections.abc import Iterator
from pathlib import Path

import msgspec

from nixbench.arena.showcase.artifacts import artifact_problems, leaves
from nixbench.arena.showcase.format import ShowcaseCase
from nixbench.arena.showcase.giveaways import giveaways
from nixbench.arena.showcase.parsing import parse_agent, parse_cases, read_json
from nixbench.arena.showcase.records import Showcase, ShowcaseAgent, ShowcaseRun
from nixbench.errors import InputError

PENDING = ".adding"
"""A link to the artifact that `add` is filing. Until a run declares it, it is as good as absent."""


class ShowcaseReport(msgspec.Struct, frozen=True):
    showcase: Showcase
    """Whatever could be read. Safe to use only where there are no problems."""
    problems: tuple[str, ...]
    warnings: tuple[str, ...] = ()


def load(root: Path) -> Showcase:
    """Raises InputError, with every problem, unless the folder is valid."""
    report = _read(root)
    if report.problems:
        raise InputError("\n".join(report.problems))
    return report.showcase


def validate(root: Path) -> ShowcaseReport:
    report = _read(root)
    if report.problems:
        return report
    warnings = list(giveaways(report.showcase))
    if (draft := pending(report.showcase)) and draft.exists():
        warnings.append(f"{draft}: left by an unfinished `showcase add`; the next one removes it")
    return ShowcaseReport(report.showcase, (), tuple(warnings))


def warnings_about(run: ShowcaseRun, root: Path) -> list[str]:
    if not run.artifact:
        return []
    report = validate(root)
    return [text for text in report.warnings if text.startswith(str(report.showcase.root / run.artifact))]


def pending(showcase: Showcase) -> Path | None:
    """What an unfinished `add` may have left, if that touches nothing declared."""
    marker = showcase.root / PENDING
    if not marker.is_symlink():
        return None
    draft = Path(os.path.realpath(marker))
    declared = [Path(os.path.realpath(showcase.root / run.artifact)) for run in showcase.runs if run.artifact]
    overlaps = any(draft.is_relative_to(path) or path.is_relative_to(draft) for path in declared)
    return draft if showcase.root / "outputs" in draft.parent.parents and not overlaps else None


def _read(root: Path) -> ShowcaseReport:
    if not root.is_dir():
        raise InputError(f"{root}: no such folder; give --data a folder that holds cases.json")
    root = root.resolve()
    problems: list[str] = []
    try:
        cases = parse_cases(read_json(_inside(root / "cases.json", root)), root / "cases.json", problems)
        files = sorted(models.iterdir()) if _inside(models := root / "models", root).is_dir() else []
    except InputError as error:
        return ShowcaseReport(Showcase(root, (), ()), (str(error),))
    agents: list[ShowcaseAgent] = []
    for path in files:
        try:
            if path.suffix == ".json" and not path.name.startswith("."):
                agents.append(parse_agent(read_json(_inside(path, root)), path, cases, problems))
        except InputError as error:
            problems.append(str(error))
    agents.sort(key=lambda agent: (agent.order, agent.file.label.casefold(), agent.id))
    showcase = Showcase(root, tuple(cases.values()), tuple(agents))
    problems += _declared_problems(showcase, cases)
    problems += _undeclared(showcase)
    return ShowcaseReport(showcase, tuple(dict.fromkeys(problems)))


def _inside(path: Path, root: Path) -> Path:
    if leaves(path, root):
        raise InputError(_link_problem(path, root))
    return path


def _link_problem(path: Path, folder: Path) -> str:
    return f"{path}: a link that leaves {folder}; put the file itself there"


def _declared_problems(showcase: Showcase, cases: dict[str, ShowcaseCase]) -> Iterator[str]:
    owners: dict[str, str] = {}
    outputs = showcase.root / "outputs"
    for agent in showcase.agents:
        if (owner := owners.setdefault(agent.folder, agent.id)) != agent.id:
            path = showcase.root / "models" / f"{agent.id}.json"
            yield f"{path}: outputs/{agent.folder} belongs to {owner}; choose another artifactDir"
        for run in agent.runs:
            if run.artifact is None:
                continue
            # Not just the data folder: a link to its .git/config would be published.
            if leaves(path := showcase.root / run.artifact, outputs):
                yield _link_problem(path, outputs)
            else:
                yield from artifact_problems(path, cases[run.case].kind)


def _undeclared(showcase: Showcase) -> Iterator[str]:
    outputs = showcase.root / "outputs"
    declared = {showcase.root / run.artifact for run in showcase.runs if run.artifact} | {pending(showcase)}
    paths = [outputs] if os.path.lexists(outputs) else []
    while paths:
        path = paths.pop()
        if leaves(path, outputs):
            yield _link_problem(path, outputs)
        elif path in declared or path.name.startswith("."):
            continue
        elif path.is_dir() and not path.is_symlink():
            paths += sorted(path.iterdir(), reverse=True)
        else:
            yield f"{path}: no run declares it; add a run in models/, or remove it"
