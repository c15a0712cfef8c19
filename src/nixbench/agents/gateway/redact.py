"""Keeping the real key out of whatever an API sends back."""

from urllib.parse import quote

from nixbench.text import SHORTEST_SECRET

MASK = b"[redacted]"


class Redactor:
    """Masks keys in a stream, even where one is split between chunks."""

    def __init__(self, *keys: str) -> None:
        spellings = [each for key in keys for each in (key, quote(key, safe=""), key.replace("/", "\\/"))]
        self._secrets = {each.encode() for each in spellings if len(each) >= SHORTEST_SECRET}
        self._held = b""

    def text(self, text: str) -> str:
        return self.whole(text.encode(errors="replace")).decode()

    def whole(self, data: bytes) -> bytes:
        for secret in self._secrets:
            data = data.replace(secret, MASK)
        return data

    def feed(self, chunk: bytes) -> bytes:
        """Holds back only an end that could be the key's start, so no event waits for the next."""
        data = self.whole(self._held + chunk)
        cut = len(data)
        for secret in self._secrets:
            start = data.find(secret[:1], max(0, len(data) - len(secret) + 1))
            while start >= 0 and not secret.startswith(data[start:]):
                start = data.find(secret[:1], start + 1)
            if start >= 0:
                cut = min(cut, start)
        self._held = data[cut:]
        return data[:cut]

    def flush(self) -> bytes:
        held, self._held = self._held, b""
        return held
