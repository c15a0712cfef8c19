"""Edit a task's answers.toml, and keep its comments and its order."""

import tomllib
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Table

from nixbench.errors import InputError
from nixbench.files import read_text


class AnswerIndex:
    """Changes only `text`; the caller writes it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path) if path.exists() else ""
        self.changed = False

    def get(self, label: str, key: str) -> Any:
        return _entry(tomllib.loads(self.text), label).get(key)

    def set(self, label: str, key: str, value: object) -> None:
        """None removes the key."""
        if self.get(label, key) == value:
            return
        wanted = tomllib.loads(self.text)
        if value is None:
            del _entry(wanted, label)[key]
        else:
            _entry(wanted, label)[key] = value
        try:
            text = self._edited(label, key, value)
            if tomllib.loads(text) != wanted:
                raise ValueError
        except ValueError:
            raise InputError(
                f"{self.path}: {key} can't be set for {label} in the way that the file is written; "
                "give each answer a header of its own, such as [right.NAME]"
            ) from None
        self.text, self.changed = text, True

    def _edited(self, label: str, key: str, value: object) -> str:
        document = tomlkit.parse(self.text)
        entry: Any = document
        for name in label.split("/"):
            if name not in entry:
                header = ".".join(tomlkit.key(part).as_string() for part in label.split("/"))
                return f"{self.text.rstrip()}\n\n[{header}]\n{tomlkit.dumps({key: value})}".lstrip()
            entry = entry[name]
        # What ends a table is about the next one, so it stays last.
        ending: list[Any] = []
        while isinstance(entry, Table) and entry.value.body and entry.value.body[-1][0] is None:
            ending.insert(0, entry.value.body.pop()[1])
        if value is None:
            remarks = [line.partition(" #")[2] for line in tomlkit.dumps({key: entry[key]}).splitlines()]
            ending[:0] = [tomlkit.comment(remark.strip()) for remark in remarks if remark]
            del entry[key]
        else:
            entry[key] = value
        for item in ending if isinstance(entry, Table) else ():
            entry.add(item)
        return tomlkit.dumps(document)


def _entry(index: dict[str, Any], label: str) -> dict[str, Any]:
    for name in label.split("/"):
        index = index.setdefault(name, {})
    return index
