"""grafts.toml, read."""

import json
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Recipe:
    debian: list[str] = field(default_factory=list)
    links: dict[str, str] = field(default_factory=dict)
    copies: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    recorded: list[str] = field(default_factory=list)
    masked: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class GraftCatalogue:
    recipes: dict[str, Recipe]
    always: re.Pattern[str]
    empty_outputs: list[str]
    programs: dict[str, list[str]]
    """Of each Debian package."""

    def always_grafts(self, name: str) -> bool:
        return bool(self.always.fullmatch(name))

    def recipe(self, pname: str) -> Recipe | None:
        """None for a package that the rig lacks."""
        return self.recipes.get(pname) or (Recipe([pname]) if pname in self.programs else None)


@cache
def catalogue() -> GraftCatalogue:
    text = tomllib.loads(Path(__file__).with_name("grafts.toml").read_text())
    recipes = {
        name: Recipe(entry) if isinstance(entry, list) else Recipe(**entry)
        for names, entry in text["packages"].items()
        for name in names.split()
    }
    programs = json.loads(Path("/usr/packaged/contents.json").read_text())
    return GraftCatalogue(recipes, re.compile("|".join(text["always"])), text["empty_outputs"], programs)
