"""Reading commits from the author's own git repository, which is never changed."""

import os
import subprocess
import tempfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

from nixbench.authoring.snapshots import Snapshot, TreeFile
from nixbench.corpus.fields import is_inner_path
from nixbench.errors import InputError
from nixbench.sandbox.job import MIB, Limits
from nixbench.trial.freeze import GIT_FOLDER

KINDS: dict[bytes, Literal["plain", "executable", "link"]] = {b"100755": "executable", b"120000": "link"}
SUBMODULE = b"160000"


@dataclass(frozen=True)
class CommittedFile:
    name: str
    mode: bytes
    blob: str


@dataclass(frozen=True)
class GitRepository:
    path: Path

    def start(self, *arguments: str, stdin: IO[bytes] | int) -> subprocess.Popen[bytes]:
        """With the user's own settings, but on this repository whatever their variables name, and on its true objects."""
        elsewhere = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")
        env = {name: value for name, value in os.environ.items() if name not in elsewhere}
        argv = ["git", "--no-replace-objects", "-C", str(self.path), *arguments]
        return subprocess.Popen(argv, env=env, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def git(self, *arguments: str, given: bytes = b"") -> bytes:
        process = self.start(*arguments, stdin=subprocess.PIPE)
        output, said = process.communicate(given)
        if process.returncode:
            raise InputError(f"{self.path}: git failed: {said.decode(errors='replace').strip()}")
        return output

    def folder(self) -> str:
        """Where the path lies in the repository; empty at its top."""
        try:
            return os.fsdecode(self.git("rev-parse", "--show-prefix")).rstrip("/\n")
        except InputError as error:
            raise InputError(f"{error}; give --from-repo a git repository") from None

    def commit(self, revision: str, flag: str) -> str:
        try:
            found = self.git("rev-parse", "--verify", "--end-of-options", revision).decode().strip()
            return (
                self.git("rev-parse", "--verify", "--end-of-options", f"{found}^{{commit}}").decode().strip()
            )
        except InputError:
            raise InputError(
                f'{flag} is "{revision}", which is no commit of {self.path}; `git log` there shows them'
            ) from None

    def subject(self, commit: str) -> str:
        message = self.git("cat-file", "commit", commit).partition(b"\n\n")[2]
        return message.decode(errors="replace").strip().partition("\n")[0].strip()

    def ancestors(self, commit: str) -> list[str]:
        """With the commit itself."""
        return self.git("rev-list", commit, "--").decode().split()

    def files(self, commit: str) -> list[CommittedFile]:
        found, size, limits = [], 0, Limits()
        for line in self.git("ls-tree", "-rlz", "--full-tree", commit).split(b"\0")[:-1]:
            facts, name = line.split(b"\t", 1)
            mode, _, blob, length = facts.split()
            found.append(CommittedFile(os.fsdecode(name), mode, blob.decode()))
            size += int(length) if length.isdigit() else 0
            if not is_inner_path(found[-1].name) or any(map(GIT_FOLDER.search, found[-1].name.split("/"))):
                raise InputError(
                    f"{self.path}: {commit[:12]} has {found[-1].name!r}, which git can't check out"
                )
        if len(found) > limits.worktree_files or size > limits.worktree_mib * MIB:
            broken = limits.describe(
                "worktree-files" if len(found) > limits.worktree_files else "worktree-size"
            )
            raise InputError(
                f"{self.path}: {commit[:12]} breaks {broken}; make the task from a smaller repository"
            )
        return found

    def past_files(self, commits: Collection[str]) -> set[CommittedFile]:
        """Every version of every file that these commits brought."""
        options = ("--stdin", "-r", "-m", "-z", "--root", "--no-commit-id", "--no-renames", "--diff-filter=d")
        words = self.git("diff-tree", *options, given="".join(f"{c}\n" for c in commits).encode()).split(
            b"\0"
        )
        changes = ((facts.split(), name) for facts, name in zip(words[:-1:2], words[1::2], strict=True))
        return {CommittedFile(os.fsdecode(name), facts[1], facts[3].decode()) for facts, name in changes}

    def contents(self, objects: Collection[str]) -> Iterator[tuple[str, bytes]]:
        with tempfile.TemporaryFile() as asked:
            asked.write("".join(f"{each}\n" for each in objects).encode())
            asked.seek(0)
            with self.start("cat-file", "--batch", stdin=asked) as git:
                assert git.stdout
                for each in objects:
                    if len(header := git.stdout.readline().split()) != 3:
                        raise InputError(f"{self.path}: lacks the object {each}; use a whole clone")
                    yield each, git.stdout.read(int(header[2]) + 1)[:-1]

    def snapshot(self, files: Collection[CommittedFile]) -> Snapshot:
        """As committed, whatever `.gitattributes` would do to them. Like a flake, it has no submodules."""
        files = [file for file in files if file.mode != SUBMODULE]
        contents = dict(self.contents({file.blob for file in files}))
        return {file.name: TreeFile(KINDS.get(file.mode, "plain"), contents[file.blob]) for file in files}
