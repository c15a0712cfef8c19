"""A trial's conversation as the gateway saw it, and the same in Harbor's ATIF 1.8."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec

from nixbench.results.usage import Usage

MAX_TEXT = 2**16
MAX_CHARACTERS = 2**23
MAX_STEPS = 4000
MAX_SEEN = 50_000
CLIPPED = "\n[clipped]"


def clip(text: str) -> str:
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + CLIPPED


@dataclass(frozen=True)
class Said:
    """One part of a request that the model did not write."""

    source: Literal["system", "user", "tool"]
    text: str
    call_id: str = ""
    tool: str = ""


@dataclass
class Call:
    id: str = ""
    name: str = ""
    arguments: str = ""
    result: str | None = None


@dataclass
class Step:
    source: Literal["system", "user", "agent"]
    message: str
    at: float
    """Seconds since the epoch."""
    reasoning: str = ""
    calls: list[Call] = field(default_factory=list)
    model: str | None = None
    effort: str | None = None
    usage: Usage | None = None


class Transcript:
    """Every request repeats the conversation so far; this keeps each part once, up to a fixed size."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.left_out = 0
        self._characters = 0
        self._seen: set[tuple[int, int]] = set()
        self._unanswered: list[Call] = []

    def hear(self, parts: Iterable[Said], at: float) -> None:
        repeats: Counter[int] = Counter()
        for part in parts:
            # A result is known by its call, since CLIs shorten old results as the context fills.
            key = hash((part.call_id, part.tool) if part.source == "tool" else (part.source, part.text))
            repeats[key] += 1
            if (key, repeats[key]) in self._seen or len(self._seen) >= MAX_SEEN:
                continue
            self._seen.add((key, repeats[key]))
            if part.source == "tool":
                self._answer(part, at)
            elif part.text:
                self.add(Step(part.source, clip(part.text), at))

    def add(self, step: Step) -> None:
        calls = sum(len(call.id) + len(call.name) + len(call.arguments) + 64 for call in step.calls)
        if len(self.steps) >= MAX_STEPS:
            self.left_out += 1
        elif self._fits(len(step.message) + len(step.reasoning) + calls):
            self.steps.append(step)
            self._unanswered += step.calls

    def _answer(self, part: Said, at: float) -> None:
        text = clip(part.text)
        waiting = [call for call in reversed(self._unanswered) if call.id and call.id == part.call_id]
        # Gemini's calls need not have ids; their results come in order, by name.
        waiting = waiting or [call for call in self._unanswered if not call.id and call.name == part.tool]
        if not waiting:
            self.add(Step("user", text, at))
        elif self._fits(len(text)):
            waiting[0].result = text
            self._unanswered = [call for call in self._unanswered if call.result is None]

    def _fits(self, characters: int) -> bool:
        if self._characters + characters > MAX_CHARACTERS:
            self.left_out += 1
            return False
        self._characters += characters
        return True


class Subject(msgspec.Struct, frozen=True, kw_only=True):
    """Who was asked what."""

    name: str
    instruction: str
    version: str | None = None
    model: str | None = None


def atif(subject: Subject, transcript: Transcript | None = None, usage: Usage | None = None) -> bytes:
    """The content of `trajectory.json`. With nothing on the wire it holds just the instruction."""
    steps: Sequence[Step] = transcript.steps if transcript else ()
    written = [_step(number, step) for number, step in enumerate(steps, 1)]
    written = written or [{"step_id": 1, "source": "user", "message": subject.instruction}]
    left_out = transcript.left_out if transcript else 0
    totals = {f"total_{name}": value for name, value in _metrics(usage or Usage()).items()}
    document = _present(
        schema_version="ATIF-v1.8",
        agent=_present(name=subject.name, version=subject.version or "unknown", model_name=subject.model),
        steps=written,
        notes=f"{left_out} steps or results were left out to limit the size." if left_out else None,
        final_metrics=totals | {"total_steps": len(written)},
    )
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def _step(number: int, step: Step) -> dict[str, Any]:
    calls = [(call.id or f"call-{number}-{index}", call) for index, call in enumerate(step.calls, 1)]
    results = [{"source_call_id": id, "content": c.result} for id, c in calls if c.result is not None]
    made = [{"tool_call_id": id, "function_name": c.name, "arguments": _arguments(c)} for id, c in calls]
    return _present(
        step_id=number,
        timestamp=datetime.fromtimestamp(step.at, UTC).isoformat(timespec="milliseconds"),
        source=step.source,
        model_name=step.model,
        reasoning_effort=step.effort,
        message=step.message,
        reasoning_content=step.reasoning or None,
        tool_calls=made or None,
        observation={"results": results} if results else None,
        metrics=_metrics(step.usage) if step.usage else None,
    )


def _arguments(call: Call) -> dict[str, Any]:
    try:
        return msgspec.json.decode(call.arguments or "{}", type=dict[str, Any])
    except (ValueError, RecursionError):
        # Free-form tools take text, and a model may write broken JSON; ATIF wants an object.
        return {"input": call.arguments}


def _metrics(usage: Usage) -> dict[str, Any]:
    return _present(
        prompt_tokens=usage.input_tokens,
        completion_tokens=usage.output_tokens,
        cached_tokens=usage.cached_tokens,
        # The format has no way to say "at least".
        cost_usd=None if usage.lower_bound else usage.cost_usd,
    )


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
