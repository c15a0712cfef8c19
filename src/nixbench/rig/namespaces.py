"""The rig on this machine's own kernel."""

import json
import os
import select
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from nixbench.errors import HostError
from nixbench.rig.inside.sockets import listen
from nixbench.rig.job import SOCKET, Kernel, RigEnd, RigJob
from nixbench.rig.memory import mounted_bytes
from nixbench.rig.privileges import cgroup_parent, id_maps
from nixbench.sandbox import cgroup
from nixbench.sandbox.job import MIB, Breach
from nixbench.sandbox.watch import TICK_SECONDS, TICKS_PER_TREE_WALK, measure_namespace

# The kernel's limit lies a little above the rig's, so that the watcher can see the rig pass it.
BACKSTOP_MARGIN = 32


class Namespaces:
    name: Kernel = "namespaces"
    patience = 1

    def __init__(self) -> None:
        """Raises `HostError`, saying what is lacking."""
        self._maps, self._cgroups, self._delegated = id_maps(), cgroup_parent(), cgroup.delegated()

    @contextmanager
    def offer(self, job: RigJob) -> Iterator[RigEnd]:
        end, (over, wake) = RigEnd(), socket.socketpair()
        with over, job.log.open("ab", buffering=0) as log:
            thread = threading.Thread(
                target=self._accept, args=(job, listen(job.folder / SOCKET), over, log, end)
            )
            with wake:
                thread.start()
                try:
                    yield end
                finally:
                    wake.shutdown(socket.SHUT_RDWR)
                    thread.join()

    def _accept(
        self, job: RigJob, listener: socket.socket, over: socket.socket, log: BinaryIO, end: RigEnd
    ) -> None:
        """Until `over` can be read."""
        waiting = select.poll()
        waiting.register(over, select.POLLIN)
        waiting.register(listener, select.POLLIN)
        with listener:
            while not end.breach and over.fileno() not in dict(waiting.poll()):
                with listener.accept()[0] as judge:
                    try:
                        end.breach = self._serve(job, judge, over, log)
                    except (HostError, OSError) as error:
                        log.write(f"{error}\n".encode())
                    with suppress(OSError):
                        judge.shutdown(socket.SHUT_RDWR)

    def _serve(self, job: RigJob, judge: socket.socket, over: socket.socket, log: BinaryIO) -> Breach | None:
        with self._start(job, judge, log) as (keeper, measure):
            ending = select.poll()
            ending.register(over, select.POLLIN)
            ending.register(judge, select.POLLRDHUP)
            while (
                not (breach := measure(False))
                and keeper.poll() is None
                and not ending.poll(TICK_SECONDS * 1000)
            ):
                continue
            return breach or measure(True)

    @contextmanager
    def _start(
        self, job: RigJob, judge: socket.socket, log: BinaryIO
    ) -> Iterator[tuple[subprocess.Popen[bytes], Callable[[bool], Breach | None]]]:
        with ExitStack() as stack:
            memory, parent = None, self._cgroups
            if self._delegated:
                memory = stack.enter_context(cgroup.limited(self._delegated, job.limits.memory_mib * MIB))
                parent = memory.path if self._delegated == parent else parent
            channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                keeper = stack.enter_context(_start_keeper(job, parent, theirs, judge, log))
            # Closed before the keeper is waited for, which tells it to end the rig.
            stack.enter_context(channel)
            pid, own_cgroup = json.loads(_receive(channel))
            try:
                if memory and memory.path != parent:
                    memory.add(pid)
                for ids in self._maps:
                    ids.apply(pid)
                for name in ("", "cgroup.procs"):
                    os.chown(Path(own_cgroup, name), self._maps[0].own, self._maps[1].own)
            except OSError as error:
                raise HostError(f"the rig can't be given its ids: {error.strerror}") from None
            channel.send(b".")
            first = int(_receive(channel))

            # Every service may have mounts of its own, so they are read as seldom as a sandbox's files are.
            mounted = chain.from_iterable([mounted_bytes(first)] * TICKS_PER_TREE_WALK for _ in count())

            def measure(last: bool) -> Breach | None:
                if memory and memory.ran_out():
                    return "memory"
                room = job.limits.memory_mib - (mounted_bytes(first) if last else next(mounted)) // MIB
                return measure_namespace(first, replace(job.limits, memory_mib=room))

            # Until it has a root of its own, it shows the harness's processes and disk.
            with suppress(OSError):
                while os.path.samestat(Path(f"/proc/{first}/root/proc").stat(), Path("/proc").stat()):
                    time.sleep(0.005)
            yield keeper, measure


def _start_keeper(
    job: RigJob, cgroups: Path, channel: socket.socket, judge: socket.socket, log: BinaryIO
) -> subprocess.Popen[bytes]:
    settings = {
        "harness": channel.fileno(),
        "cgroups": cgroups,
        "programs": job.programs.folder(),
        "trees": dict(job.trees),
        "memory_mib": job.limits.memory_mib,
        "processes": job.limits.processes + BACKSTOP_MARGIN,
    }
    return subprocess.Popen(
        [sys.executable, "-I", "-S", job.code / "main.py", "keeper", json.dumps(settings, default=str)],
        stdin=judge.fileno(),
        stdout=judge.fileno(),
        stderr=log,
        pass_fds=[channel.fileno()],
        cwd="/",
        start_new_session=True,
    )


def _receive(channel: socket.socket) -> bytes:
    if not (message := channel.recv(4096)):
        raise HostError("the rig can't be given its namespaces")
    return message
