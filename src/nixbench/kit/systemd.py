"""Read unit files for the core suite, which has no systemd. tests/rig/test_unit_files.py holds this to the real one."""

import re
from collections.abc import Iterator, Mapping

from .checks import require

LETTERS = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "s": " "}
ESCAPE = (
    r"""\\(?:x(?!00)[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|(?!000)[0-3][0-7]{2}|[abfnrtvs\\"'])"""
)
WORD = re.compile(r"""(?:"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\\.|[^ \t\n\r])+""", re.DOTALL)
NAME = r"[A-Za-z_][A-Za-z0-9_]*"
# In an EnvironmentFile, quotes count only before any bare text.
QUOTED = r"""[ \t]*(?:'([^']*)'?|"((?:\\[\s\S]|[^"\\])*)"?)"""
ASSIGNMENT = re.compile(
    rf"(?m)^[ \t]*(?![#;\s])(?P<name>[^=\n]*?)[ \t]*=(?P<quoted>(?:{QUOTED})*)[ \t]*"
    r"(?P<bare>(?:[ \t]*(?:\\[\s\S]|[^\\ \t\n]))*)"
)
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

    def environment(self, specifiers: Mapping[str, str] | None = None) -> dict[str, str]:
        """What its Environment lines set. systemd passes over the rest of a line that it can't read."""
        found = {}
        for line in self.all("Service", "Environment"):
            for written in WORD.findall(line):
                word, flaws = _unquoted(written, ESCAPE)
                if flaws:
                    break
                if assignment := re.fullmatch(rf"(?s)({NAME})=(.*)", expanded(word, specifiers or {})):
                    found[assignment[1]] = assignment[2]
        return found


def environment_file(text: str) -> dict[str, str]:
    def unescaped(part: str, letters: str) -> str:
        return re.sub(rf"\\(?:\n|({letters}))", r"\1", part)

    return {
        found["name"]: "".join(
            single + unescaped(double, r'["\\`$]') for single, double in re.findall(QUOTED, found["quoted"])
        )
        + unescaped(found["bare"], ".")
        for found in ASSIGNMENT.finditer(text)
        if re.fullmatch(NAME, found["name"])
    }


def expanded(text: str, specifiers: Mapping[str, str]) -> str:
    """A specifier that isn't among these comes back as `<%i>`."""
    known = {**specifiers, "%": "%"}
    return re.sub(r"%([%A-Za-z0-9])", lambda found: known.get(found[1], f"<{found[0]}>"), text)


def expanded_words(
    line: str, specifiers: Mapping[str, str], variables: Mapping[str, str] | None
) -> list[str]:
    """The arguments that an Exec line's program gets. Unmet if systemd would not take it for one command."""
    words = []
    for written in WORD.findall(line):
        word, flaws = _unquoted(written, ESCAPE)
        require("quote" not in flaws, f"systemd finds an unclosed quote in {line}")
        require(written != ";", f"systemd takes a bare semicolon for the end of a command in {line}")
        words.append(";" if written == r"\;" else expanded(word, specifiers))
    return words if variables is None else [each for word in words for each in _substituted(word, variables)]


def _substituted(word: str, variables: Mapping[str, str]) -> Iterator[str]:
    """A word that starts with `$NAME` splits, and `${NAME}` never does."""
    if re.match(r"\$(?![{$])", word):
        for written in WORD.findall(variables.get(word[1:], "")):
            yield _unquoted(written, None)[0]
    else:
        yield re.sub(
            r"\$\$|\$\{([^:}]*)(?:\}|(:))",
            lambda found: "$" if found[0] == "$$" else found[0] if found[2] else variables.get(found[1], ""),
            word,
        )


def _unquoted(written: str, escapes: str | None) -> tuple[str, set[str]]:
    """The word, and whether a `quote` or an `escape` in it is wrong. With no `escapes`, a backslash only protects."""
    word, quote, flaws = "", "", set()
    for token in re.findall(rf"(?s){escapes or '(?!)'}|\\?.", written):
        if token in ("'", '"') and quote in ("", token):
            quote = "" if quote else token
        elif not token.startswith("\\"):
            word += token
        elif not escapes:
            word += token[1:]
        elif re.fullmatch(escapes, token):
            word += _character(token[1:])
        else:
            word += token
            flaws.add("escape")
    return word, flaws | ({"quote"} if quote else set())


def _character(code: str) -> str:
    if len(code) == 1:
        return LETTERS.get(code, code)
    return chr(int(code, 8) if code.isdigit() else int(code[1:], 16))


def truthy(value: str | None) -> bool:
    return (value or "").lower() in ("1", "yes", "true", "on")
