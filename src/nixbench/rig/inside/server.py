"""The rig's first process. It answers the judge's requests, one line of JSON each, and the rig ends with it."""

import json
import os
import re
import resource
import signal
import traceback
from base64 import b64decode, b64encode
from collections.abc import Mapping
from pathlib import Path

from . import authority, command
from .layout import MAIL, PYTHON, TOOLS
from .machine import NIX, RigMachine
from .network import Wiring

SHELL = [str(TOOLS / "bash"), "-o", "errexit", "-o", "nounset", "-o", "pipefail", "-c"]
BUILDER = "_builder"
# systemd powers off on this signal.
POWER_BUTTON = signal.SIGRTMIN + 4


class RigServer:
    """Each public method is a request."""

    def __init__(self) -> None:
        self._machines: dict[str, RigMachine] = {}
        self._wiring = Wiring()
        # /nix stays the rig's, so that no build can put a link in place of the store.
        for folder in (NIX / "store", NIX / "var"):
            folder.mkdir(exist_ok=True)
            os.chown(folder, 1, 1)
        # As on a real host, where sshd trusts no key file or command in the store because of it.
        (NIX / "store").chmod(0o1775)
        authority.create()

    def lacking(self, paths: list[str]) -> list[str]:
        """The store paths that a build must be sent."""
        have = {path.name for path in (NIX / "store").iterdir()}
        return [path for path in paths if Path(path).name not in have]

    def in_builder(self, module: str, arguments: list[str], stdin: str, seconds: float) -> dict[str, object]:
        """Run a module of `build` on a new machine, the only kind that can write to the store."""
        builder = self._machines[BUILDER] = RigMachine(BUILDER, builds=True)
        try:
            builder.power_on()
            self.idle(BUILDER)
            argv = [*PYTHON, f"build.{module}", *arguments]
            return {**self._run(builder, argv, stdin, seconds), "reports": builder.read_reports()}
        finally:
            self.discard(BUILDER)

    def power_on(self, machine: str, links: Mapping[str, str]) -> None:
        """With the disk that it had, if it has been on before."""
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]*", machine):
            raise ValueError(f"{machine!r} is no machine's name; use lower-case letters, digits and hyphens")
        if machine not in self._machines:
            self._machines[machine] = RigMachine(machine)
        self._machines[machine].power_on()
        for interface, network in links.items():
            self.connect(machine, interface, network)

    def boot(self, machine: str, init: str) -> None:
        self._machines[machine].boot(init)

    def idle(self, machine: str) -> None:
        """In place of `boot`, for a machine without NixOS."""
        self._run(self._machines[machine], [str(TOOLS / "bash"), "/usr/inside/guest/plain.sh"], "", 60)
        self.boot(machine, "/usr/inside/guest/idle")

    def run(self, machine: str, script: str, stdin: str, seconds: float) -> dict[str, object]:
        return self._run(self._machines[machine], [*SHELL, script], stdin, seconds)

    def _run(self, machine: RigMachine, argv: list[str], stdin: str, seconds: float) -> dict[str, object]:
        if machine.pid is None or machine.has_ended():
            return {"off": True}
        code, stdout, stderr = command.run(machine.pid, argv, b64decode(stdin), seconds)
        return {"code": code, "stdout": b64encode(stdout).decode(), "stderr": b64encode(stderr).decode()}

    def power_off(self, machine: str, seconds: float) -> bool:
        """Whether it shut down by itself in that time. With none, the power is simply cut."""
        target = self._machines[machine]
        if seconds:
            target.send_signal(POWER_BUTTON)
        in_time = target.has_ended(seconds)
        target.power_off()
        self._wiring.disconnect(machine)
        return in_time

    def discard(self, machine: str) -> None:
        self._machines.pop(machine).discard()
        self._wiring.disconnect(machine)

    def connect(self, machine: str, interface: str, network: str) -> None:
        if (pid := self._machines[machine].pid) is None:
            raise OSError(f"{machine} is off")
        self._wiring.connect(machine, pid, interface, network)

    def disconnect(self, machine: str, interface: str) -> None:
        self._wiring.disconnect(machine, interface)

    def cable(self, machine: str, interface: str, plugged: bool) -> None:
        self._wiring.set_cable(machine, interface, plugged=plugged)

    def console(self, machine: str) -> str:
        return self._machines[machine].read_console()

    def reports(self, machine: str) -> str:
        return self._machines[machine].read_reports()

    def certificate(self, names: list[str]) -> tuple[str, str]:
        return authority.issue(names)

    def trust(self, certificate: str) -> None:
        authority.trust(certificate)


class JudgeLine:
    """Standard input and output, moved so that no program that the server starts has them."""

    def __init__(self) -> None:
        self._from, self._to = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._sent = 0

    def exchange(self, answer: object) -> bytes:
        """Send an answer, and wait for the next request. It is empty when the judge has gone."""
        message = json.dumps(answer).encode() + b"\n"
        if not MAIL.is_dir():
            return self._exchange_lines(message)
        self._sent += 1
        (MAIL / str(self._sent)).write_bytes(message)
        request = MAIL / self._exchange_lines(b"%d\n" % self._sent).decode().strip()
        message = request.read_bytes()
        request.unlink()
        return message

    def _exchange_lines(self, line: bytes) -> bytes:
        self._to.write(line)
        self._to.flush()
        return self._from.readline()


def main(patience: str) -> int:
    """`patience` is how many times longer than usual the judge should let things take."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    judge, server = JudgeLine(), RigServer()
    answer: dict[str, object] = {"patience": float(patience)}
    while line := judge.exchange(answer):
        arguments = json.loads(line)
        try:
            answer = {"answer": getattr(server, arguments.pop("request"))(**arguments)}
        except Exception as error:  # noqa: BLE001
            traceback.print_exc()
            answer = {"error": f"{type(error).__name__}: {error}"}
    return 0
