"""A patch as files of numbered, highlighted lines. It may be damaged or huge, so nothing in it is relied on.

Every file is listed, with its whole counts. Where they don't all fit, they share the room, so none can hide another.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO

import msgspec

from nixbench.site.evidence import MOST_DIFF_BYTES, open_plain
from nixbench.site.highlight import Piece, highlight
from nixbench.site.scrub import Scrubber

MOST_LINES = 1500
MOST_BYTES = 2 * MOST_DIFF_BYTES
FEWEST_SHARES = 15
"""A file that gets any room may take this share of it, so that among thousands of files some can still be read."""
MOST_HEADER_BYTES = 2**14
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
    left_out: int
    """The lines that follow those shown."""


class Diff(msgspec.Struct, frozen=True):
    files: list[File]


@dataclass(slots=True)
class _Span:
    """One file's part of the patch. Its body starts with its first hunk."""

    start: int
    in_body: bool = False
    header_bytes: int = 0
    body_bytes: int = 0
    lines: int = 0
    added: int = 0
    removed: int = 0
    whole_file: bool = False
    """It was made or deleted, as build products are, and not edited."""


def read_diff(path: Path, scrub: Scrubber) -> Diff | None:
    with open_plain(path) as patch:
        if not patch:
            return None
        spans = _spans(patch)
        lines = _shares(spans, [span.lines for span in spans], MOST_LINES)
        sizes = _shares(
            spans, [span.body_bytes * bool(n) for span, n in zip(spans, lines, strict=True)], MOST_BYTES
        )
        return Diff([_file(patch, *share, scrub) for share in zip(spans, lines, sizes, strict=True)])


def _spans(patch: BinaryIO) -> list[_Span]:
    spans: list[_Span] = []
    offset, starts_line = 0, True
    for piece in iter(partial(patch.readline, 2**16), b""):
        line = piece if starts_line else b""
        if line.startswith(b"diff -") or not spans:
            spans.append(_Span(offset, in_body=not line.startswith((b"diff ", b"--- "))))
        span = spans[-1]
        if span.in_body or line.startswith(b"@@ -"):
            span.in_body = True
            span.body_bytes += len(piece)
            span.lines += starts_line
            span.added += line.startswith(b"+")
            span.removed += line.startswith(b"-")
        else:
            span.header_bytes += len(piece)
            span.whole_file |= line.startswith((b"new file", b"deleted file"))
        offset, starts_line = offset + len(piece), piece.endswith(b"\n")
    return spans


def _shares(spans: Sequence[_Span], needs: Sequence[int], room: int) -> list[int]:
    """Equal parts of the room, where a file leaves what it doesn't need to the larger ones."""
    if sum(needs) <= room:
        return list(needs)
    least, shares = room // FEWEST_SHARES, [0] * len(needs)
    # Among so many files that some get nothing, the edited ones are served first.
    crowded = sum(min(need, least) for need in needs) > room
    waiting = sorted(range(len(needs)), key=lambda i: (crowded and spans[i].whole_file, needs[i]))
    for served, i in enumerate(waiting):
        shares[i] = min(needs[i], room, max(least, room // (len(waiting) - served)))
        room -= shares[i]
    return shares


def _read_lines(patch: BinaryIO, start: int, size: int, most: int) -> list[bytes]:
    """Half a secret would get past the scrubber, so a cut never leaves half a line."""
    patch.seek(start)
    *lines, last = patch.read(min(size, most)).split(b"\n")
    return [*lines, last] if last and size <= most else lines


def _cleaned(lines: Sequence[bytes], scrub: Scrubber) -> list[str]:
    return scrub.code(b"\n".join(lines).decode(errors="replace")).split("\n") if lines else []


def _file(patch: BinaryIO, span: _Span, most_lines: int, most_bytes: int, scrub: Scrubber) -> File:
    header = _cleaned(_read_lines(patch, span.start, span.header_bytes, MOST_HEADER_BYTES), scrub)
    kept = _read_lines(patch, span.start + span.header_bytes, span.body_bytes, most_bytes)[:most_lines]
    lines, left_out = _cleaned(kept, scrub), span.lines - len(kept)
    if not header:
        return File("The patch", "damaged", 0, 0, [Line("same", None, [("", x)]) for x in lines], left_out)
    named = [line[4:] for line in header if line.startswith(("--- ", "+++ ")) and "/dev/null" not in line]
    name = named[-1].partition("\t")[0] if named else re.split(r' (?="?b/)', header[0])[-1]
    name = re.sub(r"^[ab]/", "", name.strip('"'))[:300]
    hunks = [i for i, line in enumerate(lines) if HUNK.match(line)]
    body = [
        line
        for start, end in zip(hunks, [*hunks[1:], len(lines)], strict=False)
        for line in _hunk(name, lines[start], lines[start + 1 : end])
    ]
    remark = ", ".join(remark for remark in REMARKS if any(line.startswith(remark) for line in header))
    return File(name, remark.replace("GIT binary patch", "binary"), span.added, span.removed, body, left_out)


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
