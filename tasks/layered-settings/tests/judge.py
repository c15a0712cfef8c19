import json
from functools import reduce
from pathlib import Path
from random import Random

from kit import criterion, equal, require

STARTER = Path(__file__).parent.parent / "starter"
# Ordinary names for settings, which packages, modules or paths of attributes also use.
NAMES = ["a", "a.a", "outPath", "drvPath", "type", "_type", "name", "value", "meta", "__toString"]
# observe.nix says what the strings in angle brackets stand for.
SINGLE = [1, "1", 0.5, True, False, 0, "", "null", "<old>", "<new>", "<path>", "<function>"]
ITEMS = [1, "1", True, "", None, "<old>", "<new>", "<path>", "/srv/shop", [], [1, 1], {}]
ITEMS += [{"name": "x", "on": None}, {"name": "x"}, {"outPath": "1"}]


def combined(earlier, later):
    """The table in README.md."""
    if isinstance(later, dict):
        below = earlier if isinstance(earlier, dict) else {}
        both = below | {name: combined(below.get(name), value) for name, value in later.items()}
        return {name: value for name, value in both.items() if value is not None}
    if isinstance(earlier, list) and isinstance(later, list):
        return list({json.dumps(item): item for item in earlier + later}.values())
    return later


def undotted(value):
    if isinstance(value, dict):
        return {name[1:]: undotted(each) for name, each in value.items()}
    return list(map(undotted, value)) if isinstance(value, list) else value


def merges(candidate, layers, wanted):
    equal(undotted(candidate.value("merges", [layers])[0]), wanted, f"the merge of {layers}")


def merges_generated(candidate, kinds):
    """Seeded layers with these kinds of value. Each stack has few names, so that its layers meet."""
    random = Random(" ".join(kinds))

    def value(names, depth, kind):
        if kind == "set":
            chosen = random.sample(names, random.choice([0, 1, 2, 2]) if depth < 3 else 0)
            return {name: value(names, depth + 1, random.choice(kinds)) for name in chosen}
        if kind == "list":
            return random.choices(ITEMS, k=random.randrange(5))
        return random.choice(SINGLE) if kind == "single" else None

    stacks = []
    for count in [0, *[1, 2, 3, 4, 5] * 8]:
        names = random.sample(NAMES, 2)
        stacks.append([value(names, 0, "set") for _ in range(count)])
    for layers, found in zip(stacks, candidate.value("merges", stacks), strict=True):
        equal(undotted(found), reduce(combined, layers, {}), f"the merge of {layers}")


@criterion("deployments")
def deployments(candidate):
    production = {
        "database": {"host": "db.eu.example.org", "port": 5432, "pool": {"size": 32, "idleSeconds": 60}},
        "http": {"middleware": ["request-id", "log", "compress", "consent"]},
    }
    equal(candidate.value("deployment", "production-eu"), production, "production-eu")
    staging = {
        "database": {"host": "db.staging.example.org", "port": 5432, "pool": {"size": 4, "idleSeconds": 60}},
        "http": {"middleware": ["request-id", "log", "basic-auth"], "debugPort": 9229},
        "mailCatcher": "localhost:1025",
    }
    equal(candidate.value("deployment", "staging"), staging, "staging")
    for name in (f"settings/{file.name}" for file in (STARTER / "settings").iterdir()):
        require(candidate.value("text", name) == (STARTER / name).read_text(), f"{name} was changed")


@criterion("sets-merge")
def sets_merge(candidate):
    deep = [{"a": {"b": {"c": {"x": 1, "y": 1}}}}, {"a": {"b": {"c": {"y": 2}}}}, {"a": {"b": {}, "z": 3}}]
    merges(candidate, deep, {"a": {"b": {"c": {"x": 1, "y": 2}}, "z": 3}})
    merges(candidate, [{"a": {"x": 1}, "b": 1}, {"a": "off", "b": {"x": 2}}], {"a": "off", "b": {"x": 2}})
    merges(candidate, [{"a": {"x": 1}}, {"a": False}, {"a": {"y": 2}}], {"a": {"y": 2}})
    above = {"tools": {"a": "<new>", "b": "<new>", "c": {"flag": True}}}
    merges(candidate, [{"tools": {"a": "<old>", "b": {"flag": True}, "c": "<old>"}}, above], above)
    alike = dict.fromkeys(NAMES, "x")
    merges(candidate, [{"s": alike | {"y": 1}}, {"s": alike}], {"s": alike | {"y": 1}})
    merges_generated(candidate, ["set", "single"])


@criterion("lists-join")
def lists_join(candidate):
    merges(candidate, [{"a": {"l": [3, 1]}}, {"a": {"l": [2, 3]}}, {"a": {"l": []}}], {"a": {"l": [3, 1, 2]}})
    merges(candidate, [{"l": [1, 1]}, {"l": [2, 1, 2]}], {"l": [1, 2]})
    merges(candidate, [{"l": [{"x": None}]}, {"l": [{"y": 1}, None]}], {"l": [{"x": None}, {"y": 1}, None]})
    merges(
        candidate,
        [{"a": [1], "b": "x"}, {"a": "x", "b": [1], "c": [2, 2]}],
        {"a": "x", "b": [1], "c": [2, 2]},
    )
    merges(candidate, [{"l": ITEMS[:8]}, {"l": ITEMS + ITEMS}], {"l": ITEMS})
    merges(candidate, [{"a": [1, 1], "b": []}, {"a": [], "b": [2, 2]}], {"a": [1], "b": [2]})
    merges_generated(candidate, ["set", "list", "list", "list", "single"])


@criterion("null-removes")
def null_removes(candidate):
    merges(candidate, [{"a": {"b": {"x": 1}}}, {"a": {"b": {"x": None}}, "c": None}], {"a": {"b": {}}})
    merges(
        candidate,
        [{"a": {"x": None}}, {"new": {"in": {"x": None, "y": 1}}}],
        {"a": {}, "new": {"in": {"y": 1}}},
    )
    afresh = [{"l": [1], "s": {"x": 1}}, {"l": None, "s": None}, {"l": [2], "s": {"y": 2}}]
    merges(candidate, afresh, {"l": [2], "s": {"y": 2}})
    empty = {"a": False, "b": 0, "c": "", "d": [], "e": {}}
    merges(candidate, [{"a": True, "b": 1, "c": "x"}, empty], empty)
    merges_generated(candidate, ["set", "set", "list", "list", "null", "null", "single"])
