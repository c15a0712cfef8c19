"""From a folder's JSON to records, noting every problem on the way."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.inspect import DictType, Metadata, StructType, Type, type_info
from msgspec.structs import FieldInfo

from nixbench.arena.showcase.format import MAX_VARIANT_UNITS, WORD, AgentFile, RunRecord, ShowcaseCase
from nixbench.arena.showcase.records import ShowcaseAgent, ShowcaseRun
from nixbench.errors import InputError, did_you_mean
from nixbench.files import read_text

Record = TypeVar("Record", bound=msgspec.Struct)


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


def parse_cases(document: object, path: Path, problems: list[str]) -> dict[str, ShowcaseCase]:
    if not isinstance(document, list):
        raise InputError(f"{path}: not an array; write the cases as [...]")
    cases: dict[str, ShowcaseCase] = {}
    for where, item in _items(document, f"{path}: "):
        case = _record(ShowcaseCase, item, where, problems)
        if case.id in cases:
            problems.append(f"{where}id is {_quoted(case.id)}; give each case an id of its own")
        elif case.id:
            cases[case.id] = case
    return cases


def parse_agent(
    document: object, path: Path, cases: Mapping[str, ShowcaseCase], problems: list[str]
) -> ShowcaseAgent:
    if not isinstance(document, dict):
        raise InputError(f"{path}: not an object; write the agent as {{...}}")
    if not re.fullmatch(WORD, path.stem):
        problems.append(f'{path}: "{path.stem}" is no agent id; use a-z and 0-9, with single hyphens between')
    agent = ShowcaseAgent(path.stem, _record(AgentFile, document, f"{path}: ", problems))
    runs: list[ShowcaseRun] = []
    for case, records in agent.file.runs.items():
        where = f"{path}: runs.{case}"
        if case not in cases:
            problems.append(f"{where} is no case{did_you_mean(case, cases)}; use an id from cases.json")
            continue
        for place, record in _items(records, where):
            problems += (place + problem for problem in _run_problems(record, cases[case]))
            run = _place_run(record, agent, cases[case])
            if run.artifact and any((run.case, run.artifact) == (r.case, r.artifact) for r in runs):
                problems.append(f"{where} names {run.artifact} twice; give each run a file of its own")
            runs.append(run)
    return msgspec.structs.replace(agent, runs=tuple(runs))


def default_file(case: ShowcaseCase) -> str:
    return case.id if case.kind == "react" else f"{case.id}.{case.kind}"


def _run_problems(record: RunRecord, case: ShowcaseCase) -> Iterator[str]:
    """The rules that a JSON Schema can't state."""
    if record.evaluation and case.kind == "agent":
        yield 'evaluation is "showcase"; leave the key out, since an agent case has no battles'
    if record.variant and len(record.variant.encode("utf-16-le")) > 2 * MAX_VARIANT_UNITS:
        yield f"agentName is {_quoted(record.variant)}; shorten it to {MAX_VARIANT_UNITS} UTF-16 units"


def _place_run(record: RunRecord, agent: ShowcaseAgent, case: ShowcaseCase) -> ShowcaseRun:
    has_artifact = case.kind in ("html", "svg", "react")
    return ShowcaseRun(
        agent=agent.id,
        case=case.id,
        note=record.note,
        artifact=f"outputs/{agent.folder}/{record.file or default_file(case)}" if has_artifact else None,
        contributor=record.contributor.strip() if record.contributor else None,
        variant=record.variant or None,
        showcase_only=bool(record.evaluation),
    )


def _record(kind: type[Record], value: object, where: str, problems: list[str]) -> Record:
    """Field by field, since msgspec stops at the first problem. A wrong field is read as absent or blank."""
    if not isinstance(value, dict):
        problems.append(_no_object(where))
        return _record(kind, {}, where, [])
    values: dict[str, object] = {}
    for field, shape in _fields(kind):
        key, given = field.encode_name, value.get(field.encode_name)
        if key not in value and not field.required:
            continue
        if isinstance(shape, StructType):
            values[field.name] = _record(shape.cls, given, f"{where}{key}.", problems)
        elif isinstance(shape, DictType):
            values[field.name] = _runs(given, f"{where}{key}.", problems)
        else:
            try:
                values[field.name] = msgspec.convert(given, field.type)
            except msgspec.ValidationError:
                assert isinstance(shape, Metadata) and shape.extra_json_schema
                fix = shape.extra_json_schema["description"] + (
                    "" if field.required else ", or leave the key out"
                )
                problems.append(f"{where}{key} is {_quoted(given) if key in value else 'missing'}; use {fix}")
                values[field.name] = "" if field.required else field.default
    return kind(**values)


def _runs(value: object, where: str, problems: list[str]) -> dict[str, RunRecord | list[RunRecord]]:
    if not isinstance(value, dict):
        problems.append(_no_object(where))
        return {}
    runs: dict[str, RunRecord | list[RunRecord]] = {}
    for case, given in value.items():
        if given == []:
            problems.append(f"{where}{case} is an empty array; add a run, or leave the key out")
        records = [_record(RunRecord, item, place, problems) for place, item in _items(given, where + case)]
        runs[case] = records if isinstance(given, list) else records[0]
    return runs


@cache
def _fields(kind: type[msgspec.Struct]) -> list[tuple[FieldInfo, Type]]:
    return [(field, type_info(field.type)) for field in msgspec.structs.fields(kind)]


def _items(value: object, where: str) -> list[tuple[str, Any]]:
    """An array's items, or else the value itself, each with the start of its messages."""
    if isinstance(value, list):
        return [(f"{where}[{place}].", item) for place, item in enumerate(value)]
    return [(f"{where}.", value)]


def _no_object(where: str) -> str:
    return f"{where.rstrip('.')} is missing or not an object; write it as {{...}}"


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:60]
