"""Tells the judge how a daemon was started, and then stays up as the daemon would."""

import fcntl
import json
import os
import signal
import socket
from pathlib import Path


def main(program: str, *arguments: str) -> int:
    # So that `pgrep` and `pidof` find it under the daemon's name.
    Path("/proc/self/comm").write_text(Path(program).name)
    folder = os.environ.get("CREDENTIALS_DIRECTORY")
    credentials = Path(folder).iterdir() if folder else ()
    start = {
        "program": Path(program).name,
        "arguments": arguments,
        "environment": dict(os.environ),
        "credentials": {path.name: path.read_text(errors="replace") for path in credentials},
        "uid": os.getuid(),
        "pid": os.getpid(),
    }
    with Path("/usr/reports/pipe").open("w") as pipe:
        fcntl.flock(pipe, fcntl.LOCK_EX)
        print("started", json.dumps(start), file=pipe, flush=True)
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.sendto(b"READY=1", address.replace("@", "\0", 1) if address[0] == "@" else address)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    while True:
        signal.pause()
