"""Splitting a reply into JSON values as it passes, whether it is server-sent events or one document."""

from collections.abc import Callable

from nixbench.agents.gateway.wire.base import Json, parse

MAX_EVENT = 16 * 2**20
MAX_HEAD = 2**14


class EventReader:
    def __init__(self, take: Callable[[Json], None]) -> None:
        self.head = b""
        """The reply's start, for errors."""
        self.skipped = False
        """Whether an event was too large to read."""
        self._take = take
        self._line = bytearray()
        self._data = bytearray()
        # Compatible servers are careless with Content-Type, so the first character decides.
        self._is_document: bool | None = None

    def feed(self, chunk: bytes) -> None:
        self.head += chunk[: MAX_HEAD - len(self.head)]
        if self._is_document is None and (start := chunk.lstrip()[:1]):
            self._is_document = start in b"{["
        if self._is_document:
            self._grow(self._data, chunk)
            return
        *lines, rest = chunk.split(b"\n")
        for line in lines:
            self._grow(self._line, line)
            self._end_line()
        self._grow(self._line, rest)

    def end(self) -> bool:
        """Whether the reply was one whole document."""
        if not self._is_document:
            self._end_line()
        return self._dispatch() and bool(self._is_document)

    def _grow(self, buffer: bytearray, more: bytes | bytearray) -> None:
        if len(buffer) + len(more) > MAX_EVENT:
            self.skipped = True
            buffer.clear()
        else:
            buffer += more

    def _end_line(self) -> None:
        if self._line.startswith(b"data:"):
            self._grow(self._data, self._line[5:])
        elif not self._line.strip():
            self._dispatch()
        self._line.clear()

    def _dispatch(self) -> bool:
        if not self._data:
            return False
        events = Json({"done": True}) if self._data.strip() == b"[DONE]" else parse(self._data)
        self._data.clear()
        for event in events:
            self._take(event)
        return bool(events)
