"""Boot this repository's hosts on a staging network, and try them out.

Hosts run the real systemd, with Debian's builds of the packages. Nothing reaches the outside, and nothing here is graded.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

DOOR = Path(__file__).with_name("door")
MAX_BYTES = 256 * 2**20


def parse(words: list[str]) -> dict[str, object]:
    parser = argparse.ArgumentParser(prog="rig", description=__doc__)
    add = parser.add_subparsers(dest="command", required=True, metavar="COMMAND").add_parser
    for name, purpose in (
        ("up", "build hosts from the worktree, and boot them on new disks; the others keep running"),
        ("switch", "build hosts from the worktree, and deploy that to the running ones"),
    ):
        building = add(name, help=purpose, description=purpose)
        building.add_argument("hosts", nargs="*", metavar="HOST", help="default: all")
        building.add_argument("--rev", help="take this commit instead of the worktree")
    add("rollback", help="switch a host to its previous generation").add_argument("host")
    reboot = add("reboot", help="restart a host, which keeps its disk")
    reboot.add_argument("host")
    reboot.add_argument("--crash", action="store_true", help="cut the power instead of shutting down")
    run = add(
        "run", help="run a program, or one argument as a bash script under `set -euo pipefail`, as root"
    )
    run.add_argument("--timeout", type=float, default=60, metavar="SECONDS", help="default: 60")
    run.add_argument("--stdin", action="store_true", help="pass on standard input")
    run.add_argument("machine")
    run.add_argument("words", nargs=argparse.REMAINDER, metavar="...")
    journal = add("journal", help="show a host's journal; further arguments are journalctl's")
    journal.add_argument("host")
    journal.add_argument("words", nargs=argparse.REMAINDER, metavar="...")
    cable = add("cable", help="pull a machine's cable out, or put it back in")
    cable.add_argument("machine")
    cable.add_argument("state", choices=("out", "in"))
    cable.add_argument("interface", nargs="?", help="default: all of them")
    add("status", help="list the machines, and the hosts' failed units")
    add("down", help="end every machine, and throw the disks away")
    request = vars(parser.parse_args(words))
    if request["command"] == "run" and not request["words"]:
        run.error("name a command, as in: rig run HOST systemctl status")
    return request


def packed(worktree: str, revision: object) -> bytes:
    argv = (
        ["git", "archive", "--end-of-options", str(revision)]
        if revision
        else ["tar", "-c", "--exclude=./.git", "."]
    )
    done = subprocess.run(argv, cwd=worktree, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"rig: {revision or 'the worktree'} can't be read")
    return done.stdout


def connect(starter: list[str]) -> socket.socket:
    """`starter` is the command that opens the network, where no harness keeps it open."""
    # A socket's address is limited to 107 bytes.
    address, started = f"/proc/self/fd/{os.open(DOOR, os.O_PATH)}/socket", None
    while True:
        line = socket.socket(socket.AF_UNIX)
        if line.connect_ex(address) == 0:
            return line
        line.close()
        if starter and (started is None or started.poll() == 0):
            (DOOR / "closed").unlink(missing_ok=True)
            quiet = subprocess.DEVNULL
            started = subprocess.Popen(
                starter, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
            )
        elif (DOOR / "closed").exists():
            sys.exit(f"rig: the staging network doesn't start: {(DOOR / 'closed').read_text()}")
        elif started and started.poll():
            sys.exit(f"rig: the staging network doesn't start; to see why, run: {' '.join(starter)}")
        time.sleep(0.1)


def main() -> int:
    settings = json.loads(Path(__file__).with_name("settings.json").read_text())
    request, given = parse(sys.argv[1:]), b""
    if "rev" in request:
        given = packed(settings["worktree"], request.pop("rev"))
    elif request.pop("stdin", False):
        given = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(given) > MAX_BYTES:
        sys.exit(f"rig: more than {MAX_BYTES >> 20} MiB can't be sent to the staging network; send less")
    try:
        with connect(settings["starter"]) as line:
            line.sendall(json.dumps(request).encode() + b"\n" + given)
            line.shutdown(socket.SHUT_WR)
            code, stdout, stderr = json.load(line.makefile("rb"))
    except (OSError, ValueError):
        sys.exit("rig: the staging network has ended, as it does past its limits; `rig up` starts anew")
    for text, stream in ((stdout, sys.stdout), (stderr, sys.stderr)):
        # What the hosts print must not steer a terminal.
        stream.write("".join(each if each.isprintable() or each in "\n\t" else "?" for each in text))
    return int(code)


if __name__ == "__main__":
    sys.exit(main())
