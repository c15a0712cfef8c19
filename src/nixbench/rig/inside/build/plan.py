"""Cut a system's derivations into packages, which are grafted, and the rest, which is really built."""

import ast
import json
import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from .catalogue import catalogue

# What a compiled language's builder fetches beside the source.
VENDORED = ("cargoDeps", "goModules", "npmDeps")
# nixpkgs gives these a fixed hash, though they fetch nothing.
HASHED_BUT_LOCAL = ("empty-directory", "empty-file")


class StoreDerivation:
    def __init__(self, path: str) -> None:
        self.path, self.name = path, Path(path).name[33:-4]
        self.text = Path(path).read_text(errors="surrogateescape")

    @cached_property
    def _fields(self) -> Any:
        return ast.literal_eval(self.text.removeprefix("Derive").encode(errors="replace").decode())

    @cached_property
    def outputs(self) -> dict[str, str]:
        return {name: path for name, path, _, _ in self._fields[0]}

    @cached_property
    def inputs(self) -> dict[str, list[str]]:
        """The derivations that it uses, and which of their outputs."""
        return dict(self._fields[1])

    @cached_property
    def attrs(self) -> dict[str, Any]:
        plain = dict(self._fields[6])
        return dict(json.loads(plain["__json"])) if "__json" in plain else plain

    @cached_property
    def pname(self) -> str:
        """Its name without a version."""
        return str(self.attrs.get("pname") or re.split(r"-(?=\d)", self.name)[0])

    @cached_property
    def is_download(self) -> bool:
        return self.name not in HASHED_BUT_LOCAL and not self.text.partition(")")[0].endswith(',""')

    @cached_property
    def is_package(self) -> bool:
        """Whether it is made from downloaded source. Names alone don't tell: many a unit is named like a package."""
        if self.is_download or catalogue().always_grafts(self.name) or any(map(self.attrs.get, VENDORED)):
            return True
        # A Mac's bootstrap also makes libraries and hooks that have no source.
        if "-bootstrap-stage" in str(self.attrs.get("stdenv")):
            return True
        if not (self.attrs.get("version") or self.attrs.get("src")):
            return False
        known = self.name == f"{self.pname}-{self.attrs.get('version')}" and self.pname in catalogue().recipes
        return known or any(read(path).is_download for path in self.inputs)


@cache
def read(path: str) -> StoreDerivation:
    return StoreDerivation(path)


@dataclass
class BuildPlan:
    built: list[StoreDerivation] = field(default_factory=list)
    grafted: dict[str, StoreDerivation] = field(default_factory=dict)
    """By the path of each output that is used."""


def plan(roots: list[str]) -> BuildPlan:
    """What the roots still need. It doesn't look behind a derivation that an earlier build has made."""
    found, seen = BuildPlan(), set()
    stack = [(root, list(read(root).outputs)) for root in roots]
    bootstrap: set[str] = set()
    while stack:
        path, wanted = stack.pop()
        outputs = [read(path).outputs[name] for name in wanted]
        if read(path).is_package or bootstrap.issuperset(outputs):
            found.grafted |= dict.fromkeys(outputs, read(path))
        elif path not in seen and not all(Path(output).exists() for output in outputs):
            seen.add(path)
            found.built.append(read(path))
            if read(path).name.startswith("stdenv-"):
                # It names the whole bootstrap, only to say that it must not depend on any of it.
                bootstrap.update(read(path).attrs.get("disallowedRequisites", "").split())
            stack += read(path).inputs.items()
    return found
