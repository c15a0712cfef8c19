"""What a repository's outputs evaluate to, for the judge that `task new --from-repo` writes.

An output's *facts* are its value, or what its derivation would run, without store hashes: those change with any edit
of the repository. The task's `observe.nix` has the probes `output`, `built` and `empty`.
"""

import hashlib
import json
import os
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from .candidate import Candidate
from .checks import equal, require
from .derivations import Derivation, closure
from .errors import EvaluatorFault, Unmet

Facts = dict[str, Any]
MOST_NAMES, MOST_LEVELS, MOST_OUTPUTS = 300, 6, 3000
LONGEST_TEXT = 300
HASH = re.compile(r"(?<![0-9a-z])[0-9a-df-np-sv-z]{32}-")
INPUT = re.compile(r'\("([^"]+\.drv)",\[')
BETWEEN_WORDS = re.compile(r'(?:\\+[nt"]|[\s,:"()\[\]{}])+')
PLAIN_NAME = r"[A-Za-z_][\w'-]*"
# A path in the store names its content, so one digest serves every output.
DIGESTS: dict[tuple[str, bool], str] = {}


def read_expected(path: Path) -> dict[str, Any]:
    """The tables `mended`, `unchanged` and `either`, each by the name of an output."""
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise EvaluatorFault(f"tests/{path.name}: {error}; correct it, and save it as UTF-8") from None
    known: dict[str, Any] = {"mended": {}, "unchanged": {}, "either": {}}
    if odd := tables.keys() - known.keys():
        raise EvaluatorFault(f"tests/{path.name}: has a table {min(odd)}; use {', '.join(known)}")
    return known | tables


def require_evaluate(candidate: Candidate, names: Iterable[str]) -> None:
    for name in names:
        _describe(candidate, name)


def require_facts(candidate: Candidate, expected: Mapping[str, Facts]) -> None:
    """Each output has these facts. It may have others too."""
    for name, wanted in expected.items():
        _compare(name, facts(candidate, name), wanted)


def require_either(candidate: Candidate, expected: Mapping[str, Sequence[Facts]]) -> None:
    """Each output has the first of its two sets of facts, or the second."""
    for name, (one, other) in expected.items():
        found = facts(candidate, name)
        try:
            _compare(name, found, other)
        except Unmet:
            _compare(name, found, one)


def _compare(name: str, found: Facts, wanted: Facts) -> None:
    label = name or "the output"
    if differing := [key for key in wanted if key.startswith("part ") and found.get(key) != wanted[key]]:
        said = ", ".join(key.removeprefix("part ") + " (gone)" * (key not in found) for key in differing[:8])
        raise Unmet(f"{label} is built from other parts: {said}")
    for key, value in wanted.items():
        require(key in found, f"{label} has no {key}")
        equal(found[key], value, f"{label}: its {key}")


def facts(candidate: Candidate, name: str) -> Facts:
    seen = _describe(candidate, name)
    found: Facts = {"kind": seen["kind"]}
    if "value" in seen:
        found["value"] = _unhashed(json.dumps(seen["value"], ensure_ascii=False), candidate)
    if seen["kind"] == "module" and _is_empty(candidate, name):
        found["kind"] = "empty module"
    if not seen["built"]:
        return found
    graph = {drv.path: drv for drv in closure(candidate, "built", path_of(name))}
    tops = [graph[path] for path in candidate.refers("built", path_of(name))[1] if path in graph]
    if seen["kind"] == "derivation":
        require(len(tops) == 1, f"{name or 'the output'} is not one derivation")
        found |= _attributes(tops[0], candidate)
        tops = _inputs(tops[0], graph)
    return found | _parts(tops, graph, candidate)


def _is_empty(candidate: Candidate, name: str) -> bool:
    """A module that needs its arguments to say so has something in it."""
    try:
        return candidate.value("empty", path_of(name)) is True
    except Unmet:
        return False


def _describe(candidate: Candidate, name: str) -> Any:
    try:
        return candidate.value("output", path_of(name))
    except Unmet:
        raise Unmet(
            f"{name or 'the repository'} doesn't evaluate: {_error(candidate, name)[:1500]}"
        ) from None


def _error(candidate: Candidate, name: str) -> str:
    """With the repository's files named as in the worktree."""
    said = _unhashed(candidate.error("output", path_of(name)), candidate)
    return re.sub(r"/nix/store/source/|/workspace/", "", said)


def _attributes(drv: Derivation, candidate: Candidate) -> Facts:
    plain = {"system": drv.system, "builder": drv.fields[4], "arguments": drv.fields[5], **drv.attrs}
    found: Facts = {"attributes": " ".join(sorted(plain))}
    for key, value in plain.items():
        text = _unhashed(value if isinstance(value, str) else json.dumps(value, sort_keys=True), candidate)
        words = list(filter(None, BETWEEN_WORDS.split(text)))
        # The order of a list of packages seldom matters.
        if key != "arguments" and words and all(word.startswith("/nix/store/") for word in words):
            text = " ".join(sorted(words))
        found[f"attribute {key}"] = text if len(text) <= LONGEST_TEXT else _digest([text])
    return found


def _parts(tops: Sequence[Derivation], graph: Mapping[str, Derivation], candidate: Candidate) -> Facts:
    """A fact for each file or script that is written on the way, and for each package that those use, with all it needs."""
    digests: dict[str, list[str]] = {}
    pending, seen = list(tops), {drv.path for drv in tops}
    for drv in pending:
        is_written = "buildCommand" in drv.text and not drv.is_download
        digests.setdefault(HASH.sub("", drv.name), []).append(
            _content(drv, graph, candidate, deep=not is_written)
        )
        new = [each for each in _inputs(drv, graph) if is_written and each.path not in seen]
        seen |= {each.path for each in new}
        pending += new
    return {f"part {name}": _digest(set(each)) for name, each in sorted(digests.items())}


def _content(drv: Derivation, graph: Mapping[str, Derivation], candidate: Candidate, *, deep: bool) -> str:
    """A digest of its words in any order, since merged options come in the order of the modules."""
    pending = [drv]
    while pending:
        last = pending[-1]
        # A download is the same whatever fetches it.
        below = _inputs(last, graph) if deep and not last.is_download else []
        if waiting := [each for each in below if (each.path, deep) not in DIGESTS]:
            pending += waiting
        elif (pending.pop().path, deep) not in DIGESTS:
            words = BETWEEN_WORDS.split(_unhashed(last.text, candidate))
            DIGESTS[last.path, deep] = _digest([*words, *(DIGESTS[each.path, deep] for each in below)])
    return DIGESTS[drv.path, deep]


def _inputs(drv: Derivation, graph: Mapping[str, Derivation]) -> list[Derivation]:
    return [graph[path] for path in INPUT.findall(drv.text) if path in graph]


def _unhashed(text: str, candidate: Candidate) -> str:
    """The same wherever the store and the tree lie."""
    text = text.replace(os.environ.get("NIX_STORE_DIR", "/nix/store"), "/nix/store")
    return HASH.sub("", text.replace(str(candidate.repo), "/workspace"))


def _digest(words: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(sorted(words)).encode(errors="replace")).hexdigest()[:16]


def path_of(name: str) -> tuple[str, ...]:
    """`a."b.c"` gives `a` and `b.c`. The empty name is the whole of the outputs."""
    parts = re.findall(r'"(?:[^"\\]|\\.)*"|[^."]+', name)
    return tuple(json.loads(part) if part.startswith('"') else part for part in parts)


def name_of(path: Sequence[str]) -> str:
    return ".".join(part if re.fullmatch(PLAIN_NAME, part) else json.dumps(part) for part in path)


def survey(candidate: Candidate, roots: Sequence[str]) -> dict[str, Facts]:
    """Every output under the roots, as `{"facts": ...}`, `{"error": ...}`, or `{"skipped": why}` for a large set."""
    found: dict[str, Facts] = {}
    pending = list(map(path_of, roots))
    for path in pending:
        name = name_of(path)
        try:
            names = _describe(candidate, name).get("names")
            if not names:
                found[name] = {"facts": facts(candidate, name)}
            elif len(names) > MOST_NAMES and not (name.endswith("Modules") or path in map(path_of, roots)):
                found[name] = {"skipped": f"it has {len(names):,} attributes"}
            elif len(path) >= MOST_LEVELS or len(pending) + len(names) > MOST_OUTPUTS:
                found[name] = {"skipped": f"it lies past {MOST_LEVELS} levels or {MOST_OUTPUTS:,} outputs"}
            else:
                pending += [(*path, each) for each in names]
        except Unmet as why:
            found[name] = {"error": str(why).partition(" doesn't evaluate: ")[2] or str(why)}
    return found
