"""Folders as bytes, for machines that share no disk."""

import io
import tarfile
from collections.abc import Collection
from pathlib import Path

from nixbench.corpus.trees import walk


def pack(folder: Path, skip: Collection[str] = ()) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=1) as archive:
        for name, entry in walk(folder, skip):
            archive.add(entry.path, name, recursive=False)
    return buffer.getvalue()


def unpack(parcel: bytes, folder: Path) -> None:
    """A link may lead anywhere, as in an agent's tree; nothing is written outside the folder."""

    def admit(member: tarfile.TarInfo, destination: str) -> tarfile.TarInfo | None:
        if not (member.isfile() or member.isdir() or member.issym()):
            return None
        member = tarfile.tar_filter(member, destination)
        member.uid = member.gid = -1
        member.uname = member.gname = ""
        return member

    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(fileobj=io.BytesIO(parcel)) as archive:
        archive.extractall(folder, filter=admit)
