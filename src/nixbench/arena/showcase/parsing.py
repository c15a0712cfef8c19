"""From a folder's JSON to records, noting every problem on the way."""

import json
import math
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast, get_args

from nixbench.arena.showcase.records import (
    WORD,
    Bilingual,
    CaseCredit,
    CaseKind,
    ShowcaseAgent,
    ShowcaseCase,
    ShowcaseRun,
)
from nixbench.errors import InputError, did_you_mean
from nixbench.files import read_text

MAX_VARIANT_UNITS = 20
NOT_A_FILE_NAME = re.compile(r"[/\\\x00]|\.\.|\A\.?\Z")


def read_json(path: Path) -> Any:
    def once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, times in Counter(key for key, _ in pairs).items():
            if times > 1:
                raise InputError(f'{path}: the key "{key}" stands twice in one object; keep one')
        return dict(pairs)

    try:
        document = json.loads(read_text(path), object_pairs_hook=once)
        # Python accepts NaN and half a surrogate pair, which no page could carry.
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}; correct it") from None
    return document


class Fields:
    """One JSON object. A wrong field is noted, and read as blank so that the rest is still checked."""

    def __init__(self, value: object, where: str, problems: list[str]) -> None:
        self.where, self.problems = where, problems
        self.values: dict[str, Any] = value if isinstance(value, dict) else {}
        if not isinstance(value, dict):
            problems.append(f"{where.rstrip('.')} is missing or not an object; write it as {{...}}")
            self.problems = []

    def wrong(self, key: str, fix: str) -> None:
        shown = json.dumps(self.values[key], ensure_ascii=False)[:60] if key in self.values else "missing"
        self.problems.append(f"{self.where}{key} is {shown}; {fix}")

    def string(self, key: str, *, optional: bool = False, blank: bool = False) -> str:
        value = self.values.get(key)
        if isinstance(value, str) and (blank or value.strip()):
            return value
        if key in self.values or not optional:
            self.wrong(key, "write some text" + (", or leave the key out" if optional else ""))
        return ""

    def inner(self, key: str) -> "Fields":
        return Fields(self.values.get(key), f"{self.where}{key}.", self.problems)

    def text(self, key: str, *, blank: bool = False) -> Bilingual:
        both = self.inner(key)
        return Bilingual(both.string("zh", blank=blank), both.string("en", blank=blank))


def parse_cases(document: object, path: Path, problems: list[str]) -> dict[str, ShowcaseCase]:
    if not isinstance(document, list):
        raise InputError(f"{path}: not an array; write the cases as [...]")
    cases: dict[str, ShowcaseCase] = {}
    for place, item in enumerate(document):
        fields = Fields(item, f"{path}: [{place}].", problems)
        name, kind, tags = fields.string("id"), fields.values.get("kind"), fields.values.get("tags")
        if name in cases or (name and NOT_A_FILE_NAME.search(name)):
            fields.wrong("id", "give each case an id of its own, with no slash or ..")
            name = ""
        if kind not in get_args(CaseKind):
            fields.wrong("kind", "use html, svg, react or agent")
            kind = "agent"
        if not (isinstance(tags, list) and all(isinstance(tag, str) for tag in tags)):
            fields.wrong("tags", "use an array of strings")
            tags = []
        credit = fields.inner("credit") if "credit" in fields.values else None
        case = ShowcaseCase(
            id=name,
            index=fields.string("index"),
            kind=cast(CaseKind, kind),
            title=fields.text("title"),
            tagline=fields.text("tagline", blank=True),
            prompt=fields.text("prompt"),
            tags=tuple(tags),
            credit=CaseCredit(credit.string("text"), credit.string("url", blank=True)) if credit else None,
        )
        if name:
            cases[name] = case
    return cases


def parse_agent(
    document: object, path: Path, cases: Mapping[str, ShowcaseCase], problems: list[str]
) -> ShowcaseAgent:
    if not isinstance(document, dict):
        raise InputError(f"{path}: not an object; write the agent as {{...}}")
    fields, name = Fields(document, f"{path}: ", problems), path.stem
    if not WORD.fullmatch(name):
        problems.append(f'{path}: "{name}" is no agent id; use a-z and 0-9, with single hyphens between')
    order = document.get("order")
    if "order" in document and not (type(order) is int or (type(order) is float and math.isfinite(order))):
        fields.wrong("order", "use a number, or leave the key out")
        order = None
    folder = fields.string("artifactDir", optional=True, blank=True).strip()
    if folder and not (folder.count("/") < 2 and all(map(WORD.fullmatch, folder.split("/")))):
        fields.wrong("artifactDir", "use one word of a-z, 0-9 and hyphens, or two joined by /")
        folder = ""
    folder = folder or name
    runs: list[ShowcaseRun] = []
    listed = fields.inner("runs").values if "runs" in document else {}
    for case, entry in listed.items():
        where = f"{path}: runs.{case}"
        if case not in cases:
            problems.append(f"{where} is no case{did_you_mean(case, cases)}; use an id from cases.json")
            continue
        if entry == []:
            problems.append(f"{where} is an empty array; add a run, or leave the key out")
        items = {f"[{n}]": item for n, item in enumerate(entry)} if isinstance(entry, list) else {"": entry}
        for place, item in items.items():
            run = _run(Fields(item, f"{where}{place}.", problems), name, folder, cases[case])
            if run.artifact and any((run.case, run.artifact) == (r.case, r.artifact) for r in runs):
                problems.append(f"{where} names {run.artifact} twice; give each run a file of its own")
            runs.append(run)
    return ShowcaseAgent(
        id=name,
        label=fields.string("label").strip(),
        vendor=fields.string("vendor").strip(),
        harness=fields.string("harness", optional=True, blank=True).strip(),
        effort=fields.string("effort", optional=True, blank=True).strip(),
        order=order,
        folder=folder,
        sample=document.get("sample") is True,
        runs=tuple(runs),
    )


def default_file(case: ShowcaseCase) -> str:
    return case.id if case.kind == "react" else f"{case.id}.{case.kind}"


def _run(fields: Fields, agent: str, folder: str, case: ShowcaseCase) -> ShowcaseRun:
    file = fields.string("file", optional=True)
    if unsafe := bool(file and NOT_A_FILE_NAME.search(file)):
        fields.wrong("file", "use a plain name, with no /, backslash or ..")
    if "evaluation" in fields.values:
        if case.kind == "agent":
            fields.wrong("evaluation", "leave the key out, since an agent case has no battles")
        elif fields.values["evaluation"] != "showcase":
            fields.wrong("evaluation", 'use "showcase", or leave the key out')
    variant = fields.string("agentName", optional=True)
    if len(variant.encode("utf-16-le")) > 2 * MAX_VARIANT_UNITS:
        fields.wrong("agentName", f"shorten it to {MAX_VARIANT_UNITS} UTF-16 units")
    return ShowcaseRun(
        agent=agent,
        case=case.id,
        note=fields.text("note"),
        artifact=None if unsafe or case.kind == "agent" else f"outputs/{folder}/{file or default_file(case)}",
        contributor=fields.string("contributor", optional=True).strip() or None,
        variant=variant or None,
        showcase_only=fields.values.get("evaluation") == "showcase",
    )
