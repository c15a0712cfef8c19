"""Trees held in memory: to compare, to merge, and to write out again."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path, PurePosixPath
from typing import Literal

from nixbench.corpus.trees import is_executable, make_folder, remove, walk
from nixbench.trial.git import merge_texts


@dataclass(frozen=True)
class TreeFile:
    kind: Literal["plain", "executable", "link"]
    content: bytes
    """A link's is its target."""


Snapshot = Mapping[str, TreeFile]


def take_snapshot(tree: Path) -> Snapshot:
    files = {}
    for name, entry in walk(tree):
        if entry.is_symlink():
            files[name] = TreeFile("link", os.readlink(os.fsencode(entry.path)))  # noqa: PTH115
        elif entry.is_file():
            files[name] = TreeFile(
                "executable" if is_executable(entry) else "plain", Path(entry.path).read_bytes()
            )
    return files


def write_snapshot(files: Snapshot, tree: Path) -> None:
    """Make a folder hold just these files. Those that are already right are not touched."""
    make_folder(tree)
    present = take_snapshot(tree)
    for name in present.keys() - files.keys():
        remove(tree / name)
        for folder in PurePosixPath(name).parents[:-1]:
            if not any((tree / folder).iterdir()):
                (tree / folder).rmdir()
    for name, file in files.items():
        if present.get(name) == file:
            continue
        make_folder((path := tree / name).parent)
        remove(path)
        if file.kind == "link":
            os.symlink(file.content, path)  # noqa: PTH211
        else:
            path.write_bytes(file.content)
            path.chmod(0o755 if file.kind == "executable" else 0o644)


def differing(one: Snapshot, other: Snapshot) -> list[str]:
    return sorted(name for name in {*one, *other} if one.get(name) != other.get(name))


def carry_over(old: Snapshot, new: Snapshot, answer: Snapshot, scratch: Path) -> tuple[Snapshot, list[str]]:
    """Give an answer the change from `old` to `new`. Also names the files that conflict, which stay as they are."""
    merged, conflicts = dict(answer), []
    for name in differing(old, new):
        before, after = old.get(name), new.get(name)
        if before and after and name not in answer:
            name = _moved_to(before, {n: file for n, file in answer.items() if n not in old}) or name
        own = answer.get(name)
        if own in (before, after):
            merged.pop(name, None)
            merged |= {name: after} if after else {}
        elif before and after and own and (both := _merged_file(before, after, own, scratch)):
            merged[name] = both
        else:
            conflicts.append(name)
    if clashes := {str(folder) for name in merged for folder in PurePosixPath(name).parents} & merged.keys():
        # One has a file where the other has a folder.
        return answer, sorted({*conflicts, *clashes})
    return merged, conflicts


def _moved_to(file: TreeFile, added: Snapshot) -> str | None:
    """The added file that has most of this one's lines."""
    names = {tuple(each.content.splitlines()): name for name, each in added.items()}
    close = get_close_matches(tuple(file.content.splitlines()), names, n=1)
    return names[tuple(close[0])] if close else None


def _merged_file(before: TreeFile, after: TreeFile, own: TreeFile, scratch: Path) -> TreeFile | None:
    if "link" in (before.kind, after.kind, own.kind):
        return None
    content = merge_texts(scratch, before.content, own.content, after.content)
    return None if content is None else TreeFile(after.kind if own.kind == before.kind else own.kind, content)
