"""Reading a folder, a tar archive or a zip archive into a tree."""

import gzip
import lzma
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from nixbench.files import entries_under, remove_tree
from nixbench.sources.tree import BadTree, TreeWriter

DAMAGE = (EOFError, gzip.BadGzipFile, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error)


def unpack(origin: Path, writer: TreeWriter) -> Path:
    """Returns the tree, without the single folder in which an archive wraps it."""
    tree = writer.root
    if origin.is_dir():
        _copy_folder(origin, writer)
    else:
        _unpack_archive(origin, writer)
        top = list(tree.iterdir())
        if len(top) == 1 and top[0].is_dir() and not top[0].is_symlink():
            tree = top[0]
        if os.path.lexists(tree / ".git"):
            remove_tree(tree / ".git")
    if not any(tree.iterdir()):
        raise BadTree("it is empty")
    return tree


def source_entries(folder: Path) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """A checkout's .git is no part of its source."""
    return entries_under(folder, lambda name: name == ".git")


def _copy_folder(folder: Path, writer: TreeWriter) -> None:
    if writer.root.resolve().is_relative_to(folder.resolve()):
        raise BadTree("it contains nixbench's own cache")
    for name, entry in source_entries(folder):
        if entry.is_symlink():
            writer.link(name, os.readlink(entry))  # noqa: PTH115 (a Path would normalise the target)
        elif entry.is_dir():
            writer.folder(name)
        elif entry.is_file():
            with Path(entry).open("rb") as file:
                writer.file(name, file, entry.stat().st_mode, entry.stat().st_size)
        else:
            raise _special(name)


def _unpack_archive(archive: Path, writer: TreeWriter) -> None:
    with archive.open("rb") as file:
        is_zip = file.read(4) in (b"PK\3\4", b"PK\5\6")
    try:
        (_unpack_zip if is_zip else _unpack_tar)(archive, writer)
    except DAMAGE as error:
        detail = str(error).partition("\n")[0].rstrip(":")
        raise BadTree(f"it is cut short, damaged, or no tar or zip archive ({detail})") from None
    except OSError as error:
        # bzip2 reports damage as an OSError without a number.
        if error.errno is None:
            raise BadTree(f"it is damaged ({error})") from None
        raise


def _unpack_tar(path: Path, writer: TreeWriter) -> None:
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isdir():
                writer.folder(member.name)
            elif member.issym():
                writer.link(member.name, member.linkname)
            elif member.islnk():
                writer.hard_link(member.name, member.linkname)
            elif member.isreg() and (content := archive.extractfile(member)):
                writer.file(member.name, content, member.mode, member.size)
            else:
                raise _special(member.name)
        # tarfile takes a cut or a bad header for the end, and stops before the compressor's checksum.
        rest = archive.fileobj.read(2**24)
        if len(rest) < tarfile.BLOCKSIZE or any(rest):
            raise EOFError("no end-of-archive mark")


def _unpack_zip(path: Path, writer: TreeWriter) -> None:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            mode = member.external_attr >> 16
            if member.filename.endswith("/"):
                writer.folder(member.filename)
                continue
            try:
                content = archive.open(member)
            except RuntimeError:
                raise BadTree(f"{member.filename!r} is encrypted, or compressed in an unknown way") from None
            with content:
                if stat.S_ISLNK(mode):
                    writer.link(member.filename, os.fsdecode(content.read(4095)))
                else:
                    writer.file(member.filename, content, mode, member.file_size)


def _special(name: str) -> BadTree:
    return BadTree(f"{name!r} is not a file, folder or link")
