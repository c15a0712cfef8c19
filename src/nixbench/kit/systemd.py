"""Read unit files as systemd does, so that a judge sees what a unit means and not how it was written."""

import re
import shlex
from collections.abc import Mapping

ESCAPES = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "s": " "}
ESCAPE = re.compile(r"""\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-7]{3}|[abfnrtvs\\"';])""")
WORD = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\.|\S)+""")
QUOTED = re.compile(r"""(\\.)|"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'""")
VARIABLE = re.compile(r"\$\$|\$\{(\w+)\}|^\$(\w+)$")
# An empty assignment empties most lists, but a dependency can't be taken back.
DEPENDENCIES = frozenset(
    {"After", "Before", "Wants", "Requires", "Requisite", "BindsTo", "PartOf", "Upholds", "Conflicts"}
)


class Unit:
    """A unit file, followed by its drop-ins."""

    def __init__(self, *texts: str) -> None:
        self._values: dict[tuple[str, str], list[str]] = {}
        for text in texts:
            section = ""
            lines = [line.strip() for line in text.split("\n") if not line.lstrip().startswith(("#", ";"))]
            for line in re.sub(r"(?<!\\)((?:\\\\)*)\\\n", r"\1 ", "\n".join(lines)).split("\n"):
                if line.startswith("["):
                    section = line.strip("[]")
                elif "=" in line:
                    key, value = (part.strip() for part in line.split("=", 1))
                    values = self._values.setdefault((section, key), [])
                    if value:
                        values.append(value)
                    elif key not in DEPENDENCIES:
                        values.clear()

    def all(self, section: str, key: str) -> list[str]:
        """Each assignment since the last empty one."""
        return list(self._values.get((section, key), []))

    def keys(self, section: str) -> list[str]:
        return [key for where, key in self._values if where == section]

    def last(self, section: str, key: str) -> str | None:
        return next(reversed(self.all(section, key)), None)

    def words(self, section: str, key: str) -> list[str]:
        return [word for value in self.all(section, key) for word in value.split()]

    def environment(self) -> dict[str, str]:
        words = [word for line in self.all("Service", "Environment") for word in _split(line)]
        return {name: value for name, _, value in (word.partition("=") for word in words)}


def command_words(line: str) -> list[str]:
    """An Exec line's arguments. A specifier comes back as `<%i>`, and a variable as `<$NAME>`."""
    return [
        VARIABLE.sub(lambda found: "$" if found[0] == "$$" else f"<${found[1] or found[2]}>", word)
        for word in _split(line)
    ]


def expanded_words(
    line: str, specifiers: Mapping[str, str], variables: Mapping[str, str] | None
) -> list[str]:
    """The arguments that the program gets. A word that is only `$NAME` splits, and `${NAME}` never does."""
    words = [
        re.sub(r"<%(\w)>", lambda found: specifiers.get(found[1], found[0]), word) for word in _split(line)
    ]
    if variables is None:
        return words
    arguments = []
    for word in words:
        if re.fullmatch(r"\$\w+", word):
            arguments += shlex.split(variables.get(word[1:], ""))
        else:
            arguments.append(
                VARIABLE.sub(lambda found: variables.get(found[1], "") if found[1] else "$", word)
            )
    return arguments


def truthy(value: str | None) -> bool:
    return (value or "").lower() in ("1", "yes", "true", "on")


def escaped(name: str) -> str:
    """An ASCII name as `systemd-escape` writes it."""
    return re.sub(r"^\.|[^A-Za-z0-9:_./]", lambda found: f"\\x{ord(found[0]):02x}", name).replace("/", "-")


def unescaped(instance: str) -> str:
    return re.sub(r"\\x(..)", lambda found: chr(int(found[1], 16)), instance.replace("-", "/"))


def _split(line: str) -> list[str]:
    bare = (QUOTED.sub(lambda found: "".join(found.groups("")), word) for word in WORD.findall(line))
    plain = (ESCAPE.sub(_unescape, word) for word in bare)
    return [
        re.sub(r"%([%\w])", lambda found: "%" if found[1] == "%" else f"<{found[0]}>", word) for word in plain
    ]


def _unescape(found: re.Match[str]) -> str:
    code = found[1]
    if len(code) == 1:
        return ESCAPES.get(code, code)
    return chr(int(code, 8) if code.isdigit() else int(code[1:], 16))
