"""A host's releases, in FOLDER/SITE/NAME.

A release is known by the time at which it was made. Its serial says nothing, since a shell host that is restored from a
backup gives the same ones out again. Folders keep the names that they have: an earlier generation takes the highest
number for the newest, and passes over a name that isn't a number.
"""

import fcntl
import json
import os
import tempfile
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(os.environ["FOLDER"])
KEEP = int(os.environ["KEEP"])
# A serial is the seconds since this. Lower ones than COUNTED are from when releases were counted.
EPOCH = 1_600_000_000
COUNTED = 10**8


class Release(NamedTuple):
    made: datetime
    serial: int
    path: Path


def releases(site):
    """Those in a site's folder, oldest first."""
    found = []
    for path in site.glob("[!.]*/release.json"):
        if not path.parent.is_symlink():
            about = json.loads(path.read_text())
            found.append(Release(datetime.fromisoformat(about["made"]), about["serial"], path.parent))
    return sorted(found)


def modified(known):
    """The time that the newest one's files have, from which nginx makes Last-Modified and the ETag."""
    time = 0
    for release in known:
        time = max(time + 1, EPOCH + release.serial, int(release.made.timestamp()))
    return time


def stamp(folder, time):
    """release.json is the last, so it tells whether this was finished."""
    for path in sorted(folder.rglob("*"), key=lambda path: path == folder / "release.json"):
        os.utime(path, (time, time))


@contextmanager
def locked(name=".lock"):
    with (FOLDER / name).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def prune(site):
    for old in releases(site)[:-KEEP]:
        with tempfile.TemporaryDirectory(dir=FOLDER, prefix=".old-") as bin_:
            old.path.rename(Path(bin_, "release"))
