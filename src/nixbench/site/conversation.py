"""An ATIF trajectory as turns that can be read."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from nixbench.site.evidence import read_whole
from nixbench.site.scrub import Scrubber

MOST_TURNS = 300
MOST_TEXT = 6000
MOST_CHARACTERS = 400_000


class _Call(msgspec.Struct):
    tool_call_id: str = ""
    function_name: str = ""
    arguments: dict[str, Any] = {}


class _Result(msgspec.Struct):
    source_call_id: str | None = None
    content: Any = None


class _Observation(msgspec.Struct):
    results: list[_Result] = []


class _Step(msgspec.Struct):
    source: str = "agent"
    message: Any = ""
    reasoning_content: str | None = None
    tool_calls: list[_Call] | None = None
    observation: _Observation | None = None


class _Trajectory(msgspec.Struct):
    steps: list[_Step]
    notes: str | None = None


@dataclass(frozen=True)
class ShownCall:
    name: str
    arguments: list[tuple[str, str]]
    result: str


@dataclass(frozen=True)
class Turn:
    source: str
    message: str
    reasoning: str
    calls: list[ShownCall]


@dataclass(frozen=True)
class Conversation:
    turns: list[Turn]
    remark: str = ""


def read_conversation(path: Path, scrub: Scrubber) -> Conversation | None:
    if not path.exists():
        return None
    try:
        trajectory = msgspec.json.decode(read_whole(path) or "", type=_Trajectory)
        reader, turns = _Reader(scrub), list[Turn]()
        for step in trajectory.steps[:MOST_TURNS]:
            if reader.room > 0:
                turns.append(reader.turn(step))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return Conversation([], "trajectory.json is damaged or too large to show.")
    more = len(trajectory.steps) - len(turns)
    remarks = (reader.text(trajectory.notes), f"{more:,} later steps are in trajectory.json." if more else "")
    return Conversation(turns, " ".join(filter(None, remarks)))


class _Reader:
    def __init__(self, scrub: Scrubber) -> None:
        self._scrub, self.room = scrub, MOST_CHARACTERS

    def turn(self, step: _Step) -> Turn:
        results = step.observation.results if step.observation else []
        asked = {call.tool_call_id: call for call in step.tool_calls or ()}
        answers = {result.source_call_id: result.content for result in results}
        pairs = [(call, answers.get(name)) for name, call in asked.items()]
        pairs += [
            (_Call(function_name="result"), r.content) for r in results if r.source_call_id not in asked
        ]
        calls = [self._call(call, answer) for call, answer in pairs if self.room > 0]
        source = step.source if step.source in ("system", "user") else "agent"
        return Turn(source, self.text(step.message), self.text(step.reasoning_content), calls)

    def _call(self, call: _Call, answer: object) -> ShownCall:
        arguments = [(self.text(k), self.text(v)) for k, v in call.arguments.items() if self.room > 0]
        return ShownCall(self.text(call.function_name), arguments, self.text(answer))

    def text(self, value: object) -> str:
        if isinstance(value, list) and all(isinstance(part, dict) and "text" in part for part in value):
            value = "\n".join(str(part["text"]) for part in value)
        whole = (
            ""
            if value is None
            else value
            if isinstance(value, str)
            else json.dumps(value, ensure_ascii=False)
        )
        # Scrubbed well past the cut, so that no secret is cut in two first.
        text = self._scrub.text(whole[: 2 * MOST_TEXT])
        if len(whole) > MOST_TEXT:
            text = f"{text[:MOST_TEXT]}\n[cut here; {len(whole):,} characters in all]"
        self.room -= len(text) + 50
        return text
