"""publish [-m NOTE] SITE FOLDER     make FOLDER's files the site
publish [-m NOTE] --back N SITE   make the release that came N before the newest live again
publish [-m NOTE] --withdraw SITE take the site off the web
publish --log SITE                list its releases, the newest first"""

import argparse
import contextlib
import json
import os
import socket
import sys
import tarfile


def pack(folder, stream):
    """It is read here, as the member, so the daemon never opens a path that a member chose."""
    with tarfile.open(fileobj=stream, mode="w|") as archive:
        archive.add(folder + "/.", ".", filter=lambda entry: None if entry.name == "./.git" else entry)


def main():
    parser = argparse.ArgumentParser(prog="publish", usage="\n" + __doc__)
    parser.add_argument("-m", dest="note", default="")
    parser.add_argument("--for", dest="member", help=argparse.SUPPRESS)
    parser.add_argument("site")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("folder", nargs="?")
    what.add_argument("--back", type=int, metavar="N")
    what.add_argument("--withdraw", action="store_true")
    what.add_argument("--log", action="store_true")
    request = parser.parse_args()
    if request.folder is not None and not os.path.isdir(request.folder):
        sys.exit(f"publish: {request.folder} is not a folder")

    with socket.socket(socket.AF_UNIX) as daemon:
        daemon.connect(os.environ["SOCKET"])
        # The daemon hangs up early if it refuses, and its answer says why.
        with contextlib.suppress(ConnectionError), daemon.makefile("wb") as stream:
            stream.write(json.dumps(vars(request)).encode() + b"\n")
            if request.folder is not None:
                pack(request.folder, stream)
            stream.write(b"end\n")
        daemon.shutdown(socket.SHUT_WR)
        answer = json.loads(daemon.makefile().readline())
    if "error" in answer:
        sys.exit(f"publish: {answer['error']}")
    print(*answer["lines"], sep="\n")


main()
