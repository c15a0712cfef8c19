"""JSON Schemas of the stored files, made from their records. An evaluator's score file gets its records here."""

from typing import Any, Literal

import msgspec

from nixbench.arena.showcase.format import AgentFile, ShowcaseCase
from nixbench.results.records import RunSummary, StudySummary, SweepSummary, TrialResult
from nixbench.study.plan import Plan, SweepPlan


class CriteriaScore(msgspec.Struct, kw_only=True):
    """`<run>/<task>/score.json`, from an evaluator with criteria."""

    schema_version: Literal[2]
    criteria: dict[str, bool]
    unjudged: list[str] = []
    notes: list[Any] = []


class PlainScore(msgspec.Struct):
    """`<run>/<task>/score.json`, from any other."""

    score: float


RECORDS: dict[str, tuple[Any, ...]] = {
    "result": (TrialResult,),
    "run": (RunSummary,),
    "study": (StudySummary, SweepSummary),
    "plan": (Plan, SweepPlan),
    "score": (CriteriaScore, PlainScore, float),
    "cases": (list[ShowcaseCase],),
    "agent": (AgentFile,),
}


def schema_of(name: str) -> dict[str, Any]:
    forms, definitions = msgspec.json.schema_components(RECORDS[name])
    root = forms[0] if len(forms) == 1 else {"anyOf": list(forms)}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}
