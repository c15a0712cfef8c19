"""Runs in an episode's sandbox, in the agent's place, and starts the commands that the harness sends.

A message is one letter, with descriptors: `r` and a command to run, `k` to kill it, or `d` to drain a pipe. The answer
to `r` is the exit code. The policy can reach this process, so the harness trusts it with no limit and no verdict.
"""

import os
import select
import signal
import socket
import sys
from contextlib import suppress

LONGEST_MESSAGE = 2**17


def start(argv: list[bytes], descriptors: list[int]) -> int:
    """The descriptors become its standard input, output and errors."""
    for descriptor in descriptors:
        os.set_inheritable(descriptor, False)
    try:
        return os.posix_spawn(
            os.environ["SHELL"],
            argv,
            os.environ,
            file_actions=[(os.POSIX_SPAWN_DUP2, each, place) for place, each in enumerate(descriptors)],
            setsid=True,
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
        )
    finally:
        for descriptor in descriptors:
            os.close(descriptor)


def serve(harness: socket.socket) -> None:
    woken, waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(waker)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    running = None
    while True:
        if woken in select.select([harness.fileno(), woken], [], [])[0]:
            os.read(woken, 4096)
            with suppress(ChildProcessError):
                while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                    if ended[0] == running:
                        code, running = os.waitstatus_to_exitcode(ended[1]), None
                        harness.send(b"%d" % (code if code >= 0 else 128 - code))
            continue
        message, descriptors, _, _ = socket.recv_fds(harness, LONGEST_MESSAGE, 3)
        if not message:
            return
        if message.startswith(b"r"):
            running = start([b"bash", b"-c", b"--", message[1:]], descriptors)
        elif message == b"d":
            start([b"bash", b"-c", b"exec cat >/dev/null 2>&1"], descriptors)
        elif running:
            with suppress(ProcessLookupError):
                os.killpg(running, signal.SIGKILL)


if __name__ == "__main__":
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as connection:
        connection.connect(sys.argv[1])
        serve(connection)
