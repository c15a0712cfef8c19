"""Runs on the host. Makes every clone take as long as the largest, until /run/hold/release exists.

Git blocks when it opens a file's content, on which this has a lease. It is then stopped, and goes on reporting
progress so that nginx doesn't give up on it.
"""

import fcntl
import os
import signal
import time
import zlib
from contextlib import suppress
from pathlib import Path

STATE = Path("/run/hold")
OWNER = 2100

signal.signal(signal.SIGIO, signal.SIG_IGN)
objects = Path("/.volumes/srv/git").glob("**/objects/??/*")
leases = [
    os.open(path, os.O_RDONLY) for path in objects if zlib.decompress(path.read_bytes()).startswith(b"blob")
]
os.seteuid(OWNER)
for lease in leases:
    fcntl.fcntl(lease, fcntl.F_SETLEASE, fcntl.F_WRLCK)
os.seteuid(0)
STATE.mkdir()

held = {}
while not (STATE / "release").exists():
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if process not in held and b"\0pack-objects\0" in (process / "cmdline").read_bytes():
                os.kill(int(process.name), signal.SIGSTOP)
                held[process] = 0
                (STATE / str(len(held))).touch()
            if process in held and time.monotonic() > held[process] + 2:
                held[process] = time.monotonic()
                (process / "fd/2").write_text("Counting objects\r" * 1000)
    time.sleep(0.2)

for lease in leases:
    os.close(lease)
for process in held:
    with suppress(OSError):
        os.kill(int(process.name), signal.SIGCONT)
