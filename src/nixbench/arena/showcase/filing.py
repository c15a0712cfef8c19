"""Adding a run to a showcase folder, whole or not at all."""

import itertools
import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import UNSET

from nixbench.arena.showcase.artifacts import artifact_problems, files_under, is_own
from nixbench.arena.showcase.format import WORD, AgentFile, Bilingual, RunRecord, ShowcaseCase
from nixbench.arena.showcase.parsing import default_file, parse_agent, read_json
from nixbench.arena.showcase.records import Showcase, ShowcaseRun
from nixbench.arena.showcase.registry import PENDING, load, pending
from nixbench.arena.showcase.table import write_tables
from nixbench.errors import InputError, did_you_mean
from nixbench.files import locked_folder, remove_tree, sync, write_whole
from nixbench.results.identity import AgentConfig, default_agent_id


class SubmittingAgent(msgspec.Struct, frozen=True, kw_only=True):
    """An agent in the registry needs only its id; a new one needs a label and a vendor too."""

    id: str
    label: str | None = None
    vendor: str | None = None
    harness: str | None = None
    effort: str | None = None


class Submission(msgspec.Struct, frozen=True, kw_only=True):
    maker: SubmittingAgent
    case: str
    note: Bilingual
    source: Path | None = None
    """The file, or a React project's folder. An `agent` case has none."""
    contributor: str | None = None
    variant: str | None = None
    showcase_only: bool = False
    provenance: dict[str, Any] | None = None
    """Facts about how it was made, kept in the run under this key."""


def name_maker(
    *,
    agent_id: str | None,
    model: str | None,
    harness: str | None,
    effort: str | None,
    label: str | None,
    vendor: str | None,
) -> SubmittingAgent:
    """Without an id or a label, the agent gets the benchmark's id and its model's name."""
    if not (agent_id or (model and harness)):
        raise InputError("who made it? Give --model and --harness, or --agent-id")
    return SubmittingAgent(
        id=agent_id or default_agent_id(AgentConfig(harness=harness or "", model=model, effort=effort)),
        label=label or model,
        vendor=vendor,
        harness=harness,
        effort=effort,
    )


def check(root: Path, submission: Submission) -> None:
    """Raise what `add` would for anything but the artifact, so that no attempt is paid for in vain."""
    _plan(load(root), submission)


def add(root: Path, submission: Submission) -> ShowcaseRun:
    """A further run on a case is filed beside the first. README tables, if there are any, follow."""
    if not root.is_dir():
        raise InputError(f"{root}: no such folder; give --data a folder that holds cases.json")
    with locked_folder(root):
        showcase = load(root)
        document, run = _plan(showcase, submission)
        _check_source(showcase.case(submission.case), submission.source)
        _clear_pending(showcase)
        if run.artifact and os.path.lexists(showcase.root / run.artifact):
            raise InputError(f"{showcase.root / run.artifact}: an empty folder is in the way; remove it")
        try:
            if run.artifact and submission.source:
                (showcase.root / PENDING).symlink_to(run.artifact)
                _copy(submission.source, showcase.root / run.artifact)
                if problems := list(
                    artifact_problems(showcase.root / run.artifact, showcase.case(run.case).kind)
                ):
                    raise InputError("\n".join(problems))
            # The run exists from the moment that this file is replaced.
            path = showcase.root / "models" / f"{run.agent}.json"
            path.parent.mkdir(exist_ok=True)
            write_whole(path, (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode())
            sync(path.parent)
        finally:
            _clear_pending(showcase := load(root))
        with suppress(InputError):
            write_tables(showcase)
        return run


def _plan(showcase: Showcase, submission: Submission) -> tuple[dict[str, Any], ShowcaseRun]:
    case, maker = showcase.case(submission.case), submission.maker
    path, document = _agent_file(showcase, maker)
    cases, problems = {case.id: case for case in showcase.cases}, list[str]()
    folder = parse_agent(document, path, cases, []).folder
    if any(agent.folder == folder and agent.id != maker.id for agent in showcase.agents):
        raise InputError(f"{path}: outputs/{folder} belongs to another agent; choose another id")
    file = _free_name(showcase, folder, case) if case.kind != "agent" else default_file(case)
    record = RunRecord(
        note=submission.note,
        file=UNSET if file == default_file(case) else file,
        contributor=UNSET if submission.contributor is None else submission.contributor,
        variant=UNSET if submission.variant is None else submission.variant,
        evaluation="showcase" if submission.showcase_only else UNSET,
        provenance=submission.provenance or UNSET,
    )
    # Added to the file as it was read, so that keys which the format doesn't know are kept.
    entry = msgspec.to_builtins(record)
    earlier = document.setdefault("runs", {}).get(case.id)
    document["runs"][case.id] = (
        [*(earlier if isinstance(earlier, list) else [earlier]), entry] if earlier else entry
    )
    agent = parse_agent(document, path, cases, problems)
    if problems:
        raise InputError("\n".join(problems))
    return document, [run for run in agent.runs if run.case == case.id][-1]


def _agent_file(showcase: Showcase, maker: SubmittingAgent) -> tuple[Path, dict[str, Any]]:
    if not re.fullmatch(WORD, maker.id) or len(maker.id) > 200:
        raise InputError(
            f'"{maker.id}" is no agent id; use up to 200 of a-z and 0-9, with single hyphens between'
        )
    path = showcase.root / "models" / f"{maker.id}.json"
    if path.exists():
        return path, read_json(path)
    if not (maker.label and maker.vendor):
        hint = did_you_mean(maker.id, (agent.id for agent in showcase.agents))
        raise InputError(f"{path}: no such agent yet{hint}; give --label and --vendor to register it")
    file = AgentFile(
        label=maker.label,
        vendor=maker.vendor,
        harness=maker.harness or "",
        effort=maker.effort or "",
        folder=maker.id,
    )
    return path, msgspec.to_builtins(file)


def _free_name(showcase: Showcase, folder: str, case: ShowcaseCase) -> str:
    taken = {run.artifact for run in showcase.runs} | {f"outputs/{agent.folder}" for agent in showcase.agents}
    suffix = "" if case.kind == "react" else f".{case.kind}"
    names = itertools.chain([default_file(case)], (f"{case.id}-{n}{suffix}" for n in itertools.count(2)))
    return next(name for name in names if f"outputs/{folder}/{name}" not in taken)


def _check_source(case: ShowcaseCase, source: Path | None) -> None:
    if case.kind == "agent":
        if source:
            raise InputError(f'{source}: "{case.id}" takes no artifact; describe the result in the note')
    elif source is None:
        raise InputError(f'"{case.id}" needs an artifact; give the {case.kind} that the agent made')
    elif source.is_symlink():
        raise InputError(f"{source}: a link; give the artifact itself")
    elif problems := list(artifact_problems(source, case.kind)):
        raise InputError("\n".join(problems))


def _copy(source: Path, target: Path) -> None:
    files = list(files_under(source)) if source.is_dir() else [source]
    for file in files:
        relative = file.relative_to(source)
        if not is_own(relative):
            continue
        (target / relative).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target / relative, follow_symlinks=False)
        if not file.is_symlink():
            sync(target / relative)
    sync(target.parent)


def _clear_pending(showcase: Showcase) -> None:
    if draft := pending(showcase):
        remove_tree(draft)
        with suppress(OSError):
            draft.parent.rmdir()
    (showcase.root / PENDING).unlink(missing_ok=True)
