"""Read a derivation and all that it needs, for judges of packages that are never built."""

import ast
import json
import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

from .candidate import Candidate
from .checks import require

STORE_PATH = r"/[\w/.+-]*?/[0-9a-z]{32}-[\w+.?=-]+"
FILES_AT_ONCE = 1500
# A path in the store names its content, so one reading serves every tree of a grading.
TEXTS: dict[str, str] = {}


class Derivation:
    """A .drv file, parsed when first asked about. `graph` holds every other one of its plan, by path."""

    def __init__(self, graph: dict[str, "Derivation"], path: str, text: str) -> None:
        self.graph, self.path, self.text = graph, path, text
        self.name = path.rsplit("/", 1)[1][33:-4]

    @cached_property
    def fields(self) -> Any:
        """Outputs, input derivations, input files, system, builder, arguments and variables."""
        return ast.literal_eval(self.text.removeprefix("Derive"))

    @cached_property
    def attrs(self) -> Any:
        plain = dict(self.fields[6])
        return json.loads(plain["__json"]) if "__json" in plain else plain

    @cached_property
    def inputs(self) -> list["Derivation"]:
        return [self.graph[path] for path, _ in self.fields[1]]

    @cached_property
    def is_download(self) -> bool:
        """Whether its first output has a hash. Judges ask it of thousands, so the rest is not parsed."""
        return not self.text.partition(")")[0].endswith(',""')

    @property
    def system(self) -> str:
        return str(self.fields[3])

    def words(self, *names: str) -> list[str]:
        """The words of these attributes, whether the derivation's attributes are structured or not."""
        values = [self.attrs.get(name) or [] for name in names]
        return [str(word) for v in values for word in (v.split() if isinstance(v, str) else v)]

    def packages(self, *names: str) -> list[str]:
        """The names, without versions, of the store paths in these attributes."""
        return [re.split(r"-(?![A-Za-z])", word.rsplit("/", 1)[-1][33:])[0] for word in self.words(*names)]

    def named_in(self, text: str) -> list["Derivation"]:
        """The inputs that a text refers to, in its order."""
        owners = {output[1]: drv for drv in self.inputs for output in drv.fields[0]}
        return [owners[path] for path in re.findall(STORE_PATH, text) if path in owners]

    def listed(self, *names: str) -> list["Derivation"]:
        return self.named_in(" ".join(self.words(*names)))


@cache
def plan(candidate: Candidate, probe: str, *arguments: object) -> Derivation:
    """The derivation that a probe is."""
    paths = sorted(path for path in candidate.needs(probe, *arguments) if path.endswith(".drv"))
    graph: dict[str, Derivation] = {}
    graph |= {drv.path: Derivation(graph, drv.path, drv.text) for drv in read(candidate, paths)}
    return graph[candidate.derivation_path(probe, *arguments)]


def single(candidate: Candidate, probe: str, *arguments: object) -> Derivation:
    """The derivation that building a probe would run, without its `inputs`. No attribute can stand in for it."""
    direct = candidate.refers(probe, *arguments)[1]
    require(len(direct) == 1 and direct[0].endswith(".drv"), f"{probe} is not one derivation, but {direct}")
    return read(candidate, direct)[0]


def read(candidate: Candidate, paths: Sequence[str]) -> list[Derivation]:
    """These derivations alone, without their `inputs`."""
    unread = [path for path in paths if path not in TEXTS]
    for start in range(0, len(unread), FILES_AT_ONCE):
        some = unread[start : start + FILES_AT_ONCE]
        # Each file is one line with no end, which `sed` adds.
        texts = candidate.run(["sed", "-s", "", *some]).ok().rstrip("\n").split("\n")
        TEXTS.update(zip(some, texts, strict=True))
    return [Derivation({}, path, TEXTS[path]) for path in paths]


def closure(candidate: Candidate, probe: str, *arguments: object) -> list[Derivation]:
    """Every derivation that building a probe would take, without their `inputs`."""
    return read(
        candidate, sorted(path for path in candidate.needs(probe, *arguments) if path.endswith(".drv"))
    )


def walk(
    roots: Sequence[Derivation], children: Callable[[Derivation], Sequence[Derivation]]
) -> list[Derivation]:
    """The roots and all that can be reached from them, depth first and once each."""
    seen, stack = dict[str, Derivation](), list(reversed(roots))
    while stack:
        if (drv := stack.pop()).path not in seen:
            seen[drv.path] = drv
            stack += reversed(children(drv))
    return list(seen.values())
