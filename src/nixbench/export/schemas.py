"""JSON Schemas of the stored files, made from their records. Files that are read field by field get one here."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, UnsetType

from nixbench.results.records import RunSummary, StudySummary, TrialResult
from nixbench.study.plan import Plan


class CriteriaScore(msgspec.Struct, kw_only=True):
    """`<run>/<task>/score.json`, from an evaluator with criteria."""

    schema_version: Literal[2]
    criteria: dict[str, bool]
    unjudged: list[str] = []
    notes: list[Any] = []


class PlainScore(msgspec.Struct):
    """`<run>/<task>/score.json`, from any other."""

    score: float


Filled = Annotated[str, msgspec.Meta(pattern=r"\S")]


class Text(msgspec.Struct):
    zh: str
    en: str


class Credit(msgspec.Struct):
    text: Filled
    url: str


class Case(msgspec.Struct, kw_only=True):
    """An item of a showcase's `cases.json`."""

    id: Filled
    index: Filled
    kind: Literal["html", "svg", "react", "agent"]
    title: Text
    tagline: Text
    prompt: Text
    tags: list[str]
    credit: Credit | UnsetType = UNSET


class ShowcaseRun(msgspec.Struct, kw_only=True, rename="camel"):
    note: Text
    file: Filled | UnsetType = UNSET
    contributor: str | UnsetType = UNSET
    agent_name: str | UnsetType = UNSET
    evaluation: str | UnsetType = UNSET


class ShowcaseAgent(msgspec.Struct, kw_only=True, rename="camel"):
    """A showcase's `models/<id>.json`."""

    label: Filled
    vendor: Filled
    harness: str = ""
    effort: str = ""
    order: float | UnsetType = UNSET
    artifact_dir: str = ""
    sample: bool = False
    runs: dict[str, ShowcaseRun | list[ShowcaseRun]] = {}


RECORDS: dict[str, tuple[Any, ...]] = {
    "result": (TrialResult,),
    "run": (RunSummary,),
    "study": (StudySummary,),
    "plan": (Plan,),
    "score": (CriteriaScore, PlainScore, float),
    "cases": (list[Case],),
    "agent": (ShowcaseAgent,),
}


def schema_of(name: str) -> dict[str, Any]:
    forms, definitions = msgspec.json.schema_components(RECORDS[name])
    root = forms[0] if len(forms) == 1 else {"anyOf": list(forms)}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}
