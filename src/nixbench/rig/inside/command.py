"""Run a command on a machine, as its root."""

import os
import selectors
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from .layout import ENVIRONMENT, TOOLS

MAX_OUTPUT_BYTES = 32 * 2**20
WAKE_SECONDS = 0.5
NAMESPACES = ("--user", "--mount", "--pid", "--net", "--ipc", "--uts", "--cgroup")
PATH = f"/run/wrappers/bin:{TOOLS}:/run/current-system/sw/bin"


class CommandEnd(NamedTuple):
    code: int | None
    """None if its time ran out."""
    stdout: bytes
    stderr: bytes


def enter(pid: int, argv: Sequence[str]) -> list[str]:
    """The command line that runs `argv` in the machine whose first process is `pid`."""
    return [str(TOOLS / "nsenter"), f"--target={pid}", *NAMESPACES, "--join-cgroup", "--wdns=/", "--", *argv]


def run(pid: int, argv: Sequence[str], stdin: bytes, seconds: float) -> CommandEnd:
    """It is over when its first process ends, though what that has started may go on."""
    with tempfile.TemporaryFile() as given:
        given.write(stdin)
        given.seek(0)
        process = subprocess.Popen(
            enter(pid, argv),
            stdin=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**ENVIRONMENT, "PATH": PATH},
            start_new_session=True,
        )
    assert process.stdout and process.stderr
    said = {process.stdout.fileno(): bytearray(), process.stderr.fileno(): bytearray()}
    for pipe in said:
        # Otherwise the command could not open /dev/stderr.
        os.fchown(pipe, 1, 1)
    with process:
        if not (in_time := _collect(process.pid, said, time.monotonic() + seconds)):
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    # What was cut off has lost its parent, and is this process's to bury.
    with suppress(ChildProcessError):
        while not in_time:
            os.waitid(os.P_PGID, process.pid, os.WEXITED)
    stdout, stderr = map(bytes, said.values())
    return CommandEnd(process.returncode if in_time else None, stdout, stderr)


def _collect(pid: int, said: dict[int, bytearray], deadline: float) -> bool:
    """Read the pipes until the process has ended and they are empty. False if the deadline comes first."""
    handle, ended = os.pidfd_open(pid), False
    try:
        with selectors.PollSelector() as selector:
            for descriptor in (handle, *said):
                selector.register(descriptor, selectors.EVENT_READ)
            while (left := deadline - time.monotonic()) > 0:
                ready = [key.fd for key, _ in selector.select(0 if ended else min(left, WAKE_SECONDS))]
                if ended and not ready:
                    break
                if os.waitid(os.P_PID, pid, os.WSTOPPED | os.WEXITED | os.WNOHANG | os.WNOWAIT):
                    # nsenter stops when its command does, as when systemd pauses a whole machine to change its
                    # root. It is outside the machine, so it doesn't get the signal to go on.
                    os.kill(pid, signal.SIGCONT)
                for descriptor in ready:
                    if chunk := descriptor != handle and os.read(descriptor, 2**16):
                        said[descriptor] += chunk[: MAX_OUTPUT_BYTES - len(said[descriptor])]
                    else:
                        ended |= descriptor == handle
                        selector.unregister(descriptor)
            return ended
    finally:
        os.close(handle)
