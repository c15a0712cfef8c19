"""What systemd would do to start a service, as a shell script."""

import base64
import re
import shlex
from collections.abc import Mapping
from typing import Protocol

from .checks import require
from .systemd import Unit, command_words, expanded_words, truthy, unescaped

QUOTED = r"""'([^']*)'|"((?:\\[\s\S]|[^"\\])*)\""""
ASSIGNMENT = re.compile(r"""(?m)^(\w+)=((?:'[^']*'|"(?:\\[\s\S]|[^"\\])*")*)(.*)""")
FOLDERS = {
    "StateDirectory": ("/var/lib", "STATE_DIRECTORY"),
    "RuntimeDirectory": ("/run", "RUNTIME_DIRECTORY"),
}


class Place(Protocol):
    """A folder that stands for a host's root."""

    name: str

    def inside(self, path: str) -> str: ...

    def moved(self, text: str) -> str: ...

    def content(self, path: str) -> str: ...


class Service:
    def __init__(self, host: Place, name: str, unit: Unit, account: Mapping[str, str]) -> None:
        self._host, self._name, self._unit, self._account = host, name, unit, account
        instance = name.partition("@")[2].removesuffix(".service")
        self._specifiers = {
            "i": instance,
            "I": unescaped(instance),
            "n": name,
            "N": name.removesuffix(".service"),
            "p": name.partition("@")[0],
            "d": f"/run/credentials/{name}",
            "H": host.name,
            "l": host.name,
            "h": "/root",
            "u": "root",
            "t": "/run",
            "S": "/var/lib",
            "E": "/etc",
        }

    def script(self) -> str:
        """A credential holds `secret:` and the path that it was loaded from."""
        unit, moved = self._unit, self._host.moved
        starts = unit.all("Service", "ExecStart")
        oneshot = unit.last("Service", "Type") == "oneshot"
        require(len(starts) == 1 or (starts and oneshot), f"{self._name} has {len(starts)} ExecStart lines")
        lines = [
            "set -e",
            *(shlex.join(["mkdir", "-p", self._host.inside(path)]) for _, path in self._folders()),
        ]
        if truthy(unit.last("Service", "IgnoreSIGPIPE") or "yes"):
            lines.append("trap '' PIPE")
        credentials = self._host.inside(self._specifiers["d"])
        for line in unit.all("Service", "LoadCredential"):
            key, _, source = self._setting(line).partition(":")
            lines.append(shlex.join(["mkdir", "-p", credentials]))
            lines.append(f"echo {shlex.quote('secret:' + source)} > {shlex.quote(f'{credentials}/{key}')}")
        folder = self._setting(unit.last("Service", "WorkingDirectory") or "/").lstrip("-")
        lines.append(shlex.join(["cd", moved(self._account["home"] if folder == "~" else folder)]))
        variables = self.environment()
        for line in unit.all("Service", "ExecStartPre") + starts:
            command = line.lstrip("-:+!")
            flags = line.removesuffix(command)
            words = expanded_words(command, self._specifiers, None if ":" in flags else variables)
            words = [*map("=".join, variables.items()), *words]
            lines.append(shlex.join(["env", "-i", *map(moved, words)]) + (" || true" if "-" in flags else ""))
        return "\n".join(lines) + "\n"

    def environment(self) -> dict[str, str]:
        unit, user = self._unit, self._unit.last("Service", "User")
        found = {"USER": user or "root"}
        if truthy(unit.last("Service", "SetLoginEnvironment") or ("yes" if user else "no")):
            found |= {
                "HOME": self._account["home"],
                "LOGNAME": found["USER"],
                "SHELL": self._account["shell"],
            }
        found.update(self._folders())
        if unit.all("Service", "LoadCredential"):
            found["CREDENTIALS_DIRECTORY"] = self._specifiers["d"]
        found |= {key: self._expanded(value) for key, value in unit.environment().items()}
        for path in unit.all("Service", "EnvironmentFile"):
            for key, quoted, rest in ASSIGNMENT.findall(self._host.content(self._setting(path))):
                parts = [one + re.sub(r'\\(["\\`$])', r"\1", two) for one, two in re.findall(QUOTED, quoted)]
                found[key] = "".join(parts) + re.sub(r"\\(.)", r"\1", rest.strip())
        unset = unit.words("Service", "UnsetEnvironment")
        return {key: value for key, value in found.items() if key not in unset}

    def input(self) -> str:
        source = self._unit.last("Service", "StandardInput") or "data"
        if source.startswith("file:"):
            return self._host.content(self._setting(source.removeprefix("file:")))
        if source != "data":
            return ""
        lines = [
            self._setting(line.encode("latin-1", "backslashreplace").decode("unicode_escape")) + "\n"
            for line in self._unit.all("Service", "StandardInputText")
        ]
        return (
            "".join(lines)
            + base64.b64decode("".join(self._unit.all("Service", "StandardInputData"))).decode()
        )

    def _folders(self) -> list[tuple[str, str]]:
        """The variable that names each folder which systemd makes, and its path."""
        return [
            (variable, f"{parent}/{self._expanded(folder)}")
            for key, (parent, variable) in FOLDERS.items()
            for line in self._unit.all("Service", key)
            for folder in command_words(line)
        ]

    def _expanded(self, word: str) -> str:
        return re.sub(r"<%(\w)>", lambda found: self._specifiers.get(found[1], found[0]), word)

    def _setting(self, text: str) -> str:
        known = self._specifiers | {"%": "%"}
        return re.sub(r"%([%\w])", lambda found: known.get(found[1], f"<{found[0]}>"), text)
