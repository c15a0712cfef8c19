"""Small wrong versions of a reference answer, which a good evaluator rejects."""

import hashlib
import json
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from nixbench.authoring.mutant_edits import Mutation, hunk_edits, syntax_edits
from nixbench.authoring.nix_parser import nix_parses
from nixbench.authoring.nix_tokens import changed, tokens
from nixbench.corpus.nix_syntax import parse

MARKDOWN = (".markdown", ".md")
HASH_COMMENTS = (".bash", ".conf", ".ini", ".py", ".service", ".sh", ".toml", ".yaml", ".yml")
FREE_INDENT = (".bash", ".c", ".conf", ".h", ".js", ".json", ".lock", ".nix", ".sh", ".toml")

Meaning = tuple[bytes, ...]


@dataclass(frozen=True)
class Mutant:
    """The reference tree with one file replaced by `content`, or deleted where that is None."""

    id: str  # from the file, the attribute path and the code that changes, never from a line number
    operator: str  # drop-binding, drop-item, flip-boolean, change-literal, drop-priority or undo-hunk
    path: str
    line: int  # in the reference
    description: str
    content: bytes | None


def mutants(starter: Mapping[str, bytes], reference: Mapping[str, bytes]) -> list[Mutant]:
    """Every distinct mutant of what the reference changed, by path and line. Both trees are whole."""
    found: list[Mutant] = []
    for path in sorted({*starter, *reference}):
        old, new = starter.get(path), reference.get(path)
        if old != new and _suffix(path) not in MARKDOWN:
            found += sorted(_file_mutants(path, old, new), key=lambda mutant: mutant.line)
    return found


def _file_mutants(path: str, old: bytes | None, new: bytes | None) -> Iterator[Mutant]:
    if old is None or new is None or b"\0" in old + new:
        state = "new file -> deleted" if old is None else "changed file -> restored"
        if old is None or _parsing(path, [old], None) == [True]:
            description = "deleted file -> restored" if new is None else state
            yield Mutant(_short(path, "undo-hunk"), "undo-hunk", path, 1, description, old)
    if new is None or b"\0" in (old or b"") + new:
        return
    edits = list(_edits(path, old, new))
    contents = [new[: edit.start] + edit.replacement + new[edit.end :] for edit in edits]
    seen = {_meaning(path, new)}
    repeats: Counter[tuple[object, ...]] = Counter()
    for edit, content, parses in zip(edits, contents, _parsing(path, contents, new), strict=True):
        if not parses or (meaning := _meaning(path, content)) in seen:
            continue
        seen.add(meaning)
        before, after = _difference(path, new, content, edit)
        repeats[key := (path, edit.operator, edit.place, before, after)] += 1
        place = f"{edit.place}: " if edit.place else ""
        description = f"{place}{_shown(new[edit.start : edit.end])} -> {_shown(edit.replacement)}"
        line = new.count(b"\n", 0, edit.start) + 1
        yield Mutant(_short(*key, repeats[key]), edit.operator, path, line, _one_line(description), content)


def _edits(path: str, old: bytes | None, new: bytes) -> Iterator[Mutation]:
    if _suffix(path) == ".nix" and not (root := parse(new)).has_error:
        yield from syntax_edits(changed(tokens(parse(old or b"")), tokens(root)))
    if old is not None:
        hunks = list(hunk_edits(old, new, indent_matters=_suffix(path) not in FREE_INDENT))
        yield from hunks or hunk_edits(old, new, indent_matters=True)


def _difference(path: str, new: bytes, content: bytes, edit: Mutation) -> tuple[Meaning, Meaning]:
    """The code that an edit takes out and puts in."""
    return (
        _meaning(path, new, edit.start, edit.end),
        _meaning(path, content, edit.start, edit.start + len(edit.replacement)),
    )


def _meaning(path: str, content: bytes, start: int = 0, end: int | None = None) -> Meaning:
    """Equal for texts that differ only in comments, white space and documentation."""
    suffix = _suffix(path)
    if suffix == ".nix":
        end = len(content) if end is None else end
        return tuple(each.value for each in tokens(parse(content)) if start <= each.start <= each.end <= end)
    commented = suffix in HASH_COMMENTS or content.startswith(b"#!")
    return tuple(
        line.strip() if suffix in FREE_INDENT else line.rstrip()
        for line in content[start:end].splitlines()
        if line.strip() and not (commented and line.lstrip().startswith(b"#") and not line.startswith(b"#!"))
    )


def _parsing(path: str, contents: list[bytes], reference: bytes | None) -> list[bool]:
    """Which of these versions of a file parse."""
    if _suffix(path) != ".nix" or not contents:
        return [_is_data(path, content) for content in contents]
    # Mutants are told apart by their tokens, so the grammar must read them too.
    readable = [content for content in contents if _has_grammar(content)]
    original = [reference] if reference is not None and _has_grammar(reference) else []
    verdicts = dict(zip(asked := [*original, *readable], nix_parses(asked), strict=True))
    if original and not verdicts[original[0]]:
        # Nix refuses the reference's own file, so it isn't read as it stands: `scopedImport` may add names.
        return [content in readable for content in contents]
    return [verdicts.get(content, False) for content in contents]


def _has_grammar(content: bytes) -> bool:
    root = parse(content)
    return not root.has_error and root.child_by_field_name("expression") is not None


def _is_data(path: str, content: bytes) -> bool:
    """False only for JSON or TOML that doesn't parse."""
    try:
        if _suffix(path) == ".json" or PurePosixPath(path).name == "flake.lock":
            json.loads(content)
        elif _suffix(path) == ".toml":
            tomllib.loads(content.decode())
    except (ValueError, RecursionError):
        return False
    return True


def _suffix(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def _short(*key: object) -> str:
    return hashlib.sha256(ascii(key).encode()).hexdigest()[:8]


def _shown(code: bytes) -> str:
    line = _one_line(code.decode(errors="replace")) or "(nothing)"
    return line if len(line) <= 70 else f"{line[:45]} ... {line[-20:]}"


def _one_line(words: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in " ".join(words.split()))
