"""relay.py run NAME: keep a server's newest release running. relay.py hand-over NAME: have it start the next."""

import json
import os
import select
import socket
import subprocess
import sys
import time
from pathlib import Path

ACTION, NAME = sys.argv[1:]
RELEASE = Path(f"/etc/tix/{NAME}.json")
LINK, CONTROL = Path(f"/run/tix/{NAME}.sock"), Path(f"/run/tix/{NAME}.control")
START_SECONDS, QUIET_SECONDS = 30, 3


def bound(kind, path):
    path.unlink(missing_ok=True)
    (made := socket.socket(socket.AF_UNIX, kind)).bind(str(path))
    return made


class Server:
    def __init__(self, release):
        self.release, self.busy_at = release, 0
        self.path = LINK.with_name(f"{NAME}-{os.urandom(4).hex()}.sock")

    def take_over(self):
        """Whether it has started. New connections then go to it."""
        with bound(socket.SOCK_DGRAM, ready := self.path.with_suffix(".ready")) as listener:
            own = {f"{NAME.upper()}_SOCKET": str(self.path), "NOTIFY_SOCKET": str(ready)}
            self.process = subprocess.Popen(self.release["argv"], env=self.release["environment"] | own)
            ended = os.pidfd_open(self.process.pid)
            started = listener in select.select([listener, ended], [], [], START_SECONDS)[0]
            os.close(ended)
        ready.unlink()
        if not started:
            self.end()
            return False
        (link := self.path.with_suffix(".link")).symlink_to(self.path.name)
        link.replace(LINK)
        return True

    def is_finished(self):
        """It has a thread for each request."""
        if self.process.poll() is not None:
            return True
        if not self.busy_at or len(os.listdir(f"/proc/{self.process.pid}/task")) > 1:
            self.busy_at = time.monotonic()
        return time.monotonic() - self.busy_at > QUIET_SECONDS

    def end(self):
        self.process.kill()
        self.process.wait()
        self.path.unlink(missing_ok=True)


def run():
    for stale in LINK.parent.glob(f"{NAME}-*"):
        stale.unlink()
    (control := bound(socket.SOCK_STREAM, CONTROL)).listen()
    newest, earlier = Server(json.loads(RELEASE.read_text())), []
    if not newest.take_over():
        sys.exit(f"{NAME} doesn't start")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
    while True:
        if select.select([control], [], [], 0.5)[0]:
            with control.accept()[0] as caller:
                following = Server(json.loads(RELEASE.read_text()))
                if following.release != newest.release and following.take_over():
                    earlier.append(newest)
                    newest = following
                caller.send(b"1" if following.release == newest.release else b"0")
        # Not by a restart of the service, which would cut off the earlier releases, and might start one that is broken.
        if newest.process.poll() is not None:
            newest.end()
            (newest := Server(newest.release)).take_over()
        for server in [each for each in earlier if each.is_finished()]:
            server.end()
            earlier.remove(server)


def hand_over():
    with socket.socket(socket.AF_UNIX) as relay:
        relay.connect(str(CONTROL))
        if relay.recv(1) != b"1":
            sys.exit(f"the new release doesn't start, and the old one goes on; see `journalctl -u tix-{NAME}`")


run() if ACTION == "run" else hand_over()
