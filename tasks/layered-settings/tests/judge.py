from kit import criterion, equal


def merges(candidate, layers, wanted):
    equal(candidate.value("merge", layers), wanted, f"the merge of {layers}")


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


@criterion("sets-merge")
def sets_merge(candidate):
    deep = [{"a": {"b": {"c": {"x": 1, "y": 1}}}}, {"a": {"b": {"c": {"y": 2}}}}, {"a": {"b": {}, "z": 3}}]
    merges(candidate, deep, {"a": {"b": {"c": {"x": 1, "y": 2}}, "z": 3}})
    merges(candidate, [{"a": {"x": 1}, "b": 1}, {"a": "off", "b": {"x": 2}}], {"a": "off", "b": {"x": 2}})
    merges(candidate, [{"a": {"x": 1}}, {"a": False}, {"a": {"y": 2}}], {"a": {"y": 2}})
    whole = {"name": "new", "has": ["licence"]}
    wanted = {"a": whole, "b": whole, "c": {"name": None, "has": ["flag"]}}
    equal(candidate.value("packages"), wanted, "what is left of layers with packages")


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
