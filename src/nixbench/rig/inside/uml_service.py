"""Offers the rig on a socket, and boots User-Mode Linux for each connection. It takes no privilege at all.

The kernel is a program whose only files are the folders named here. Its serial line stalls under long messages, so
each travels as a file in `mail`, and the line carries only the file's name.
"""

import json
import os
import resource
import select
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from .sockets import listen

PATIENCE = 30
"""Each system call is a signal and two switches of process, so programs that start others run far slower."""
MOUNT = "/proc/self/cwd/{}/."
"""Where the kernel finds a folder. A path of the user's might not fit its command line."""


def main(address: str, programs: str, kernel: str, memory_mib: str, processes: str, *trees: str) -> int:
    """Each of `trees` is a source in the Nix store, or has the name that it has there."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Ended by a signal, it must still end its kernel.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    folders = {"programs": programs, "kernel": kernel, "inside": str(Path(__file__).parent)}
    folders |= {Path(tree).name: tree for tree in trees}
    settings = {"memory_mib": int(memory_mib), "processes": int(processes), "trees": list(folders)[3:]}
    with tempfile.TemporaryDirectory() as work, listen(Path(address)) as listener:
        for name, folder in folders.items():
            Path(work, name).symlink_to(Path(folder).resolve())
        Path(work, "mail").mkdir()
        Path(work, "settings.json").write_text(json.dumps(settings))
        while True:
            with listener.accept()[0] as judge, _boot(work, memory_mib) as running:
                try:
                    with suppress(OSError):
                        _relay(judge, running, Path(work, "mail"))
                finally:
                    with suppress(ProcessLookupError):
                        os.killpg(running.pid, signal.SIGKILL)


def _boot(work: str, memory_mib: str) -> subprocess.Popen[bytes]:
    start = f"mount -t hostfs -o ro,hostfs={MOUNT.format('inside')} none /inside; exec python3 -IS /inside/main.py uml_init"
    argv = [
        *(
            "kernel/usr/rig/linux.uml",
            f"mem={memory_mib}M",
            f"uml_dir={work}",
            "quiet",
            "loglevel=1",
            "panic=-1",
        ),
        # The faster way that newer kernels have to catch system calls lets any guest write the kernel's memory.
        "seccomp=off",
        *("root=/dev/root", "rootfstype=hostfs", f"rootflags={MOUNT.format('programs')}", "ro"),
        *("con=null", "con0=null,fd:2", "ssl=null", "ssl0=fd:0,fd:1"),
        *("PATH=/usr/rig", "init=/usr/rig/dash", "--", "-c", f'"{start}"'),
    ]
    env = {"LD_LIBRARY_PATH": "programs/usr/lib/x86_64-linux-gnu", "TMPDIR": work, "HOME": work}
    pipe = subprocess.PIPE
    return subprocess.Popen(argv, stdin=pipe, stdout=pipe, bufsize=0, cwd=work, env=env, process_group=0)


def _relay(judge: socket.socket, kernel: subprocess.Popen[bytes], mail: Path) -> None:
    """Until either side has gone. The rig speaks first, and then they take turns."""
    assert kernel.stdin and kernel.stdout
    waiting = select.poll()
    waiting.register(judge, select.POLLRDHUP)
    waiting.register(kernel.stdout, select.POLLIN)
    with judge.makefile("rb") as requests:
        while kernel.poll() is None and judge.fileno() not in (ready := dict(waiting.poll(1000))):
            # The kernel prints a few lines of its own there before it has a console.
            if not ready or not (name := kernel.stdout.readline().strip()).isdigit():
                continue
            answer, request = mail / name.decode(), mail / f"{name.decode()}-next"
            judge.sendall(answer.read_bytes())
            answer.unlink()
            if not (line := requests.readline()):
                return
            request.write_bytes(line)
            kernel.stdin.write(request.name.encode() + b"\n")
