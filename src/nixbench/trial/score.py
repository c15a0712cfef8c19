"""What an evaluator's exit code and score file mean."""

import json
import math
import os
import stat
from dataclasses import dataclass, field
from pathlib import Path

from nixbench.corpus.task import Task

MAX_SCORE_BYTES = 1_000_000
MAX_NESTING = 50


@dataclass(frozen=True)
class Score:
    points: float = 0
    valid: bool = True
    criteria: dict[str, bool] = field(default_factory=dict)
    unjudged: tuple[str, ...] = ()
    """The unmet criteria that the evaluator could not decide."""
    detail: object = None
    """The file's content, or for an invalid one `{"error": why}`."""


class InvalidScore(Exception):
    pass


def read_score(path: Path, task: Task, *, accepted: bool) -> Score:
    """`accepted` says that the evaluator exited 0."""
    if not os.path.lexists(path):
        return Score(task.max_score if accepted else 0)
    try:
        return _interpret(_parse(_read(path)), task, accepted=accepted)
    except InvalidScore as why:
        return Score(valid=False, detail={"error": str(why)})


def _read(path: Path) -> bytes:
    if not stat.S_ISREG(path.lstat().st_mode):
        raise InvalidScore("it is not a plain file")
    try:
        with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
            data = file.read(MAX_SCORE_BYTES + 1)
    except OSError as error:
        raise InvalidScore(f"it can't be read ({error.strerror})") from None
    if len(data) > MAX_SCORE_BYTES:
        raise InvalidScore(f"it is larger than {MAX_SCORE_BYTES:,} bytes")
    return data


def _parse(data: bytes) -> object:
    try:
        return _storable(json.loads(data), MAX_NESTING)
    except (ValueError, RecursionError) as error:
        raise InvalidScore(f"it is not JSON ({error})" if data.strip() else "it is empty") from None


def _storable(value: object, depth: int) -> object:
    """The value as it can be written again. Python's reader accepts more than JSON has."""
    if depth == 0:
        raise InvalidScore(f"it is nested more than {MAX_NESTING} deep")
    if isinstance(value, float) and not math.isfinite(value):
        raise InvalidScore("it holds a number that is not finite")
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, list):
        return [_storable(item, depth - 1) for item in value]
    if isinstance(value, dict):
        return {_storable(key, depth): _storable(item, depth - 1) for key, item in value.items()}
    return value


def _interpret(detail: object, task: Task, *, accepted: bool) -> Score:
    if (
        isinstance(detail, dict)
        and detail.get("schema_version") == 2
        and (task.criteria or "score" not in detail)
    ):
        held = _criteria(detail.get("criteria"), task)
        if not isinstance(detail.get("notes", []), list):
            raise InvalidScore("its notes are not a list")
        if accepted != all(held[criterion.id] for criterion in task.criteria if criterion.required):
            raise InvalidScore("its criteria and the evaluator's exit code disagree")
        points = sum(criterion.points for criterion in task.criteria if held[criterion.id])
        return Score(
            task.max_score if all(held.values()) else points,
            criteria=held,
            unjudged=_unjudged(detail.get("unjudged", []), held),
            detail=detail,
        )
    number = detail.get("score") if isinstance(detail, dict) else detail
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise InvalidScore("it holds neither a number nor an object with a numeric score")
    return Score(max(0, min(number, task.max_score)), detail=detail)


def _criteria(held: object, task: Task) -> dict[str, bool]:
    names = [criterion.id for criterion in task.criteria]
    if not names:
        raise InvalidScore("it reports criteria, and metadata.toml declares none")
    if (
        not isinstance(held, dict)
        or set(held) != set(names)
        or not all(isinstance(v, bool) for v in held.values())
    ):
        raise InvalidScore(f"its criteria must give true or false for exactly {', '.join(names)}")
    return {name: held[name] for name in names}


def _unjudged(named: object, held: dict[str, bool]) -> tuple[str, ...]:
    unmet = [name for name, holds in held.items() if not holds]
    if not isinstance(named, list) or not all(name in unmet for name in named):
        raise InvalidScore("its `unjudged` must be a list of criteria that are unmet")
    return tuple(name for name in unmet if name in named)
