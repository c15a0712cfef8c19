"""Tell a gap in the stand-ins from a candidate's mistake. A criterion that meets a gap is unjudged."""

import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from .errors import Unjudged

INDEX = "lacking.txt.gz"
"""In the stand-in nixpkgs: the real names, as SCOPE.NAME, and the real files that the stand-ins don't define."""
CONFESSION = r"the stand-in (?:nixpkgs|Home Manager) lacks [^\n]{1,200}"
MISSING_NAME = (
    r"""(?:attribute|undefined variable|without required argument) ['"]([\w'+-]+?)['"](?: missing| at |$)"""
)
MISSING_FILE = (
    r"(?:/sources/|file ')((?:nixpkgs|home-manager|nix-darwin)/[^']+)'(?: does not| was not|: No such)"
)


def check_output(said: str) -> None:
    """Raises `Unjudged` if what a failed evaluation, build or program said names a gap."""
    if _index() and (found := re.search(CONFESSION, said)):
        raise Unjudged(found[0])


def check_refusal(cause: str, retry: Callable[[tuple[str, ...]], str]) -> None:
    """The same for Nix's cause of an error. `retry` evaluates again with some names suspected, and gives the cause."""
    check_output(cause)
    if not _index():
        return
    if (file := re.search(MISSING_FILE, cause)) and {file[1], f"{file[1]}/default.nix"} & set(_lacking()):
        raise Unjudged(f"the stand-in lacks the file {file[1]}")
    if name := re.search(MISSING_NAME, cause):
        # Nix doesn't say which set lacks the name, and many a word is the name of some package.
        real = [each for each in _lacking() if each.endswith(f".{name[1]}")]
        check_output(retry((*real, f"option.{name[1]}")))


@cache
def _index() -> Path | None:
    """None on the real sources."""
    found = re.search(r"(?:^|:)nixpkgs=([^:]+)", os.environ.get("NIX_PATH", ""))
    return index if found and (index := Path(found[1], INDEX)).exists() else None


@cache
def _lacking() -> list[str]:
    import gzip

    index = _index()
    return gzip.decompress(index.read_bytes()).decode().split() if index else []
