"""What the gateway needs to know of any protocol."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from nixbench.agents.trajectory import MAX_TEXT, Call, Said, clip
from nixbench.results.usage import Usage

MAX_NAME = 200
MAX_CALLS = 128


class Json:
    """JSON from an agent or a server, where any part may be missing or of the wrong type."""

    __slots__ = ("value",)

    def __init__(self, value: object = None) -> None:
        self.value = value

    def __getitem__(self, key: str) -> "Json":
        return Json(self.value.get(key) if isinstance(self.value, dict) else None)

    def __iter__(self) -> Iterator["Json"]:
        """A list's items. A lone value stands for a list of one, as several APIs allow."""
        if isinstance(self.value, list):
            return map(Json, self.value)
        return iter(() if self.value is None else (self,))

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def fields(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def name(self) -> str:
        return self.text[:MAX_NAME]

    @property
    def count(self) -> int | None:
        return self.value if type(self.value) is int and 0 <= self.value < 2**48 else None

    def dump(self) -> str:
        """A string as it is, nothing as nothing, and all else as JSON."""
        if self.value is None or isinstance(self.value, str):
            return self.text
        return msgspec.json.encode(self.value).decode()

    def prose(self) -> str:
        """The text of a message's content, with a marker for each part that isn't text."""
        parts = (part.text or part["text"].text or _marker(part) for part in self)
        return "\n".join(part for part in parts if part)


def _marker(part: Json) -> str:
    kind = part["type"].name
    return f"[{kind}]" if kind and not kind.endswith("text") else ""


def parse(data: bytes | bytearray) -> Json:
    """Nothing, if it isn't JSON."""
    try:
        return Json(msgspec.json.decode(data))
    except (ValueError, RecursionError):
        return _parse_loosely(data)


def _parse_loosely(data: bytes | bytearray) -> Json:
    # JavaScript agents that shorten a tool's output can cut a surrogate pair in half. APIs accept the
    # lone escape and msgspec doesn't.
    import json

    try:
        mended = json.dumps(json.loads(data), ensure_ascii=False).encode(errors="replace")
        return Json(msgspec.json.decode(mended))
    except (ValueError, RecursionError):
        return Json()


def is_link(url: Json) -> bool:
    return url.text.lstrip()[:8].lower().startswith(("http://", "https://"))


@dataclass(frozen=True, kw_only=True)
class Asked:
    model: str
    effort: str | None
    stream: bool
    has_tools: bool
    max_output: int | None
    candidates: int = 1
    continues: bool = False
    """Part of the prompt is stored with the provider, so the request's size doesn't bound it."""


class Reply:
    """A reply put together from its events, or from its one body, in bounded space."""

    def __init__(self) -> None:
        self.text = ""
        self.reasoning = ""
        self.calls: dict[object, Call] = {}
        self.usage: Usage | None = None
        self.cache_write_1h_tokens = 0
        self.finished = False
        self.error: str | None = None
        self.model = ""
        self.ending = ""
        """Why the model stopped, in its protocol's word."""
        self.written = 0
        """Grows whenever the model is seen to produce something."""
        self.thinking = False
        """The provider has said that the model reasons, and has shown nothing since."""

    def take(self, event: Json) -> None:
        self.model = event["model"].name or self.model
        self.read(event)
        if event["error"]:
            self.error = clip(event["error"].dump())
        elif "error" in (event["type"].text, event["object"].text):
            self.error = clip(event.dump())

    def end_with(self, ending: Json) -> None:
        # A provider may follow a refusal with a usual ending.
        self.ending = self.ending or ending.name

    def read(self, event: Json) -> None:
        raise NotImplementedError

    def say(self, text: str = "", reasoning: str = "") -> None:
        self.wrote(text + reasoning)
        self.text = extend(self.text, text)
        self.reasoning = extend(self.reasoning, reasoning)

    def wrote(self, text: str) -> None:
        self.written += len(text)
        self.thinking &= not text

    def call(self, key: object) -> Call:
        self.wrote(" ")
        if key in self.calls or len(self.calls) < MAX_CALLS:
            return self.calls.setdefault(key, Call())
        return Call()


def all_output(usage: Json, prompt: int | None, output: int | None, reasoning: int | None) -> int | None:
    """OpenAI counts reasoning within the output. Others that speak its protocols, such as xAI and Google, don't."""
    if output is None:
        return None
    if prompt is not None and (rest := (usage["total_tokens"].count or 0) - prompt) > output:
        return rest
    return output + reasoning if reasoning and reasoning > output else output


def extend(text: str, more: str) -> str:
    return text if len(text) > MAX_TEXT else clip(text + more)


@dataclass(frozen=True, kw_only=True)
class Dialect:
    name: Literal["responses", "chat", "messages", "gemini"]
    asked: Callable[[Json, str], Asked]
    """From the request's body and its path."""
    web_tool: Callable[[Json], str | None]
    """Whatever in a request would have the provider go to the web."""
    said: Callable[[Json], Iterable[Said]]
    reply: Callable[[], Reply]
