"""The vote database's file: opening it, its version and its transactions."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nixbench.errors import HostError, InputError

SCHEMA_VERSION = 2
SCHEMA = Path(__file__).with_name("schema")
"""`N.sql` brings a database from the version before N to N."""
APPLICATION_ID = int.from_bytes(b"nxba")


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


class VoteDatabase:
    """Any thread may use it, and several processes may have one file open.

    Only `create` brings an older file up to date. Votes can be read and voters excluded in any version.
    """

    def __init__(self, path: Path, *, create: bool) -> None:
        self.path = path
        if not path.exists():
            if not create:
                raise InputError(f"{path}: no such file; give the database that `serve --votes` keeps")
            path.parent.mkdir(parents=True, exist_ok=True)
            # It holds the key to battle tokens.
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        self._lock = threading.RLock()
        try:
            self._db = sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)
            self._db.execute("PRAGMA synchronous = FULL")
        except sqlite3.DatabaseError as error:
            raise InputError(f"{path}: {error}; give a vote database that you may write to") from None
        try:
            self._prepare(create)
        except (InputError, HostError):
            self._db.close()
            raise

    def _prepare(self, create: bool) -> None:
        with self.transaction(write=create) as db:
            new = create and not db.execute("SELECT 1 FROM sqlite_master").fetchone()
            version = 0 if new else self._version(db)
            for step in range(version + 1, SCHEMA_VERSION + 1) if create else ():
                # One by one, since `executescript` would end the transaction.
                for statement in (SCHEMA / f"{step}.sql").read_text().split(";\n"):
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {step}")
            if new:
                db.execute("INSERT INTO state VALUES (?, 0)", [os.urandom(32)])
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        if create:
            self._db.execute("PRAGMA journal_mode = WAL")

    def _version(self, db: sqlite3.Connection) -> int:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError(f"{self.path}: not a nixbench vote database; choose another file")
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if not 1 <= version <= SCHEMA_VERSION:
            raise InputError(f"{self.path}: schema version {version}, not {SCHEMA_VERSION}; upgrade nixbench")
        return version

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """What was written is on the disk when this ends."""
        with self._lock:
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield self._db
            except sqlite3.DatabaseError as error:
                raise HostError(
                    f"{self.path}: {error}; check the file and its disk, or restore a copy"
                ) from None

    def close(self) -> None:
        with self._lock:
            self._db.close()
