"""One sandbox that stays open and runs command after command, so that each costs a shell and no more."""

import os
import select
import shutil
import socket
import struct
import threading
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from nixbench.corpus.trees import make_folder, remove
from nixbench.errors import HostError
from nixbench.sandbox.account import dropped_id
from nixbench.sandbox.clock import JobClock
from nixbench.sandbox.job import MIB, Exit, Job, Mount, Sandbox, Stop
from nixbench.sandbox.log import CHUNK, CappedLog
from nixbench.sandbox.watch import MOST_STARVED, SHORTEST_WAIT, TICK_SECONDS, namespace_members

INSIDE = Path(__file__).with_name("inside.py")
PLACE = Path("/opt/agent/episode")
KILLED, TIMED_OUT = 137, 124
ANSWER_SECONDS = 5
FOREVER = 10**9


@dataclass(frozen=True, kw_only=True)
class CommandResult:
    code: int
    """The shell's exit code: 124 after a time-out, and 137 if the command or its sandbox was killed."""
    stdout: str
    stderr: str
    """Like `stdout`, its start and its end if it is longer than the limit on logs."""
    seconds: float = 0
    """Without the time that it waited for a processor."""
    timed_out: bool = False


class OpenSandbox:
    def __init__(self, sandbox: Sandbox, job: Job, folder: Path) -> None:
        """Starts the job, with another command and no time limit. `folder` is for files of the harness."""
        self._folder, self._limits, self._stop = folder, job.limits, Stop()
        self._ended = Future[Exit]()
        make_folder(shown := folder / "shown")
        shutil.copyfile(INSIDE, shown / INSIDE.name)
        (shown / INSIDE.name).chmod(0o644)
        job = replace(
            job,
            argv=["python3", "-IS", str(PLACE / INSIDE.name), str(PLACE / "socket")],
            mounts=[*job.mounts, Mount(shown, PLACE)],
            timeout_seconds=FOREVER,
            stop=self._stop,
        )
        with _listening(shown / "socket") as listener:
            threading.Thread(target=self._keep, args=(sandbox, job), daemon=True).start()
            try:
                self._channel = self._accept(listener, job.log)
            except BaseException:
                self._stop.set()
                wait([self._ended])
                raise
            finally:
                remove(shown / "socket")
        self._channel.settimeout(ANSWER_SECONDS)
        peer = self._channel.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, struct.calcsize("3i"))
        self._pid: int = struct.unpack("3i", peer)[0]

    def _keep(self, sandbox: Sandbox, job: Job) -> None:
        try:
            self._ended.set_result(sandbox.run(job))
        except BaseException as error:  # noqa: BLE001
            # Raised again on the thread that asks how it ended.
            self._ended.set_exception(error)

    def _accept(self, listener: socket.socket, log: Path) -> socket.socket:
        while not self._ended.done():
            with suppress(TimeoutError):
                return listener.accept()[0]
        ended, said = self._ended.result(), log.read_text(errors="replace").strip()[-600:]
        cause = f"it broke {self._limits.describe(ended.breach)}" if ended.breach else said
        raise HostError(
            f"an episode's sandbox doesn't start ({cause}); check its limits, or run `nixbench doctor`"
        )

    @property
    def is_open(self) -> bool:
        """Between commands nothing is sent, so anything to read means that the other side is gone."""
        return self._channel.fileno() >= 0 and not _readable([self._channel.fileno()], 0)

    def close(self) -> Exit:
        """When this returns, none of its processes is left."""
        self._channel.close()
        self._stop.set()
        return self._ended.result()

    def run(self, command: bytes, stdin: bytes, seconds: float) -> CommandResult:
        """If the sandbox ends or stops answering, it is no longer open afterwards."""
        clock = JobClock(lambda: namespace_members(self._pid))
        paths = [self._folder / "stdout", self._folder / "stderr"]
        code, timed_out = KILLED, False
        with ExitStack() as stack:
            logs = [stack.enter_context(CappedLog(path, self._limits.log_mib * MIB)) for path in paths]
            try:
                pipes = dict(zip(self._send(command, stdin, stack), logs, strict=True))
                if timed_out := not self._follow(pipes, clock, seconds):
                    self._channel.send(b"k")
                code = int(self._channel.recv(8))
                self._read_the_rest(pipes)
            except (ConnectionError, TimeoutError, ValueError):
                self.close()
            except BaseException:
                self.close()
                raise
        stdout, stderr = (path.read_bytes().decode(errors="replace") for path in paths)
        return CommandResult(
            code=TIMED_OUT if timed_out else code,
            stdout=stdout,
            stderr=stderr,
            seconds=clock.own,
            timed_out=timed_out,
        )

    def _send(self, command: bytes, stdin: bytes, stack: ExitStack) -> list[int]:
        """Gives the pipes on which its output and its errors come."""
        with ExitStack() as theirs:
            given = theirs.enter_context(os.fdopen(os.memfd_create("stdin"), "w+b"))
            given.write(stdin)
            given.seek(0)
            readers, writers = [], []
            for _ in range(2):
                reader, writer = os.pipe()
                stack.callback(os.close, reader)
                theirs.callback(os.close, writer)
                readers.append(reader)
                writers.append(writer)
                if (account := dropped_id()) is not None:
                    # Otherwise the command could not open /dev/stderr.
                    os.fchown(writer, account, account)
            socket.send_fds(self._channel, [b"r" + command], [given.fileno(), *writers], socket.MSG_NOSIGNAL)
        return readers

    def _follow(self, pipes: dict[int, CappedLog], clock: JobClock, seconds: float) -> bool:
        """Copy its output until it ends, and drop the pipes that are closed. False if its time runs out first."""
        channel, next_sample = self._channel.fileno(), 1.0
        while True:
            ready = _readable([channel, *pipes], min(TICK_SECONDS, max(seconds - clock.own, SHORTEST_WAIT)))
            clock.look()
            _copy(pipes, ready)
            if channel in ready:
                return True
            if clock.passed >= next_sample or clock.own >= seconds:
                clock.sample()
                next_sample = clock.passed + 1
                if clock.own >= seconds or clock.starved > MOST_STARVED * seconds:
                    return False

    def _read_the_rest(self, pipes: dict[int, CappedLog]) -> None:
        """One read empties a pipe, and a second finds it closed. If not, a process in the background still has it."""
        for _ in range(2):
            _copy(pipes, _readable(list(pipes), 0))
        for pipe in pipes:
            socket.send_fds(self._channel, [b"d"], [pipe])


def _copy(pipes: dict[int, CappedLog], ready: list[int]) -> None:
    for pipe in pipes.keys() & ready:
        if chunk := os.read(pipe, 4 * CHUNK):
            pipes[pipe].write(chunk)
        else:
            del pipes[pipe]


def _readable(descriptors: list[int], seconds: float) -> list[int]:
    poll = select.poll()
    for descriptor in descriptors:
        poll.register(descriptor, select.POLLIN)
    return [descriptor for descriptor, _ in poll.poll(seconds * 1000)]


def _listening(path: Path) -> socket.socket:
    """Bound through a descriptor of its folder, since a socket's path may be only 107 bytes long."""
    listener, folder = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET), os.open(path.parent, os.O_PATH)
    try:
        listener.bind(f"/proc/self/fd/{folder}/{path.name}")
    finally:
        os.close(folder)
    path.chmod(0o777)
    listener.listen()
    listener.settimeout(TICK_SECONDS)
    return listener
