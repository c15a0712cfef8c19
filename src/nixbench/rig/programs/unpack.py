"""Unpack a Debian package so that it runs beside NixOS, which has nothing in /usr/bin.

Programs move to /usr/rig, a name as long as /usr/bin, so the paths by which they start each other can be
rewritten in place.

An exported task runs this file by itself: `python3 unpack.py ROOT NAME.deb...`. So it uses the standard library alone.
"""

import io
import json
import os
import posixpath
import re
import subprocess
import sys
import tarfile
import tomllib
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

RULES = Path(__file__).with_name("relocation.toml")
PROGRAMS = "usr/rig"
CONTENTS = "usr/packaged/contents.json"
# NixOS has these two where Debian does.
STAYING = (b"sh", b"env")
CALL = re.compile(rb"bin/([\w.+-]+)")
FOLDER = re.compile(rb"(?<![\w./}@)])(/usr)?/s?\Z")


@cache
def _rules() -> dict[str, Any]:
    return tomllib.loads(RULES.read_text())


@cache
def _pattern(rule: str) -> re.Pattern[str]:
    folders = (re.escape(folder).replace(r"\*", "[^/]*") for folder in _rules()[rule])
    return re.compile(f"usr/({'|'.join(folders)})(/|$)")


def lay_out(debs: Iterable[tuple[str, bytes]], root: Path) -> None:
    """Packages, by name. Where two have the same file, the later wins."""
    contents = {name: _unpack(name, deb, root) for name, deb in debs}
    if "libc6" in contents:
        _complete_system(root, contents)
    programs = {os.fsencode(path.name) for path in (root / PROGRAMS).iterdir()} - set(STAYING)
    for folder, _, files in os.walk(root):
        Path(folder).chmod(0o755)
        for path in (Path(folder, name) for name in files):
            if not path.is_symlink() and path.suffix not in (".py", ".pm", ".pod", ".ko"):
                _rewrite_calls(path, programs)
    if "python3" in contents:
        _compile_python(root)


def _unpack(name: str, deb: bytes, root: Path) -> list[str]:
    """Returns the names of its programs."""
    programs = []
    with tarfile.open(fileobj=io.BytesIO(_data(deb)), mode="r|*") as archive:
        for member in archive:
            if member.isdir() or (place := _place(name, member.name)) is None:
                continue
            path = root / place
            path.parent.mkdir(parents=True, exist_ok=True)
            if posixpath.dirname(place) == PROGRAMS:
                programs.append(path.name)
            if member.issym():
                _link(name, member, place, root)
            elif member.islnk():
                if original := _place(name, member.linkname):
                    path.hardlink_to(root / original)
            elif content := archive.extractfile(member):
                data = content.read()
                for old, new in _rules()["strings"].get(name, {}).items():
                    data = data.replace(old.encode(), new.encode())
                path.unlink(missing_ok=True)
                path.write_bytes(data)
                path.chmod(0o755 if member.mode & 0o100 else 0o644)
    return programs


def _data(deb: bytes) -> bytes:
    """The last member of an ar archive, which in a package holds its files."""
    start = len(b"!<arch>\n")
    while not deb.startswith(b"data.tar", start):
        size = int(deb[start + 48 : start + 58])
        start += 60 + size + size % 2
    return deb[start + 60 : start + 60 + int(deb[start + 48 : start + 58])]


def _place(package: str, path: str) -> str | None:
    path = posixpath.normpath("/" + path).lstrip("/")
    path = re.sub(r"^(?=(s?bin|lib|lib64)/)", "usr/", path)
    if path.startswith("etc/"):
        return f"usr/packaged/{package}/{path}"
    if not path.startswith("usr/") or _pattern("dropped").match(path):
        return None
    if _pattern("packaged").match(path):
        return f"usr/packaged/{package}/{path.removeprefix('usr/')}"
    return re.sub(r"^usr/s?bin/", PROGRAMS + "/", path)


def _link(package: str, member: tarfile.TarInfo, place: str, root: Path) -> None:
    was = posixpath.normpath(posixpath.join("/", posixpath.dirname(member.name), member.linkname))
    now = None if was.startswith("/etc/") else _place(package, was)
    # /usr/sbin/ip is a link to /usr/bin/ip, and the two are one now.
    if now != place:
        with suppress(FileExistsError):
            (root / place).symlink_to(posixpath.relpath(now, posixpath.dirname(place)) if now else was)


def _complete_system(root: Path, contents: dict[str, list[str]]) -> None:
    """Add what install scripts would, and what User-Mode Linux needs of a first root."""
    links = {f"usr/{place}": target for place, target in _rules()["links"].items()}
    for place, target in (links | {name: f"usr/{name}" for name in ("lib", "lib64", "rig")}).items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        (root / place).unlink(missing_ok=True)
        (root / place).symlink_to(target)
    for name in ("dev", "proc", "inside", "tmp"):
        (root / name).mkdir()
    (root / CONTENTS).write_text(json.dumps(contents, sort_keys=True))
    (root / CONTENTS).chmod(0o644)


def _compile_python(root: Path) -> None:
    """The rig sees the programs read-only, and its Python would otherwise compile these at every start."""
    libraries = root / "usr/lib/x86_64-linux-gnu"
    python = map(
        str, [libraries / "ld-linux-x86-64.so.2", "--library-path", libraries, root / PROGRAMS / "python3"]
    )
    code = f"import {', '.join(_rules()['python_modules'])}"
    subprocess.run([*python, "-I", "-S", "-c", code], umask=0o022, check=True)


def _rewrite_calls(path: Path, programs: Container[bytes]) -> None:
    with path.open("r+b") as file:
        for start, text in list(_calls(file.read(), programs)):
            file.seek(start)
            file.write(text)


def _calls(data: bytes, programs: Container[bytes]) -> Iterator[tuple[int, bytes]]:
    """/bin/NAME becomes /rig/NAME and /sbin/NAME becomes //rig/NAME, with or without /usr before them."""
    for call in CALL.finditer(data):
        start = call.start()
        if call[1] in programs and FOLDER.search(data, max(0, start - 6), start):
            yield (start - 1, b"/rig") if data[start - 1 : start] == b"s" else (start, b"rig")


if __name__ == "__main__":
    lay_out(((Path(name).stem, Path(name).read_bytes()) for name in sys.argv[2:]), Path(sys.argv[1]))
