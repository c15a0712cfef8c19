"""Run a host's services under a folder that stands for its root, with fake programs for its packages.

The task's probe `bundle HOST` is a `writeText` of JSON with `units`, `users` and `etc`, and perhaps `packaged`.
"""

import json
import re
from typing import Any

from .candidate import Candidate, Ran
from .confinement import KIT
from .derivations import STORE_PATH
from .errors import Unmet
from .service import Service
from .systemd import Unit
from .written import Written

# Real programs of the grading machine, by the package that they stand for.
TOOLS = {
    "bash": "bash sh",
    "coreutils": "basename cat chmod cp cut date dirname echo env false head id install ln ls mkdir mktemp mv "
    "nice printenv printf readlink realpath rm sleep sort tail tee test timeout touch tr true wc base64",
    "util-linux": "flock",
    "flock": "flock",
    "gnused": "sed",
    "gnugrep": "grep",
    "findutils": "find xargs",
    "gawk": "awk",
}
BOOT = frozenset({"multi-user.target", "timers.target", "default.target"})


class Machine:
    places: tuple[str, ...] = ()
    """The host's folders that the task's services use, which move under the root too."""

    def __init__(self, candidate: Candidate, name: str) -> None:
        self.candidate, self.name = candidate, name
        written = Written(candidate, candidate.derivation_path("bundle", name))
        self.facts = json.loads(written.text)
        for path, source in self.facts["etc"].items():
            written.link(source, path)
        self.written, self.others = written.files, written.others
        self.packaged: dict[str, str] = {
            path.split("systemd/system/")[-1]: text for path, text in self.facts.get("packaged", {}).items()
        }
        built = set(re.findall(STORE_PATH, " ".join(self.written)))
        paths = built | set(re.findall(STORE_PATH, json.dumps(self.facts) + "\n".join(self.written.values())))
        present = candidate.run(["sh", "-c", 'for p; do [ -e "$p" ] && echo "$p"; done; true', "-", *paths])
        self.absent = paths - set(present.ok().split())
        self.root = candidate.folder()
        self._furnish((self.absent - built) | {"/run/current-system/sw"})

    def fixtures(self) -> dict[str, str]:
        """Files that the host has, by path."""
        return {}

    def fakes(self, package: str) -> dict[str, str]:
        """Scripts that stand for a package's programs, by name. The system's profile is `system-path`."""
        return {}

    def _furnish(self, packages: set[str]) -> None:
        files = {path: self.moved(text) for path, text in self.written.items()} | self.fixtures()
        links = []
        for path in packages:
            package = "system-path" if path.endswith("/sw") else path.rsplit("/", 1)[1][33:]
            files |= {f"{path}/bin/{program}": text for program, text in self.fakes(package).items()}
            for owner, tools in TOOLS.items():
                if package == "system-path" or package.startswith(owner + "-"):
                    links += [f"{tool} .{path}/bin/{tool}\n" for tool in tools.split()]
        staged = self.candidate.folder({path.lstrip("/"): text for path, text in files.items()})
        self.candidate.run(["cp", "-a", f"{staged}/.", self.root]).ok()
        self.candidate.run(["bash", KIT / "shell/link_tools.sh", self.root], stdin="".join(links)).ok()

    def inside(self, path: str) -> str:
        return f"{self.root}{path}"

    def moved(self, text: str) -> str:
        """The text with the host's paths turned into those under the root."""
        text = re.sub(
            STORE_PATH, lambda path: self.inside(path[0]) if path[0] in self.absent else path[0], text
        )
        tops = sorted({"/".join(path.split("/")[:3]) for path in self.facts["etc"]})
        places = "|".join(map(re.escape, ["/run/current-system", "/run/credentials", *self.places, *tops]))
        return re.sub(rf"(?<![\w/.])(?:{places})(?![\w-])", lambda path: self.inside(path[0]), text)

    def content(self, path: str) -> str:
        """After a leading `-`, the file may be missing."""
        ran = self.candidate.run(["cat", self.moved(path.lstrip("-"))])
        return (ran.stdout if path.startswith("-") else ran.ok()).replace(str(self.root), "")

    def unit(self, name: str) -> Unit | None:
        """A unit as systemd loads it: its own file or else its template's, and then the drop-ins."""
        whole, drop_ins = list[str](), dict[str, str]()
        # An instance's drop-in hides the template's of the same name.
        for owner in dict.fromkeys([re.sub(r"@.*\.", "@.", name), name]):
            whole += [self.packaged[owner]] if owner in self.packaged else []
            drop_ins |= {
                n.split("/")[1]: text for n, text in self.packaged.items() if n.startswith(owner + ".d/")
            }
            if own := self.facts["units"].get(owner):
                if not own["enable"]:
                    return None
                if own["dropIn"] or owner in self.packaged:
                    drop_ins["overrides.conf"] = own["text"]
                else:
                    whole.append(own["text"])
        return Unit(whole[-1], *(drop_ins[file] for file in sorted(drop_ins))) if whole else None

    def wanted(self, name: str) -> bool:
        """Whether booting starts it."""
        units = self.facts["units"]
        pulling = list(units.get(name, {}).get("wantedBy", []))
        for other in filter(lambda other: other.endswith(".target"), units):
            target = Unit(units[other]["text"])
            if name in target.words("Unit", "Wants") + target.words("Unit", "Requires"):
                pulling.append(other)
        return any(other in BOOT or self.wanted(other) for other in pulling)

    def start(self, name: str) -> tuple[str, str]:
        """The script with which systemd would start a service, and its input."""
        if not (unit := self.unit(name)):
            raise Unmet(f"{self.name} has no {name}")
        user = unit.last("Service", "User") or "root"
        if not (account := self.facts["users"].get(user)):
            raise Unmet(f"{name} on {self.name} runs as {user}, who doesn't exist")
        service = Service(self, name, unit, account)
        return service.script(), self.moved(service.input())

    def calls(self, script: str, stdin: str = "") -> tuple[Ran, list[dict[str, Any]]]:
        """How a script ended, and what each fake program wrote to a file in `calls/` under the root.

        A record's items end in a zero byte: `argv WORD`, `env NAME=VALUE`, `secret NAME=VALUE` or `KIND TEXT`.
        """
        ran = self.candidate.run(["bash", KIT / "shell/record_calls.sh", self.root, script], stdin=stdin)
        calls = [_call(record.replace(str(self.root), "")) for record in ran.stdout.split("\1")[:-1]]
        return ran, sorted(calls, key=lambda call: call["argv"])


def _call(record: str) -> dict[str, Any]:
    call: dict[str, Any] = {"argv": [], "env": {}, "secret": {}}
    for item in record.split("\0")[:-1]:
        kind, _, value = item.partition(" ")
        if kind == "argv":
            call[kind].append(value)
        elif kind in ("env", "secret"):
            call[kind].update([value.split("=", 1)])
        else:
            call[kind] = value
    return call
