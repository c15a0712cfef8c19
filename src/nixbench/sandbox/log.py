"""A log of bounded size that keeps its head and tail, and no secret."""

import json
import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import IO, Self

MASK = b"[masked]"
CHUNK = 2**18
MARKER_ROOM = 128


class Masker:
    """Replaces secrets in a stream, also where one is split between chunks."""

    def __init__(self, secrets: Sequence[bytes]) -> None:
        longest_first = sorted(filter(None, secrets), key=len, reverse=True)
        self._pattern = re.compile(b"|".join(map(re.escape, longest_first))) if longest_first else None
        self._reach = len(longest_first[0]) - 1 if longest_first else 0
        self._held = b""

    def feed(self, chunk: bytes) -> bytes:
        if self._pattern is None:
            return chunk
        data = self._held + chunk
        cut = max(0, len(data) - self._reach)
        for match in self._pattern.finditer(data):
            if match.start() < cut < match.end():
                cut = match.end()
        self._held = data[cut:]
        return self._pattern.sub(MASK, data[:cut])

    def flush(self) -> bytes:
        held, self._held = self._held, b""
        return self._pattern.sub(MASK, held) if self._pattern else held


def mask(data: bytes, secrets: Sequence[bytes]) -> bytes:
    masker = Masker(secrets)
    return masker.feed(data) + masker.flush()


def mask_json(data: bytes, secrets: Sequence[bytes]) -> bytes:
    """Masks secrets as JSON spells them too, also where JSON is quoted within JSON."""
    spellings = {os.fsdecode(secret) for secret in secrets}
    for _ in range(2):
        spellings |= {
            json.dumps(text, ensure_ascii=plain)[1:-1] for text in spellings for plain in (True, False)
        }
    return mask(data, list(map(os.fsencode, spellings)))


class CappedLog:
    """The tail waits in a ring on disk, so memory stays flat however many jobs print at once."""

    def __init__(self, path: Path, limit: int, secrets: Sequence[bytes] = ()) -> None:
        self._path = path
        self._file = path.open("wb", buffering=0)
        self._masker = Masker(secrets)
        self._head_room = limit // 2
        self._ring_size = limit - self._head_room
        self._ring: IO[bytes] | None = None
        self._past_head = 0

    def __enter__(self) -> Self:
        return self

    def write(self, chunk: bytes) -> None:
        self._keep(self._masker.feed(chunk))

    def _keep(self, data: bytes) -> None:
        while data and self._head_room:
            written = self._file.write(data[: self._head_room])
            self._head_room -= written
            data = data[written:]
        while data:
            self._ring = self._ring or tempfile.TemporaryFile(dir=self._path.parent)  # noqa: SIM115
            offset = self._past_head % self._ring_size
            written = os.pwrite(self._ring.fileno(), data[: self._ring_size - offset], offset)
            self._past_head += written
            data = data[written:]

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        with self._file:
            self._keep(self._masker.flush())
            if self._ring is None:
                return
            with self._ring:
                position = 0
                if self._past_head > self._ring_size:
                    position = self._past_head - self._ring_size + MARKER_ROOM
                    self._file.write(f"\n[nixbench: {position:,} bytes left out]\n".encode())
                while position < self._past_head:
                    size = min(CHUNK, self._past_head - position)
                    position += self._file.write(
                        os.pread(self._ring.fileno(), size, position % self._ring_size)
                    )
