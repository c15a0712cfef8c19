"""Typed fields of a TOML table, with errors that name the file, the field and the fix."""

import json
import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, NoReturn

from nixbench.errors import InputError, did_you_mean

WORD = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
LARGEST_NUMBER = 10**9


@dataclass(frozen=True)
class Fields:
    """A method with no default requires its field."""

    path: Path
    table: Mapping[str, Any]
    prefix: str = ""

    def refuse(self, key: str, fix: str) -> NoReturn:
        if key in self.table:
            found = json.dumps(self.table[key], default=str, ensure_ascii=False)[:80]
            raise InputError(f"{self.path}: {self.prefix}{key} is {found}; use {fix}")
        close = did_you_mean(key, self.table).replace("did you mean", "is it misspelt as")
        raise InputError(f"{self.path}: {self.prefix}{key} is missing{close}; set it to {fix}")

    def only(self, *known: str) -> None:
        for key in self.table:
            if key not in known:
                raise InputError(
                    f"{self.path}: {self.prefix}{key} is not a known key{did_you_mean(key, known)}; "
                    f"use {_either(known)}"
                )

    def text(self, key: str, default: str | None = None) -> str:
        value = self.table.get(key, default)
        if not isinstance(value, str) or not (value.strip() or value == default):
            self.refuse(key, "text in quotes")
        return value

    def word(self, key: str, default: str | None = None) -> str:
        value = self.table.get(key, default)
        if not isinstance(value, str) or not WORD.fullmatch(value) or len(value) > 128:
            self.refuse(key, "up to 128 lower-case letters and digits, in groups joined by hyphens")
        return value

    def choice(self, key: str, options: Collection[str], default: str | None = None) -> str:
        value = self.table.get(key, default)
        if not isinstance(value, str) or value not in options:
            self.refuse(key, _either(options))
        return value

    def flag(self, key: str, default: bool) -> bool:
        value = self.table.get(key, default)
        if not isinstance(value, bool):
            self.refuse(key, "true or false, without quotes")
        return value

    def number(self, key: str, *, whole: bool = False, zero: bool = False) -> float:
        value = self.table.get(key)
        if (
            isinstance(value, bool)
            or not isinstance(value, int if whole else int | float)
            or not 0 <= value <= LARGEST_NUMBER
            or math.isclose(value, 0) > zero
        ):
            self.refuse(key, f"a positive {'integer' if whole else 'number'}, without quotes")
        assert isinstance(value, int | float)
        return value

    def texts(self, key: str, default: tuple[str, ...] | None = None) -> tuple[str, ...]:
        value = self.table.get(key, default)
        if not isinstance(value, list | tuple) or not all(isinstance(item, str) and item for item in value):
            self.refuse(key, 'a list of texts, such as ["a", "b"]')
        return tuple(value)

    def paths(self, key: str) -> tuple[str, ...]:
        values = self.texts(key, ())
        if not all(map(is_inner_path, values)):
            self.refuse(key, "relative paths without ..")
        return values

    def section(self, key: str) -> "Fields":
        value = self.table.get(key, {})
        if not isinstance(value, dict):
            self.refuse(key, f"a [{self.prefix}{key}] table")
        return Fields(self.path, value, f"{self.prefix}{key}.")

    def sections(self, key: str) -> list["Fields"]:
        value = self.table.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            self.refuse(key, f"[[{key}]] tables")
        return [Fields(self.path, item, f"{key}[{number}].") for number, item in enumerate(value, 1)]


def is_inner_path(text: str) -> bool:
    path = PurePosixPath(text)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts and "\0" not in text


def _either(options: Collection[str]) -> str:
    *first, last = options or ["nothing"]
    return f"{', '.join(first)} or {last}" if first else last
