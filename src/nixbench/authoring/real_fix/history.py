"""A task's `history/`: `commits.pack`, with one commit and all that it needs; `HEAD`, its id; and perhaps `shallow`."""

import codecs
import io
import os
from collections.abc import Callable
from pathlib import Path

from nixbench.authoring.real_fix.repository import GitRepository
from nixbench.corpus.trees import make_folder, write_text
from nixbench.errors import InputError
from nixbench.sandbox.job import MIB, Limits
from nixbench.sandbox.scratch import scratch_root

BRANCH = "refs/heads/main"


def write_history(repository: GitRepository, commit: str, folder: Path) -> None:
    """The pack is made anew, so no object from after the commit is in it, even as a base of a delta."""
    options = ("--revs", "--stdout", "--quiet", "--no-reuse-delta", "--delta-base-offset")
    pack = repository.git("pack-objects", *options, given=f"{commit}\n".encode())
    if len(pack) > (most := Limits().worktree_mib) * MIB:
        raise InputError(f"{repository.path}: its history is larger than {most} MiB; pass --no-history")
    make_folder(folder)
    (folder / "commits.pack").write_bytes(pack)
    write_text(folder / "HEAD", f"{commit}\n")
    # In a shallow clone, the first commits name parents that are not there.
    firsts = repository.contents(repository.git("rev-list", "--max-parents=0", commit, "--").decode().split())
    if cut := [name for name, text in firsts if b"\nparent " in text.partition(b"\n\n")[0]]:
        write_text(folder / "shallow", "".join(f"{name}\n" for name in cut))


def write_history_without(
    left_out: Callable[[str], bool], repository: GitRepository, commit: str, folder: Path
) -> None:
    """The same commits without some files, and so with other ids."""
    with scratch_root() as scratch:
        write_history(repository, commit, scratch / "whole")
        copy = GitRepository(scratch)
        copy.git(
            "init", "--quiet", "--bare", "--template=", *["--object-format=sha256"] * (len(commit) == 64)
        )
        if (scratch / "whole/shallow").exists():
            (scratch / "whole/shallow").rename(scratch / "shallow")
        bare = ("--git-dir", ".")
        copy.git(*bare, "index-pack", "--stdin", given=(scratch / "whole/commits.pack").read_bytes())
        copy.git(*bare, "update-ref", BRANCH, commit)
        stream = copy.git(*bare, "fast-export", "--no-data", "--reencode=no", BRANCH)
        copy.git(*bare, "fast-import", "--quiet", "--force", given=_without(left_out, stream))
        write_history(copy, copy.commit(BRANCH, "the history"), folder)


def _without(left_out: Callable[[str], bool], stream: bytes) -> bytes:
    kept, reader = [], io.BytesIO(stream)
    while line := reader.readline():
        if line.startswith(b"data "):
            line += reader.read(int(line[5:]))
        elif line.startswith((b"M ", b"D ")):
            name = line[:-1].split(b" ", 3 if line.startswith(b"M") else 1)[-1]
            if name.startswith(b'"'):
                name = codecs.decode(name[1:-1], "unicode_escape").encode("latin-1")
            if left_out(os.fsdecode(name)):
                continue
        kept.append(line)
    return b"".join(kept)
