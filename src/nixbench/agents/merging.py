"""A CLI's settings file as the user gave it, with the adapter's settings laid over it."""

import json
import re
import tomllib
from typing import Any

from nixbench.errors import InputError
from nixbench.files import decode_text

# Gemini CLI and pi allow comments in their JSON. A string is matched too, so that a URL in one is left alone.
STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', re.DOTALL)


def merge_settings(place: str, users: bytes, adapters: str) -> str:
    """Tables are merged and lists joined. Where both set a value, the adapter's holds."""
    where = f"--agent-file {place}"
    if not place.endswith((".toml", ".json")):
        raise InputError(f"{where}: the adapter writes that file itself; choose another place")
    text, is_toml = decode_text(users, where), place.endswith(".toml")
    try:
        given = tomllib.loads(text) if is_toml else json.loads(_without_comments(text).strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where}: not valid {'TOML' if is_toml else 'JSON'}: {error}; correct it") from None
    if not isinstance(given, dict):
        raise InputError(f"{where}: is not a JSON object; write the settings between {{ and }}")
    if not is_toml:
        return json.dumps(_merged(given, json.loads(adapters)), indent=2)
    import tomlkit

    return tomlkit.dumps(_merged(given, tomllib.loads(adapters)))


def _without_comments(text: str) -> str:
    return STRING_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


def _merged(under: Any, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _merged(under.get(key), value) for key, value in over.items()}
    if isinstance(under, list) and isinstance(over, list):
        return [*(item for item in under if item not in over), *over]
    return over
