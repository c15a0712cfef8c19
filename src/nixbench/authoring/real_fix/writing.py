"""The texts of a task that is made from a fix, and what its author is told."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import jinja2
import tomlkit

from nixbench.authoring.real_fix.findings import Findings
from nixbench.corpus.trees import write_text
from nixbench.sources.lock import LockedInput
from nixbench.text import count, first_few

HERE = Path(__file__).parent
MOST_NAMED = 12
OPAQUE = ("module", '"<function>"')
CRITERIA = {
    "evaluates": (30, "evaluation", "What gave an error evaluates."),
    "mended": (40, "wrong-value", "What was broken is what the real fix made of it."),
    "rest-unchanged": (30, "wrong-value", "The other outputs are as they were."),
}


@dataclass(frozen=True)
class Entry:
    """The file from which a repository's outputs come."""

    folder: str
    name: str

    @property
    def is_flake(self) -> bool:
        return self.name == "flake.nix"

    def beside(self, name: str) -> str:
        return str(PurePosixPath(self.folder, name))


def observe_values(entry: Entry) -> dict[str, str]:
    folder = json.dumps(entry.folder, ensure_ascii=False).replace("$", "\\$")
    return {"folder": folder, "outputs": (HERE / "entries" / entry.name).read_text().rstrip()}


def write_judge(draft: Path, metadata: Mapping[str, object], findings: Findings, seconds: float) -> str:
    """Leaves out a criterion that nothing could fail. Gives the one that the starter fails."""
    used = {
        "evaluates": findings.errors,
        "mended": True,
        "rest-unchanged": findings.unchanged or findings.either,
    }
    points = {name: CRITERIA[name][0] for name in CRITERIA if used[name]}
    points["mended"] += 100 - sum(points.values())
    criteria = [
        {
            "id": name,
            "description": CRITERIA[name][2],
            "points": each,
            "required": True,
            "failure_class": CRITERIA[name][1],
        }
        for name, each in points.items()
    ]
    limit = max(120, 60 * math.ceil(seconds / 10))
    write_text(
        draft / "metadata.toml", tomlkit.dumps({**metadata, "timeout_seconds": limit, "criteria": criteria})
    )
    blocks = (draft / "tests/judge.py").read_text().rstrip().split("\n\n\n")
    kept = [
        block for block in blocks if not (name := re.match(r'@criterion\("(.*)"', block)) or used[name[1]]
    ]
    write_text(draft / "tests/judge.py", "\n\n\n".join(kept) + "\n")
    expected = {"mended": findings.mended, "unchanged": findings.unchanged, "either": findings.either}
    write_text(
        draft / "tests/expected.toml", tomlkit.dumps({name: each for name, each in expected.items() if each})
    )
    return next(iter(points))


def write_prompt(
    draft: Path, canary: str, entry: Entry, findings: Findings, newer: Sequence[LockedInput]
) -> None:
    """It has nothing of the fix, not even its message, but for the inputs that only the fix locks."""
    names = [
        f"`{name or entry.beside(entry.name)}`"
        for name in findings.errors or findings.missing or findings.mended
    ]
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    template = jinja2.Template((HERE / "prompt.md").read_text(), trim_blocks=True, keep_trailing_newline=True)
    text = template.render(
        canary=canary,
        subject=names[0] if names else "",
        names=names,
        listed=", ".join(names[:MOST_NAMED]) + more,
        errors=list(dict.fromkeys(findings.errors.values()))[:3],
        missing=bool(findings.missing),
        is_flake=entry.is_flake,
        folder=entry.folder,
        newer=newer,
    )
    write_text(draft / "prompt.md", text)


def why_no_judge(findings: Findings) -> str | None:
    if findings.mended:
        return None
    if not findings.unchanged and findings.unjudged:
        name, why = next(iter(findings.unjudged.items()))
        return f"no output can be judged ({name or 'the repository'}: {why})"
    return (
        "the two commits' outputs evaluate alike, so the fix lies where evaluating them doesn't reach: in a function or a "
        "module that no output uses, in a file's content, in a build or at run time"
    )


def left_to_write(task_id: str, findings: Findings) -> list[str]:
    steps = []
    if not findings.mended:
        steps.append(
            "tests/judge.py: write the criterion `mended`, with a probe in tests/observe.nix that shows the fault."
        )
    if findings.errors:
        steps.append(
            "prompt.md has only Nix's error. Add what you were trying to do, if the repository doesn't show it."
        )
    else:
        steps.append(
            "prompt.md has no symptom, since Nix gave no error. Describe it, or no agent can know what is wanted."
        )
    if findings.mended:
        steps.append(
            f"tests/expected.toml holds {count(len(findings.mended), 'output')} to what the real fix gave. Delete the facts "
            "in which another right fix could differ, and judge those by behaviour, as on the rig."
        )
    if opaque := [
        name for name, facts in findings.mended.items() if facts.get("value", facts.get("kind")) in OPAQUE
    ]:
        steps.append(
            f"Any function, or module that isn't empty, passes for {first_few(opaque)}. Add a criterion that uses it."
        )
    if findings.either:
        steps.append(
            f"The fix also changed {first_few(list(findings.either))}, which may be either way for now."
        )
    by_reason: dict[str, list[str]] = {}
    for name, why in findings.unjudged.items():
        by_reason.setdefault(why[:200], []).append(name or "the repository")
    steps += [f"Not judged: {first_few(names)}: {why}" for why, names in list(by_reason.items())[:5]]
    return [
        *steps,
        f"Save other right answers and plausible wrong ones with `nixbench answer save {task_id}`.",
    ]
