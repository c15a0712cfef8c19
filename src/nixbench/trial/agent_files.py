"""`--agent-file`: the user's files, read once, and laid out in each trial's home and worktree."""

import hashlib
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Literal

import msgspec

from nixbench.corpus.digest import combine
from nixbench.corpus.task import Task
from nixbench.corpus.trees import LITTER, make_folder
from nixbench.errors import InputError
from nixbench.sandbox.hiding import is_hidden, within
from nixbench.sandbox.job import HOME, MIB, Mount
from nixbench.trial.git import PROMPT_FILE

MOST_FILES = 10_000
MOST_MIB = 64


class FileToGive(msgspec.Struct, frozen=True):
    """One `--agent-file`."""

    source: str
    """A file or folder, by its absolute path on the machine that starts the study."""
    destination: str
    """In the agent's home if it starts with `~`, and otherwise in the worktree."""

    @classmethod
    def parse(cls, text: str) -> "FileToGive":
        source, _, place = text.rpartition(":")
        if not (source and place):
            raise InputError(
                f'--agent-file is "{text}"; write SRC:DEST, such as notes.md:AGENTS.md or skills:~/.claude/skills'
            )
        source = os.path.abspath(os.path.expanduser(source))  # noqa: PTH100, PTH111
        place = re.sub(f"^{HOME}(?=/|$)", "~", place)
        if place.rpartition("/")[2] in ("", ".", "~") and Path(source).is_file():
            place += f"/{Path(source).name}"
        if ".." in place.split("/") or re.match(r"/|~[^/]", place):
            raise InputError(
                f'--agent-file: "{place}" is outside the agent\'s home and worktree; write ~/PATH for its home, '
                "in quotes, or a relative path for the worktree"
            )
        return cls(source, posixpath.normpath(place))


class GivenFile(msgspec.Struct, frozen=True, array_like=True):
    kind: Literal["file", "program", "link"]
    content: bytes


GivenFiles = Mapping[str, GivenFile]
"""By destination. A folder is there as the files in it."""


def read_agent_files(wanted: Sequence[FileToGive], hidden: frozenset[Path]) -> dict[str, GivenFile]:
    """`hidden` is what no agent may see."""
    files: dict[str, GivenFile] = {}
    room = MOST_MIB * MIB
    for each in wanted:
        before, source = len(files), Path(each.source)
        try:
            for place, path, link in _entries(source, each.destination, source.resolve(), hidden):
                room -= 0 if link else path.stat().st_size
                if room < 0 or len(files) == MOST_FILES:
                    raise InputError(
                        f"--agent-file {source}: makes more than {MOST_MIB} MiB or {MOST_FILES:,} files; "
                        "show what is large with --mount"
                    )
                _check_place(path, place, files)
                files[place] = GivenFile("link", os.fsencode(link)) if link else _read(path)
        except (OSError, RuntimeError) as error:
            cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error
            raise InputError(f"--agent-file {cause}; check the path and its permissions") from None
        if len(files) == before:
            raise InputError(f"--agent-file {source}: has no file in it; check the path")
    if both := files.keys() & {str(folder) for place in files for folder in PurePosixPath(place).parents}:
        raise InputError(f"--agent-file: {min(both)} is given as a file and as a folder; give it once")
    return files


def _entries(
    path: Path, place: str, root: Path, hidden: frozenset[Path], above: tuple[Path, ...] = ()
) -> Iterator[tuple[str, Path, str | None]]:
    """Each destination, its source, and where it leads if it stays a link.

    Links are followed, since dotfile managers make them. One to a program or folder within `root` stays a link,
    since programs such as Node's find their neighbours by their real path.
    """
    real = path.resolve(strict=True)
    if not above or path.is_symlink():
        inner = above and real.is_relative_to(root) and above[-1].is_relative_to(root)
        if inner and os.access(real, os.X_OK):
            yield place, path, os.path.relpath(real, above[-1])
            return
        if is_hidden(real, hidden) or within(real, hidden):
            raise InputError(
                f"--agent-file {path}: holds tasks, results or the harness, which agents may not see; move it"
            )
    if real in above:
        raise InputError(f"--agent-file {path}: is a link to a folder that it lies in; remove it")
    if real.is_dir():
        for entry in sorted(path.iterdir()):
            if entry.name not in LITTER:
                inside = posixpath.normpath(f"{place}/{entry.name}")
                yield from _entries(entry, inside, root, hidden, (*above, real))
    elif real.is_file():
        yield place, path, None
    else:
        raise InputError(f"--agent-file {path}: is not a file or folder; leave it out")


def _check_place(source: Path, place: str, files: GivenFiles) -> None:
    if re.search(r"[\x00-\x1f\ud800-\udfff]", place):
        raise InputError(f"--agent-file {place!a}: has a control character, or isn't UTF-8; rename it")
    if place.partition("/")[0] in (".git", PROMPT_FILE):
        raise InputError(
            f"--agent-file {source}: {place} is the harness's own; choose another place, or use --instruction"
        )
    if place in files:
        raise InputError(f"--agent-file: {place} is given twice; give it once")


def _read(path: Path) -> GivenFile:
    return GivenFile("program" if path.stat().st_mode & 0o100 else "file", path.read_bytes())


def digests(wanted: Sequence[FileToGive], files: GivenFiles) -> dict[str, str]:
    """Of what is at each destination, wherever it came from."""
    entries = [
        (at, file.kind, hashlib.sha256(file.content).hexdigest()) for at, file in sorted(files.items())
    ]
    return {
        place: combine([entry for entry in entries if _lies_in(entry[0], place)])[:16]
        for place in sorted(each.destination for each in wanted)
    }


def _lies_in(place: str, folder: str) -> bool:
    return not _is_at_home(place) if folder == "." else f"{place}/".startswith(f"{folder}/")


def _is_at_home(place: str) -> bool:
    return place.startswith("~/")


def in_worktree(files: GivenFiles) -> frozenset[str]:
    return frozenset(place for place in files if not _is_at_home(place))


def check_places(wanted: Sequence[FileToGive], tasks: Iterable[Task]) -> None:
    """A given file is never graded, so it may not lie where a task or its answer has one."""
    places = sorted(map(Path, in_worktree(read_agent_files(wanted, frozenset()))))
    folders = sorted({folder for place in places for folder in place.parents[:-1]})
    for task in tasks if places else ():
        for tree in (task.starter, task.path / "reference"):
            taken = [place for place in places if os.path.lexists(tree / place)]
            taken += [place for place in folders if (tree / place).is_symlink() or (tree / place).is_file()]
            if taken:
                raise InputError(
                    f"--agent-file: the {tree.name} of {task.id} has its own {taken[0]}; choose another place, "
                    "such as the agent's home, or leave that task out"
                )


def home_beside(worktree: Path) -> Mount:
    return Mount(worktree.with_name("home"), HOME)


def lay_out_files(files: GivenFiles, worktree: Path) -> Mount:
    """Gives the agent's home. Git ignores the files in the worktree."""
    home = home_beside(worktree)
    make_folder(home.source)
    for place, file in files.items():
        path = home.source / place.removeprefix("~/") if _is_at_home(place) else worktree / place
        make_folder(path.parent)
        if file.kind == "link":
            path.symlink_to(os.fsdecode(file.content))
        else:
            with path.open("xb") as writer:
                writer.write(file.content)
            path.chmod(0o755 if file.kind == "program" else 0o644)
    if places := sorted(in_worktree(files)):
        with (worktree / ".git/info/exclude").open("a", encoding="utf-8") as ignored:
            ignored.writelines("/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", place) + "\n" for place in places)
    return home
