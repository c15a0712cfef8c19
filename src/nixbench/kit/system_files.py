"""Judge a core task's NixOS system by the files that it writes, whichever options made them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .candidate import Candidate
from .checks import equal, require
from .derivations import read
from .errors import NOT_BUILT, Unjudged
from .systemd import Unit

BOOT_TARGETS = r"(default|multi-user|basic|sysinit|local-fs|network|timers|sockets|paths|machines)\.target"
PULLING = ("Wants", "Requires", "BindsTo", "Upholds")


def file_text(candidate: Candidate, probe: str, *arguments: object) -> str:
    """The text of the file that a probe names. One that a build would only write out is read from its derivation."""
    path, needs = candidate.refers(probe, *arguments)
    if len(needs) == 1 and needs[0].endswith(".drv"):
        (writer,) = read(candidate, needs)
        inside = writer.attrs.get("destination", f"/{path.name}" if writer.name.startswith("unit-") else None)
        if "text" in writer.attrs and str(path) == f"{writer.fields[0][0][1]}{inside}":
            return str(writer.attrs["text"])
    return candidate.read(candidate.build(probe, *arguments))


class SystemFiles:
    """A system whose probe, given these arguments, is `kit.systemFiles config`."""

    def __init__(self, candidate: Candidate, probe: str, *arguments: object) -> None:
        self.candidate = candidate
        self._probe: tuple[str, *tuple[object, ...]] = (probe, *arguments)
        self._texts: dict[str, str] = {}

    def _ask(self, *question: str) -> Any:
        return self.candidate.value(*self._probe, *question)

    @property
    def users(self) -> list[str]:
        return list(self._ask("outline")["users"])

    @property
    def groups(self) -> list[str]:
        return list(self._ask("outline")["groups"])

    @property
    def units(self) -> dict[str, list[str]]:
        """Those that aren't masked, each with the units that link to it."""
        return {name: links for name, links in self._ask("outline")["units"].items() if links is not None}

    def text(self, path: str) -> str:
        """A file under /etc."""
        if path not in self._texts:
            self._texts[path] = file_text(self.candidate, *self._probe, "file", path)
        return self._texts[path]

    def unit(self, name: str) -> Unit:
        require(name in self.units, f"there is no unit {name}, or it is masked")
        return Unit(self.text(f"/etc/systemd/system/{name}"))

    def needs(self, name: str) -> set[str]:
        """Every derivation and file that a unit takes."""
        self.unit(name)
        return self.candidate.needs(*self._probe, "file", f"/etc/systemd/system/{name}")

    def uses(self, name: str, text: str) -> bool:
        """Whether a text is in a unit or in a script of it, for a host whose programs can't run here."""
        recipes = read(self.candidate, [path for path in self.needs(name) if path.endswith(".drv")])
        return any(text in recipe.text for recipe in recipes)

    def build_file(self, path: str) -> Path:
        """A file under /etc, with all that it refers to."""
        return self.candidate.build(*self._probe, "file", path)

    def pulls_in(self, puller: str, name: str) -> bool:
        if name not in self.units:
            return False
        return puller in self.units[name] or any(
            name in self.unit(puller).words("Unit", key) for key in PULLING
        )

    def starts_at_boot(self, name: str, seen: Sequence[str] = ()) -> bool:
        if re.fullmatch(BOOT_TARGETS, name):
            return True
        if name in seen or name not in self.units:
            return False
        seen = (*seen, name)
        return any(self.starts_at_boot(other, seen) for other in self.units[name]) or any(
            self.pulls_in(other, name) and self.starts_at_boot(other, seen)
            for other in self._ask("mentioning", name)
        )

    def timer(self, service: str) -> Unit:
        """The timer that runs a service. Unmet unless it has a schedule and starts at boot."""
        name = service.removesuffix(".service") + ".timer"
        timer = self.unit(name)
        triggers = ("OnCalendar", "OnBootSec", "OnActiveSec", "OnStartupSec")
        require(any(timer.all("Timer", key) for key in triggers), f"{name} never fires")
        equal(timer.last("Timer", "Unit") or service, service, f"what {name} starts")
        require(self.starts_at_boot(name), f"nothing starts {name}")
        return timer

    def open_ports(self) -> dict[str, list[str]]:
        """Such as `{"*": ["22/tcp"], "wg0": ["53/udp"]}`."""
        return dict(self._ask("firewall")["open"])

    def require_plain_firewall(self) -> None:
        """Unmet unless the firewall is on, and its lists of ports say all that it lets in."""
        rules = self._ask("firewall")
        require(rules["on"], "the firewall is off")
        require(not rules["trusted"], f"the firewall trusts {rules['trusted']}")
        require(not rules["raw"], f"the firewall has raw rules: {rules['raw']}")

    def require_built(self) -> None:
        """Unmet unless the assertions hold, and /etc builds with the files that were read so far."""
        if not self.candidate.can_build:
            raise Unjudged(NOT_BUILT)
        root = self.candidate.build(*self._probe, "root")
        for path, text in self._texts.items():
            equal(self.candidate.read(Path(f"{root}{path}")), text, f"the built {path}")


def in_store(path: str) -> bool:
    return path.startswith(os.environ.get("NIX_STORE_DIR", "/nix/store") + "/")
