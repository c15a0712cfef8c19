"""Keeps the sites' releases, in FOLDER/SITE/SERIAL.

A release is made once and never changed. It has `release.json`, and either `files/` or an empty file `withdrawn`.
"""

import json
import os
import pwd
import shutil
import socket
import struct
import sys
import tarfile
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

sys.path.append(os.environ["LIBRARY"])
from store import EPOCH, FOLDER, locked, modified, prune, releases, stamp

MAX_BYTES = 2 * 2**30


class Refusal(Exception):
    pass


def who_asks(connection, request):
    credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, struct.calcsize("3i"))
    account = pwd.getpwuid(struct.unpack("3i", credentials)[1]).pw_name
    # The push hook publishes for the repository's owner.
    return request["member"] if account == "git" else account


def check_grant(member, site):
    rows = (line.split("\t") for line in Path(os.environ["PUBLISHERS"]).read_text().splitlines())
    publishers = {row[0]: row[1:] for row in rows}
    if site not in publishers:
        raise Refusal(f"there is no site called {site}")
    if member not in [*publishers[site], "root"]:
        raise Refusal(f"{member} may not publish {site}")


def unpack(stream, files):
    """Files and folders only. nginx would follow a link, and it can read every site."""
    files.mkdir()
    size = 0
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            if not (entry.isfile() or entry.isdir() or entry.islnk()):
                raise Refusal(f"{entry.name} is neither a file nor a folder")
            if (size := size + entry.size) > MAX_BYTES:
                raise Refusal("a site can have 2 GiB at most")
            archive.extract(entry, files, filter="data")
    if not stream.read().endswith(b"end\n"):
        raise Refusal("the upload broke off")


def copy_earlier(site, steps, draft):
    known = releases(FOLDER / site)
    if not 0 < steps < len(known):
        raise Refusal(f"{site} has {len(known)} releases, so it can't go back by {steps}")
    shutil.copytree(known[-1 - steps].path, draft, dirs_exist_ok=True)


def seal(draft, serial):
    for path in [*draft.rglob("*"), draft]:
        path.chmod(0o750 if path.is_dir() else 0o640)
    # What the member's tools left here is of no use: some give every file the same time in every build.
    stamp(draft, EPOCH + serial)


def add_release(site, draft, member, note):
    with locked():
        # Last-Modified has whole seconds, and a restored host has nothing but the clock to go on from.
        time.sleep(min(2, max(0, modified(releases(FOLDER / site)) + 1 - time.time())))
        now = datetime.now(UTC)
        serial = max([int(now.timestamp()) - EPOCH, *(each.serial + 1 for each in releases(FOLDER / site))])
        made = now.isoformat(timespec="microseconds")
        about = {"serial": serial, "made": made, "by": member, "note": " ".join(note.split())}
        (draft / "release.json").write_text(json.dumps(about) + "\n")
        seal(draft, serial)
        (FOLDER / site).mkdir(exist_ok=True)
        draft.rename(FOLDER / site / str(serial))
        prune(FOLDER / site)
    return serial


def nudge(host):
    try:
        with socket.create_connection((host, int(os.environ["NUDGE_PORT"])), timeout=2) as connection:
            connection.settimeout(120)
            if connection.makefile().read().strip() == "done":
                return f"{host} is up to date"
    except OSError:
        pass
    return f"{host} doesn't answer, and will catch up"


def log(site):
    for release in reversed(releases(FOLDER / site)):
        about = json.loads((release.path / "release.json").read_text())
        yield f"{release.serial} {about['made'][:19]}Z {about['by']} {about['note']}"


def carry_out(connection, stream):
    request = json.loads(stream.readline(2**16))
    member, site = who_asks(connection, request), request["site"]
    check_grant(member, site)
    if request["log"]:
        return list(log(site)) or [f"{site} has no releases"]

    with tempfile.TemporaryDirectory(dir=FOLDER, prefix=".draft-") as scratch:
        (draft := Path(scratch, "release")).mkdir()
        if request["withdraw"]:
            (draft / "withdrawn").touch()
        elif request["back"] is not None:
            copy_earlier(site, request["back"], draft)
        else:
            unpack(stream, draft / "files")
        serial = add_release(site, draft, member, request["note"])

    with ThreadPoolExecutor() as pool:
        lines = [f"{site}: release {serial}", *pool.map(nudge, os.environ["WEB_HOSTS"].split())]
    print(f"{member}: {'; '.join(lines)}")
    return lines


def serve(connection):
    with connection, connection.makefile("rb") as stream:
        try:
            answer = {"lines": carry_out(connection, stream)}
        except (Refusal, OSError, ValueError, KeyError, tarfile.TarError) as error:
            print(f"refused: {error}")
            answer = {"error": str(error)}
        connection.sendall(json.dumps(answer).encode() + b"\n")


def main():
    for left_over in [*FOLDER.glob(".draft-*"), *FOLDER.glob(".old-*")]:
        shutil.rmtree(left_over)
    listener = socket.socket(fileno=3)
    while True:
        threading.Thread(target=serve, args=[listener.accept()[0]]).start()


main()
