"""Look at a folder's entries before any is opened. A run or a plan with a link, a device or a huge file is never read."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from nixbench.files import entries_under
from nixbench.report.load import RUN_NAME
from nixbench.report.verified import is_kept_tree
from nixbench.sandbox.job import MIB
from nixbench.verify.objections import Objections

LARGEST_RECORD_MIB, LARGEST_FILE_MIB = 64, 512


@dataclass
class SafeParts:
    runs: set[Path] = field(default_factory=set)
    plans: list[Path] = field(default_factory=list)
    refused: set[Path] = field(default_factory=set)
    """The runs that are there, and can't be read safely."""


def find_safe_parts(objections: Objections) -> SafeParts:
    """Runs are found as `report` finds them: at any depth, but not in hidden folders."""
    parts, pending = SafeParts(), [objections.root]
    for folder in pending:
        if _is_run(folder, objections.root):
            (parts.runs if _is_plain_tree(folder, objections) else parts.refused).add(folder)
            continue
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            objections.problem("", f"{folder}: {error.strerror}")
            continue
        for entry in (each for each in entries if not each.name.startswith(".") or folder.name == "studies"):
            if fault := _fault(entry):
                objections.problem("", f"{entry.path}: {fault}")
            elif entry.is_dir():
                pending.append(Path(entry.path))
            elif entry.name == "plan.json" and folder.parent.name == "studies":
                parts.plans.append(Path(entry.path))
    return parts


def _is_run(folder: Path, root: Path) -> bool:
    has_summary = folder != root and os.path.lexists(folder / "summary.json")
    return folder.parent.name != "studies" and (has_summary or bool(RUN_NAME.fullmatch(folder.name)))


def _is_plain_tree(run: Path, objections: Objections) -> bool:
    try:
        faults = [
            f"{entry.path}: {fault}"
            for _, entry in entries_under(run, is_kept_tree)
            if (fault := _fault(entry))
        ]
    except OSError as error:
        faults = [f"{error.filename}: {error.strerror}"]
    for fault in faults[:5]:
        objections.problem("", fault)
    return not faults


def _fault(entry: os.DirEntry[str]) -> str | None:
    if entry.is_symlink():
        return "is a link, which could lead to any file of this machine"
    if not (entry.is_dir() or entry.is_file()):
        return "is neither a file nor a folder"
    most = LARGEST_RECORD_MIB if entry.name.endswith((".json", ".jsonl")) else LARGEST_FILE_MIB
    return f"is larger than {most} MiB" if entry.is_file() and entry.stat().st_size > most * MIB else None
