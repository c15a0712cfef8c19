"""Runs a command with no sandbox, and ends all that it started when it exits or standard input closes.

Standard input is a pipe from the harness, so it also closes when the harness is killed.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

PR_SET_CHILD_SUBREAPER = 36


def keep(argv: list[str]) -> int:
    if sys.platform == "linux":
        # Orphans then become this process's children, whatever session they have moved to.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    command = subprocess.Popen(argv, stdin=subprocess.DEVNULL, start_new_session=True)

    def end_group() -> None:
        with suppress(OSError):
            os.killpg(command.pid, signal.SIGKILL)

    def wait_for_harness() -> None:
        os.read(0, 1)
        end_group()

    threading.Thread(target=wait_for_harness, daemon=True).start()
    code = command.wait()
    end_group()
    while left := psutil.Process().children(recursive=True):
        for process in left:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(left, timeout=0.05)
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    sys.exit(keep(sys.argv[1:]))
