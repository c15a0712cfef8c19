"""A patch as files of numbered, highlighted lines. It may be cut short, so nothing in it is relied on."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from nixbench.site.evidence import MOST_DIFF_BYTES, read_excerpt
from nixbench.site.highlight import Piece, highlight
from nixbench.site.scrub import Scrubber

MOST_LINES = 1500
HUNK = re.compile(r"@@ -(\d{1,9})(?:,\d+)? \+(\d{1,9})")
KINDS = {"+": "add", "-": "del", " ": "same"}
REMARKS = ("new file", "deleted file", "new mode", "GIT binary patch", "Binary files")


class Line(msgspec.Struct, frozen=True, array_like=True):
    kind: str
    """`add`, `del`, `same` or `hunk`."""
    number: int | None
    """In the old file for a deleted line, else in the new."""
    pieces: list[Piece]


class File(msgspec.Struct, frozen=True):
    name: str
    remark: str
    added: int
    removed: int
    lines: list[Line]


class Diff(msgspec.Struct, frozen=True):
    files: list[File]
    cut: bool


def read_diff(path: Path, scrub: Scrubber) -> Diff | None:
    if not (patch := read_excerpt(path, 2 * MOST_DIFF_BYTES, scrub.code)):
        return None
    lines = patch.head.removesuffix("\n").split("\n") if patch.head else []
    starts = [
        i for i, line in enumerate(lines[:MOST_LINES]) if i == 0 or line.startswith(("diff --git ", "diff -"))
    ]
    files = [_file(lines[start:end]) for start, end in zip(starts, [*starts[1:], MOST_LINES], strict=False)]
    return Diff(files, cut=bool(patch.left_out) or len(lines) > MOST_LINES)


def _file(lines: list[str]) -> File:
    hunks = [i for i, line in enumerate(lines) if HUNK.match(line)]
    header = lines[: hunks[0]] if hunks else lines
    named = [line[4:] for line in header if line.startswith(("--- ", "+++ ")) and "/dev/null" not in line]
    name = named[-1].partition("\t")[0] if named else re.split(r' (?="?b/)', lines[0])[-1]
    name = re.sub(r"^[ab]/", "", name.strip('"'))[:300]
    if not hunks and not lines[0].startswith("diff "):
        return File("diff.patch", "not a patch", 0, 0, [Line("same", None, [("", line)]) for line in lines])
    body = [
        line
        for start, end in zip(hunks, [*hunks[1:], len(lines)], strict=False)
        for line in _hunk(name, lines[start], lines[start + 1 : end])
    ]
    remark = ", ".join(remark for remark in REMARKS if any(line.startswith(remark) for line in header))
    kinds = [line.kind for line in body]
    return File(
        name, remark.replace("GIT binary patch", "binary"), kinds.count("add"), kinds.count("del"), body
    )


def _hunk(name: str, heading: str, lines: list[str]) -> Iterator[Line]:
    old, new = map(int, HUNK.findall(heading)[0])
    yield Line("hunk", None, [("", heading)])
    # Each side is lexed alone: a string that both open would otherwise close itself.
    before, after = (
        iter(highlight(name, [line[1:] for line in lines if line[:1] in (sign, " ")])) for sign in "-+"
    )
    for line in lines:
        kind = KINDS.get(line[:1])
        if kind == "del":
            yield Line(kind, old, next(before))
        elif kind:
            yield Line(kind, new, next(after))
        else:
            yield Line("hunk", None, [("", line)])
        if kind == "same":
            next(before)
        old, new = old + (kind in ("del", "same")), new + (kind in ("add", "same"))
