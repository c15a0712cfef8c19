"""A Nix store that already holds the starter's derivations, most of which a candidate shares.

Nix still computes each one, but writing thousands of them is a fifth of a grading. A path names its content, so
what is there changes no value.
"""

import shutil
import subprocess
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from .errors import EvaluatorFault

NAME = "store.tar.gz"
ROOT = Path("/nix")
DATABASE = "var/nix/db"


def pack(archive: Path, entries: Iterable[str]) -> None:
    """No Nix may be running."""
    import sqlite3

    # The journal that Nix leaves is fifty times the size of the database.
    with closing(sqlite3.connect(ROOT / DATABASE / "db.sqlite")) as database:
        database.execute("pragma wal_checkpoint(truncate)")
    names = "\0".join([DATABASE, *(f"store/{name}" for name in entries)])
    argv = ["tar", "-czf", str(archive), "--null", "--files-from", "-"]
    subprocess.run(argv, input=names.encode(), cwd=ROOT, check=True)


def unpack(archive: Path) -> None:
    # The archive's database lists the sources too, and must not meet the journal of the one that it replaces.
    shutil.rmtree(ROOT / DATABASE, ignore_errors=True)
    done = subprocess.run(["tar", "-xzf", archive], cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        raise EvaluatorFault(
            f"{NAME} doesn't unpack; empty `stores` in nixbench's cache. {done.stderr[-500:]}"
        )
