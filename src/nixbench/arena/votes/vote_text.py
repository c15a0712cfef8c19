"""A vote file's bytes as text."""

import itertools
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

import charset_normalizer
import webencodings

from nixbench.errors import InputError
from nixbench.text import Say, first_few

EXCEL_ENCODINGS = {"cp1252": "Windows-1252", "gb18030": "GBK"}
"""Of Excel's plain CSV on a Western and on a Chinese system, by Python's names."""
SAMPLE_CELLS = 200
FIX = 'save the file as UTF-8 ("CSV UTF-8" in Excel), or give --encoding, such as windows-1252 or gbk'


class _Undecodable(InputError):
    """The file is not in the encoding that was tried."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}; {FIX}")
        self.cause = cause


@contextmanager
def open_votes(path: Path, encoding: str | None, say: Say) -> Iterator[TextIO]:
    """A copy of the file as text, since `files.read_text` stops at a size that vote files pass.

    A BOM counts for more than `encoding`. With neither, it is UTF-8 or one of `EXCEL_ENCODINGS`.
    """
    if not path.is_file():
        raise InputError(f"{path}: no such file; give a CSV or JSON Lines file, or a vote database")
    if encoding and not webencodings.lookup(encoding):
        raise InputError(f'{path}: "{encoding}" is no encoding; use one such as utf-8, windows-1252 or gbk')
    with path.open("rb") as file, tempfile.TemporaryFile("w+", encoding="utf-8") as copy:
        try:
            _decode(file, copy, encoding or "utf-8")
        except _Undecodable as error:
            if encoding:
                raise
            _decode(file, copy, _detect(file, error, say))
        yield copy


def _decode(file: BinaryIO, copy: TextIO, encoding: str) -> None:
    file.seek(0)
    copy.seek(0)
    copy.truncate()
    line = 1
    try:
        chunks, _ = webencodings.iter_decode(iter(partial(file.read, 2**20), b""), encoding, "strict")
        for chunk in chunks:
            before, nul, _ = chunk.partition("\0")
            line += before.count("\n")
            if nul:
                raise InputError(f"{file.name}: line {line} holds NUL bytes; {FIX}")
            copy.write(chunk)
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise _Undecodable(f"{file.name}: line {line} is not {encoding.upper()}") from None


def _detect(file: BinaryIO, error: _Undecodable, say: Say) -> str:
    """The detector gets only the cells that aren't ASCII: among all the rest, it can't judge a few names."""
    file.seek(0)
    sample = dict[bytes, None]()
    for line in itertools.filterfalse(bytes.isascii, file):
        sample |= dict.fromkeys(itertools.filterfalse(bytes.isascii, re.split(rb'[,;\t"\r\n]', line)))
        if len(sample) >= SAMPLE_CELLS:
            break
    # A file in UTF-8 with a damaged line would be misspelt all through by any other encoding.
    if 2 * sum(cell.decode(errors="ignore").encode() == cell for cell in sample) >= len(sample):
        raise error
    matches = charset_normalizer.from_bytes(b"\n".join(sample), cp_isolation=list(EXCEL_ENCODINGS))
    readings = {
        EXCEL_ENCODINGS[match.encoding]: first_few(
            [f'"{cell.strip()[:40]}"' for cell in str(match).split("\n")]
        )
        for match in matches
    }
    if not readings:
        raise error
    if len(readings) > 1:
        either = " or ".join(f"{name} ({cells})" for name, cells in readings.items())
        raise _Undecodable(f"{error.cause}, and the file could be {either}")
    ((encoding, shown),) = readings.items()
    say(f"{file.name}: read as {encoding}, which gives {shown}; if that is wrong, give --encoding")
    return encoding
