"""Write the store to standard output, or fill an empty one from standard input."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

DATABASE = "var/nix/db"


def main(action: str) -> int:
    if action == "unpack":
        return subprocess.call(["tar", "-C", "/nix", "--zstd", "-x", "--no-same-owner"])
    # The journal that Nix leaves is many times the size of the database.
    with closing(sqlite3.connect(f"/nix/{DATABASE}/db.sqlite")) as database:
        database.execute("pragma wal_checkpoint(truncate)")
    entries = (path for path in Path("/nix/store").iterdir() if not path.is_mount())
    names = "\0".join([DATABASE, *(f"store/{path.name}" for path in entries)])
    argv = ["tar", "-C", "/nix", "--zstd", "-c", "--null", "--files-from", "-"]
    return subprocess.run(argv, input=names.encode(), check=False).returncode
