"""Brand icons from lobe-icons, found by name."""

import base64
import re
from collections.abc import Iterator
from pathlib import Path

PACKAGE = "@lobehub/icons-static-svg/icons"
# Families whose icon goes by another name.
ALIASES = {
    **dict.fromkeys(("gpt", "chatgpt", "o"), "openai"),
    **dict.fromkeys(("opus", "sonnet", "haiku"), "claude"),
    **dict.fromkeys(("codestral", "devstral", "magistral"), "mistral"),
    "glm": "zai",
    "llama": "meta",
    "mimo": "xiaomimimo",
    "xiaomi": "xiaomimimo",
    "ernie": "wenxin",
}
WHITE = re.compile(rb'fill="(?:#fff|#ffffff|white)"', re.IGNORECASE)


class BrandIcons:
    def __init__(self, modules: Path | None) -> None:
        self._files = {path.stem: path for path in (modules / PACKAGE).glob("*.svg")} if modules else {}

    def find(self, *names: str) -> str | None:
        """A data URL for the first of the names that has an icon."""
        keys = (ALIASES.get(key, key) for name in names for key in _keys(name))
        if not (key := next((key for key in keys if key in self._files), None)):
            return None
        data = self._files.get(f"{key}-color", self._files[key]).read_bytes()
        # Icons lie on white, and some coloured ones are drawn for black.
        if WHITE.search(data):
            data = self._files[key].read_bytes()
        return f"data:image/svg+xml;base64,{base64.b64encode(data).decode()}"


def _keys(name: str) -> Iterator[str]:
    """Longest first, and only from the start: the "Spark" that ends a model's name is not that brand."""
    words = re.findall(r"[a-z0-9]+", name.lower().rpartition("/")[2])
    for length in range(len(words), 0, -1):
        yield "".join(words[:length])
    if words:
        yield re.split(r"\d", words[0])[0]
