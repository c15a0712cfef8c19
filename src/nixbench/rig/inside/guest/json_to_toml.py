"""Write a JSON object as TOML. The values are those that nixpkgs' json2x writes, but every table is inline."""

import argparse
import json
from pathlib import Path


def main(*arguments: str) -> int:
    parser = argparse.ArgumentParser("json2x")
    parser.add_argument("--unwrap")
    parser.add_argument("format", choices=["toml"])
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    given = parser.parse_args(arguments)
    table = json.loads(given.input.read_bytes())
    pairs = _pairs(table[given.unwrap] if given.unwrap else table)
    given.output.write_text("".join(f"{pair}\n" for pair in pairs), encoding="utf-8")
    return 0


def _pairs(table: dict[str, object]) -> list[str]:
    return [f"{_toml(key)} = {_toml(value)}" for key, value in table.items()]


def _toml(value: object) -> str:
    if value is None:
        raise SystemExit("json2x: TOML has no null")
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
