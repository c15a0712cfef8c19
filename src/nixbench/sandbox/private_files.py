"""What root asks to show, where only root may open it. Jobs run as another user."""

import shutil
import stat
import tempfile
from dataclasses import replace
from pathlib import Path

from nixbench.sandbox.account import dropped_id
from nixbench.sandbox.job import Mount, View


def open_up(view: View, scratch: Path) -> tuple[View, list[Mount]]:
    """A private file is shown as a copy, and a private folder entry by entry. What is private inside stays so."""
    if dropped_id() is None:
        return view, []
    paths, links, copies = set(view.paths), dict(view.links), []
    for path in view.paths:
        mode = path.stat().st_mode
        wanted = 0o005 if mode & 0o100 else 0o004
        if mode & wanted == wanted:
            continue
        if stat.S_ISDIR(mode):
            paths.remove(path)
            links |= {entry: entry.readlink() for entry in path.iterdir() if entry.is_symlink()}
            paths |= {entry for entry in path.iterdir() if not entry.is_symlink()}
        elif stat.S_ISREG(mode):
            copy = Path(tempfile.mkdtemp(dir=scratch), path.name)
            shutil.copyfile(path, copy)
            copy.parent.chmod(0o755)
            copy.chmod(0o755 if mode & 0o100 else 0o644)
            copies.append(Mount(copy, path))
    return replace(view, paths=frozenset(paths - {copy.target for copy in copies}), links=links), copies
