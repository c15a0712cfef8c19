"""The text of files that a build would only write out, read from their derivations, since nothing is built."""

import re
import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .candidate import Candidate
from .derivations import STORE_PATH, Derivation, read


class Written:
    """What a derivation's inputs would hold, as far down as they are files that are only written out."""

    def __init__(self, candidate: Candidate, top: str) -> None:
        self._candidate = candidate
        self.files: dict[str, str] = {}
        """Texts, by their paths in the store."""
        self.others: dict[str, Any] = {}
        """The attributes of inputs that need a real build, by their first output."""
        self._links: list[tuple[str, str]] = []
        level, seen = read(candidate, [top]), set[str]()
        self.text: str = level[0].attrs["text"]
        while level:
            paths = sorted({path for drv in level for path, _ in drv.fields[1]} - seen)
            seen.update(paths)
            level = [drv for drv in read(candidate, paths) if self._take(drv)]
        for target, link in reversed(self._links):
            self.link(target, link)

    def link(self, target: str, link: str) -> None:
        self.files |= {
            link + path[len(target) :]: text for path, text in self.files.items() if path.startswith(target)
        }

    def _take(self, drv: Derivation) -> bool:
        """Understands writeTextFile, the writers, replaceVars and linkFarm."""
        attrs, out = drv.attrs, drv.fields[0][0][1]
        command, phase = attrs.get("buildCommand", ""), attrs.get("buildPhase", "")
        if isinstance(attrs.get("text"), str):
            self.files[out + attrs.get("destination", "")] = attrs["text"]
        elif "content" in attrs and "interpreter" in attrs:
            place = f"/bin/{drv.name}" if "$out/bin" in command else ""
            self.files[out + place] = f"#!{attrs['interpreter']}\n{attrs['content']}"
        elif "--replace-fail @" in phase and "$target" in phase:
            text, words = self._candidate.read(Path(attrs["src"])), shlex.split(phase)
            for at, word in enumerate(words):
                if word == "--replace-fail":
                    text = text.replace(words[at + 1], words[at + 2])
            self.files[out + (f"/bin/{drv.name}" if attrs.get("dir") == "bin" else "")] = text
        elif command.startswith("mkdir -p $out\ncd $out\n"):
            pairs = [shlex.split(line)[-2:] for line in re.findall(r"(?m)^ln -s.*", command)]
            self._links += [(target, f"{out}/{name}") for target, name in pairs]
        else:
            self.others[out] = attrs
            return False
        return True


def scripts(candidate: Candidate, text: str, context: Iterable[str]) -> dict[str, str]:
    """The scripts that a string names, and those that they name, by path. `context` is the string's."""
    named = set(re.findall(STORE_PATH, text))
    names = {_name(path) for path in named}
    # A name that ends in a version is a package's.
    likely = [
        path
        for path in context
        if path.endswith(".drv") and _name(path) in names and not re.search(r"-\d+\.[\d.p]+$", _name(path))
    ]
    found = {}
    for drv in read(candidate, likely):
        if (body := drv.attrs.get("text")) and (out := drv.fields[0][0][1]) in named:
            found[out] = body
            found |= scripts(candidate, body, [path for path, _ in drv.fields[1]])
    return found


def _name(path: str) -> str:
    return path.rsplit("/", 1)[1][33:].removesuffix(".drv")
