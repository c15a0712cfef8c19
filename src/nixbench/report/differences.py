"""How two configurations differ, setting by setting."""

import os
import shlex
from collections.abc import Iterator

import msgspec

from nixbench.results.identity import AgentConfig, differences, redacted

LONGEST = 60
LEAD_IN = 15
HIDDEN = "[redacted]"
NAMES = {
    "harness": "--agent",
    "command": "--agent-cmd",
    "version": "the agent's version",
    "instruction": "the adapter's instruction",
    "added_instruction": "--instruction",
    "arguments": "--agent-arg",
    "files": "--agent-file",
    "timeout_seconds": "--agent-timeout-seconds",
    "allow_hosts": "--allow-host",
    "settings": "--env",
    "headers": "--header",
    "contents": "the content of",
}
"""Any other field has the name of its flag."""


class SettingDifference(msgspec.Struct, frozen=True, kw_only=True):
    setting: str
    """A flag, with the file's destination or the variable's name where it takes several."""
    a: str | None
    """None where that side doesn't have it. A file is given by its digest."""
    b: str | None


def setting_differences(a: AgentConfig, b: AgentConfig) -> list[SettingDifference]:
    ours, theirs = dict(_settings(a)), dict(_settings(b))
    return [
        SettingDifference(setting=name, a=ours.get(name), b=theirs.get(name))
        for name in ours | theirs
        if ours.get(name) != theirs.get(name)
    ]


def redacted_differences(a: AgentConfig, b: AgentConfig) -> list[SettingDifference]:
    """For `--redact`: where the user's own text differs, only the flag is named."""
    plain = [redacted(a), redacted(b)]
    hidden = (field for field in differences([a, b]) if field not in differences(plain))
    names = ("scripts, mounts or variables" if field == "contents" else _name(field) for field in hidden)
    return [
        *setting_differences(*plain),
        *(SettingDifference(setting=name, a=HIDDEN, b=HIDDEN) for name in names),
    ]


def _name(field: str) -> str:
    return NAMES.get(field, f"--{field.replace('_', '-')}")


def _settings(config: AgentConfig) -> Iterator[tuple[str, str]]:
    for field, value in msgspec.structs.asdict(config).items():
        name = _name(field)
        if field == "limits":
            limits = msgspec.structs.asdict(value).items()
            yield from ((f"--max-{limit.replace('_', '-')}", str(size)) for limit, size in limits)
        elif field == "contents":
            digests: dict[str, list[str]] = {}
            for thing, _, digest in (entry.rpartition(" ") for entry in value):
                digests.setdefault(thing.removesuffix(":"), []).append(digest)
            yield from ((f"{name} {thing}", " ".join(found)) for thing, found in digests.items())
        elif isinstance(value, dict):
            yield from ((f"{name} {key}", text) for key, text in value.items())
        elif isinstance(value, tuple) and value:
            yield name, shlex.join(value)
        elif value:
            yield (
                name,
                "yes" if value is True else f"{value:.12g}" if isinstance(value, float) else str(value),
            )


def difference_rows(found: list[SettingDifference]) -> Iterator[list[str]]:
    """For a table. Of long values it shows the part in which they begin to differ."""
    for each in found:
        values = [each.a or "", each.b or ""]
        alike = len(os.path.commonprefix(values)) if max(map(len, values)) > LONGEST else 0  # noqa: RUF071
        start = max(0, alike - LEAD_IN)
        yield [
            _visible(each.setting),
            *("-" if value is None else _excerpt(value, start) for value in (each.a, each.b)),
        ]


def _excerpt(text: str, start: int) -> str:
    shown = _visible(text[start : start + LONGEST]) or '""'
    return "..." * bool(start) + shown + "..." * (len(text) > start + LONGEST)


def _visible(text: str) -> str:
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
