"""The one place that takes home folders, host names, secrets and terminal controls out of what is published."""

import ipaddress
import os
import re
import socket
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import msgspec

from nixbench.agents.gateway.providers import exported_placeholders
from nixbench.sandbox.job import HOME as SANDBOX_HOME
from nixbench.text import SECRET_NAME, SHORTEST_SECRET

Record = TypeVar("Record", bound=msgspec.Struct)
HOST, SECRET = "[host]", "[redacted]"
# Default host names. They identify nobody, and tasks are full of them.
COMMON_HOSTS = {"localhost", "nixos", "nix", "nixbench", "sandbox", "ubuntu", "debian", "host", "vm"}
ANY_HOME = re.compile(
    r"(?=/)(?:(?<![\w./-])|(?<=file://)|(?<= -[A-Za-z]))(?:(?:/var)?/(?:home|Users)/[\w.@-]+|/root(?![\w.-]))"
)
KEY = re.compile(
    r"\b(?:sk-[\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|hf_[A-Za-z0-9]{20,}|AIza[\w-]{30,}|AKIA[A-Z0-9]{16})"
    r"|(?<=Bearer )[\w.~+/=-]{12,}|(?<=://)[^\s/@:]{0,200}:[^\s/@]{1,200}(?=@)"
)
ASSIGNED = re.compile(
    r"""((?:[_?&-]key|apikey|token|secret|password)(?:=|["']: ?(?=["']))["']?|--(?:api-key|token|password) ["']?)"""
    r"""[^\s"'&$/][^\s"'&]{5,}""",
    re.IGNORECASE,
)
URL_HOST = re.compile(r"(://(?:[^\s/@]{1,400}@)?)([\w.-]+|\[[0-9a-f:]+\])")
PRIVATE_DOMAINS = (".local", ".lan", ".internal", ".corp", ".home.arpa", ".ts.net")
ESCAPES = re.compile(
    r"\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|\x1b\[[0-?]*[ -/]*[@-~]|\x1b[ -/]*[0-~]"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


@dataclass(frozen=True)
class Scrubber:
    homes: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()

    @classmethod
    def for_this_machine(cls) -> "Scrubber":
        name = socket.gethostname()
        secrets = (
            v for key, v in os.environ.items() if SECRET_NAME.search(key) and len(v) >= SHORTEST_SECRET
        )
        return cls(
            homes=_longest_first(str(home) for home in (Path.home(), Path.home().resolve()) if home.name),
            hosts=_longest_first(h for h in (name, name.partition(".")[0]) if h.lower() not in COMMON_HOSTS),
            secrets=_longest_first(set(secrets) - exported_placeholders()),
        )

    def with_home_of(self, path: str) -> "Scrubber":
        """For a result that was recorded at this path, perhaps on another machine."""
        found = ANY_HOME.match(path)
        return replace(self, homes=_longest_first((*self.homes, found[0]))) if found else self

    def code(self, text: str) -> str:
        """For prompts, starters and diffs, where `/home/deploy` or `http://db` is part of the task."""
        # Controls go first, since a colour change in the middle of a secret would hide it from the rest.
        text = ESCAPES.sub("", text)
        for secret in self.secrets:
            text = text.replace(secret, SECRET)
        for home in self.homes:
            if home in text:
                # A bare /root is also the end of many a longer path.
                start = r"(?<![\w./}-])" if home.count("/") == 1 else ""
                text = re.sub(rf"{start}{re.escape(home)}(?![\w-])", "~", text)
        for host in self.hosts:
            text = re.sub(rf"(?<![^\W_]){re.escape(host)}(?![^\W_])", HOST, text, flags=re.IGNORECASE)
        return KEY.sub(SECRET, text)

    def text(self, text: str) -> str:
        """For commands, settings, labels and logs: anyone's home folder, and any private address."""
        text = ANY_HOME.sub(lambda home: home[0] if home[0] == str(SANDBOX_HOME) else "~", self.code(text))
        text = URL_HOST.sub(lambda url: url[1] + HOST if _is_private(url[2]) else url[0], text)
        return ASSIGNED.sub(rf"\1{SECRET}", text)

    def host(self, address: str) -> str:
        """For `HOST[:PORT]`."""
        return self.text(f"://{address}").removeprefix("://")

    def record(self, record: Record) -> Record:
        """Every string in it, keys aside."""
        return msgspec.convert(self._deep(msgspec.to_builtins(record)), type(record))

    def _deep(self, value: object) -> object:
        if isinstance(value, Mapping):
            return {key: self._deep(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [self._deep(inner) for inner in value]
        return self.text(value) if isinstance(value, str) else value


def _longest_first(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(filter(None, words)), key=lambda word: (-len(word), word)))


def _is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower().endswith(PRIVATE_DOMAINS) or ("." not in host and host not in COMMON_HOSTS)
