"""What the user gives an agent, by content: its scripts, mounts, variables and headers. They are part of its row."""

import hashlib
import os
import re
import stat
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from nixbench.agents.gateway.headers import read_headers
from nixbench.corpus.digest import combine
from nixbench.corpus.trees import LITTER
from nixbench.files import cache_dir, keep_in_cache
from nixbench.results.store import file_digest
from nixbench.sandbox.hiding import check_mount, is_hidden, within
from nixbench.text import SECRET_NAME
from nixbench.trial.edit import Agent

# These are the machine's, like its kernel. Counting them would give each machine rows of its own.
SYSTEM_PROGRAMS = re.compile(
    r"/(usr/)?(s?bin|lib\w*)/.*|/nix/store/[^/]*-(coreutils|findutils|gnu|gawk|diffutils).*"
)
INTERPRETERS = re.compile(r"(python|pypy|node|perl|ruby|(ba|da|z)?sh|env|git|nix(-\w+)?)[\d.]*")
LARGE_BYTES = 2**24
Stamp = tuple[int, int, int]


class Given:
    def __init__(
        self, agent: Agent, programs: Collection[Path], projects: Collection[Path], hidden: frozenset[Path]
    ) -> None:
        """`programs` are those that its command starts, and `projects` the code of their editable installs."""
        self._agent, self._hidden = agent, hidden
        self._stamps: dict[Path, tuple[Stamp, str]] = {}
        for mount in agent.mounts:
            check_mount(Path(mount), hidden)
        own = [path for path in programs if not _is_the_machine_s(path)]
        places = [*own, *projects, *map(Path, agent.mounts)]
        self._places = {path.resolve(): path.name for path in places if not is_hidden(path, hidden)}
        self._packages = sorted({name for program in programs for name in _packages_of(program)})
        # A log that the user's shell sends into a mounted folder is nothing that the agent is given.
        self._own_output: set[tuple[int, int]] = set()
        for descriptor in (1, 2):
            with suppress(OSError):
                self._own_output.add(((status := os.fstat(descriptor)).st_dev, status.st_ino))

    def identified(self) -> Agent:
        """The agent with its configuration's `contents`."""
        found = [f"{name} {combine(self._entries(place))[:16]}" for place, name in self._places.items()]
        found += [f"packages {combine(self._packages)[:16]}"] if self._packages else []
        found += [
            f"${name} {_hidden_digest(name, os.environ[name])}"
            for name in self._agent.env
            if _is_a_setting(name)
        ]
        headers = read_headers(self._agent.headers).items()
        found += [f"{name}: {_hidden_digest(name, each.value)}" for name, each in headers if not each.is_key]
        contents = tuple(sorted({entry.encode(errors="replace").decode() for entry in found}))
        return msgspec.structs.replace(
            self._agent, config=msgspec.structs.replace(self._agent.config, contents=contents)
        )

    def changed(self) -> Path | None:
        """A file that is no longer what `identified` saw."""
        for path, (stamp, digest) in self._stamps.items():
            try:
                if _stamp(status := path.stat()) != stamp and _content(path, status) != digest:
                    return path
            except OSError:
                return path
        return None

    def _entries(self, place: Path) -> Iterator[object]:
        covered = within(place, self._hidden)
        pending = [place]
        while pending:
            path = pending.pop()
            with suppress(OSError):
                status, name = path.lstat(), str(path.relative_to(place))
                if stat.S_ISDIR(status.st_mode):
                    pending += sorted(p for p in path.iterdir() if p.name not in LITTER and p not in covered)
                elif stat.S_ISLNK(status.st_mode):
                    yield name, str(path.readlink())
                elif stat.S_ISREG(status.st_mode) and (status.st_dev, status.st_ino) not in self._own_output:
                    self._stamps[path] = _stamp(status), _content(path, status)
                    yield name, bool(status.st_mode & 0o100), self._stamps[path][1]


def _is_the_machine_s(program: Path) -> bool:
    return bool(SYSTEM_PROGRAMS.fullmatch(str(program.resolve())) or INTERPRETERS.fullmatch(program.name))


def _packages_of(program: Path) -> Iterator[str]:
    """What is installed with a program of a virtual environment or npm, which it only starts."""
    real, prefix = program.resolve(), program.parent.parent
    for home in {prefix, real.parent.parent}:
        if (home / "pyvenv.cfg").is_file():
            records = home.glob("lib/python*/site-packages/*.dist-info")
            yield from (record.name for record in records if not record.name.startswith("nixbench-"))
    if "node_modules" in real.parts:
        manifest = next((p / "package.json" for p in real.parents if (p / "package.json").is_file()), None)
        yield from [file_digest(manifest)] if manifest else []


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_ino, status.st_size, status.st_ctime_ns


def _content(path: Path, status: os.stat_result) -> str:
    """A large file, such as a model's weights, is read once, and then known by its stamp in the user's cache."""
    if status.st_size < LARGE_BYTES:
        return file_digest(path)
    kept = cache_dir() / "contents" / combine([str(path), *_stamp(status)])
    with suppress(OSError, ValueError):
        if re.fullmatch(r"[0-9a-f]{64}", digest := kept.read_text()):
            return digest
    digest = file_digest(path)
    keep_in_cache(kept, digest.encode())
    return digest


def _is_a_setting(name: str) -> bool:
    """A key only opens a door, so a new one makes no new agent. PATH and HOME say where the machine keeps things."""
    return name in os.environ and name not in ("PATH", "HOME") and not SECRET_NAME.search(name)


def _hidden_digest(name: str, value: str) -> str:
    """Slow to compute and short, since the value may be a secret all the same, and the digest is published."""
    return hashlib.scrypt(os.fsencode(value), salt=f"nixbench {name}".encode(), n=2**14, r=8, p=1).hex()[:6]
