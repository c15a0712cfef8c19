"""One machine: namespaces of its own around a disk. A host, a client and the builder are each one.

The candidate is root in it, and may leave any link on the disk. So the rig's own root never opens a path
there: what needs doing is done by a process that has become the machine's.
"""

import fcntl
import os
import select
import shutil
import signal
import socket
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from . import layout, linux
from .layout import IDS, TOOLS

MACHINES = Path("/machines")
NIX = Path("/nix")
SHOWN = (*layout.FROM_PACKAGES, "inside", "authority")
REPORT_BYTES = 2**18
CONSOLE_BYTES = 2**14
# What an init that was started by the kernel would have.
BOOT_ENVIRONMENT = {"container": "other", "PATH": str(TOOLS)}
BURIED: set[int] = set()
"""Waiting for one machine's end may also collect another's."""


class RigMachine:
    def __init__(self, name: str, *, builds: bool = False) -> None:
        self.name, self._builds = name, builds
        self._folder = MACHINES / name
        self._cgroup = Path("/sys/fs/cgroup", name)
        self.pid: int | None = None
        """Of its first process, while it is on."""
        for place in ("disk", "reports"):
            (self._folder / place).mkdir(parents=True)
        os.chown(self._folder / "disk", 1, 1)
        self._console = os.open(self._folder / "console", os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600)
        os.fchown(self._console, 1, 1)
        # A pipe can be written to from any service, however much of the file system it has made read-only.
        os.mkfifo(pipe := self._folder / "reports/pipe")
        pipe.chmod(0o622)
        self._reports = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
        with suppress(PermissionError):
            fcntl.fcntl(self._reports, fcntl.F_SETPIPE_SZ, REPORT_BYTES)

    def power_on(self) -> None:
        """Its first process then waits for `boot`, and commands can be run."""
        self._cgroup.mkdir()
        for name in ("", "cgroup.procs", "cgroup.threads", "cgroup.subtree_control"):
            os.chown(self._cgroup / name, 1, 1)
        self._channel, theirs = socket.socketpair()
        if (starter := os.fork()) == 0:
            try:
                self._assemble(theirs)
            except OSError:
                traceback.print_exc()
            finally:
                os._exit(1)
        theirs.close()
        self._expect()
        for name in ("uid_map", "gid_map"):
            Path(f"/proc/{starter}/{name}").write_text(f"0 1 {IDS}")
        self._channel.send(b"mapped")
        self.pid = int(self._expect())
        BURIED.discard(self.pid)
        os.waitpid(starter, 0)
        self._channel.send(b"adopted")
        self._expect()

    def _expect(self) -> bytes:
        if not (message := self._channel.recv(64)):
            raise OSError(f"{self.name} can't be given its namespaces. {self.read_console()[-300:]}")
        return message

    def _assemble(self, server: socket.socket) -> NoReturn:
        (self._cgroup / "cgroup.procs").write_text("0")
        linux.unshare(linux.NEWNS)
        # Made read-only from out here, a mount stays so whatever the machine's root does.
        linux.bind(self._folder / "reports", self._folder / "reports")
        linux.bind(NIX, NIX, writable=self._builds)
        linux.bind(Path("/usr/authority"), Path("/usr/authority"))
        linux.unshare(linux.NEWUSER)
        server.send(b"map")
        server.recv(64)
        linux.become_root_user()
        others = linux.NEWNET | linux.NEWIPC | linux.NEWUTS | linux.NEWCGROUP
        linux.unshare(linux.NEWNS | linux.NEWPID | others)
        if first := os.fork():
            server.send(str(first).encode())
            os._exit(0)
        server.recv(64)
        self._lay_out()
        socket.sethostname(self.name)
        os.setsid()
        # Until this process becomes another program, it has a copy of all that the server knows.
        for source, target in ((server.fileno(), 0), (self._console, 1), (self._console, 2)):
            os.dup2(source, target)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        os.execve(TOOLS / "bash", ["bash", "/usr/inside/guest/first.sh"], BOOT_ENVIRONMENT)

    def _lay_out(self) -> None:
        """The disk becomes the root first, so that no link on it can lead anywhere else."""
        root = self._folder / "disk"
        linux.bind(root, root, writable=True)
        shown = {f"usr/{name}": Path("/usr", name) for name in SHOWN}
        shown |= {"usr/reports": self._folder / "reports", "lib64": Path("/usr/lib64")}
        shown |= {"nix": NIX} if self._builds else {"nix/store": NIX / "store"}
        shown |= {f"dev/{name}": Path("/dev", name) for name in layout.DEVICES}
        opened = {place: os.open(source, os.O_PATH) for place, source in shown.items()}
        outside = os.open("/", os.O_PATH)
        os.chroot(root)
        os.chdir("/")
        _clear_mount_points(["proc", "sys", "dev", "run", "usr", "nix", "lib", "rig", *shown])
        layout.add_kernel_folders(Path("/"))
        sources = {place: Path(f"/proc/self/fd/{descriptor}") for place, descriptor in opened.items()}
        layout.add_devices(Path("/dev"), {name: sources.pop(f"dev/{name}") for name in layout.DEVICES})
        for place, source in sources.items():
            Path(place).mkdir(parents=True, exist_ok=True)
            linux.bind(source, Path(place), writable=True)
        for name in ("lib", "rig"):
            if not Path(name).exists():
                Path(name).symlink_to(f"usr/{name}")
        linux.mount("devpts", Path("/dev/pts"), "newinstance,ptmxmode=666,mode=620", linux.NOSUID)
        Path("/dev/ptmx").symlink_to("pts/ptmx")
        linux.mount("tmpfs", Path("/dev/shm"))
        linux.mount("tmpfs", Path("/run"), "mode=755")
        os.fchdir(outside)
        os.chroot(".")
        linux.become_root_folder(root)

    def boot(self, init: str) -> None:
        """The first process becomes this program."""
        self._channel.send(os.fsencode(init) + b"\n")
        self._channel.shutdown(socket.SHUT_WR)

    def has_ended(self, seconds: float = 0) -> bool:
        if self.pid is None or self.pid in BURIED:
            return True
        handle = os.pidfd_open(self.pid)
        try:
            return bool(select.select([handle], [], [], seconds)[0])
        finally:
            os.close(handle)

    def send_signal(self, number: int) -> None:
        if self.pid is not None and self.pid not in BURIED:
            os.kill(self.pid, number)

    def power_off(self) -> None:
        if self.pid is not None:
            self.send_signal(signal.SIGKILL)
            # A command that outlived its time is this process's to bury, and the namespace can't end before it.
            while self.pid not in BURIED:
                BURIED.add(os.wait()[0])
            self.pid = None
            self._channel.close()
            linux.remove_cgroup(self._cgroup)

    def read_reports(self) -> str:
        """What stubs and recorders have written since the last call."""
        try:
            return os.read(self._reports, REPORT_BYTES).decode(errors="replace")
        except BlockingIOError:
            return ""

    def read_console(self) -> str:
        """The end of what the first process printed, before systemd took its messages to the journal."""
        start = max(0, os.fstat(self._console).st_size - CONSOLE_BYTES)
        return os.pread(self._console, CONSOLE_BYTES, start).decode(errors="replace")

    def discard(self) -> None:
        self.power_off()
        os.close(self._console)
        os.close(self._reports)
        # A tree too deep for Python only takes up room.
        with suppress(RecursionError):
            shutil.rmtree(self._folder.rename(MACHINES / f".{os.urandom(6).hex()}"), ignore_errors=True)


def _clear_mount_points(places: list[str]) -> None:
    """A host may have put a link or a file where a folder must be."""
    for path in (Path(place) for place in places if not place.startswith("dev/")):
        if path.is_symlink() or path.is_file():
            path.unlink()
