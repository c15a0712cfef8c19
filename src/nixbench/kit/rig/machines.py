"""The machines that a judge probes. Their methods have the names and meanings of the NixOS test driver's."""

import json
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from shlex import join, quote
from typing import NamedTuple

from ..checks import require
from ..errors import Unmet
from ..files import fixture
from .connection import Ended, RigConnection

SHELL = Path(__file__).with_name("shell")
SECONDS = 60
"""What a command or a wait is given by default. Under User-Mode Linux every time limit is longer."""


class DaemonStart(NamedTuple):
    """How systemd started a daemon that the rig only records."""

    program: str
    arguments: list[str]
    environment: dict[str, str]
    credentials: dict[str, str]
    uid: int
    pid: int


class RunningMachine:
    def __init__(self, connection: RigConnection, name: str) -> None:
        self._connection, self.name = connection, name
        self._links: dict[str, str] = {}
        self._missing: set[str] = set()
        self._starts: list[DaemonStart] = []
        self._unread = ""
        self.discarded = False

    @property
    def interfaces(self) -> list[str]:
        return list(self._links)

    def _power_on(self, links: Mapping[str, str]) -> None:
        self._links = dict(links)
        self._ask("power_on", links=links)

    def _ask(self, request: str, **arguments: object) -> object:
        return self._connection.ask(request, machine=self.name, **arguments)

    def run(self, command: str, *, stdin: str | bytes = "", timeout: float = SECONDS) -> Ended:
        """Run a bash command as root, under `set -euo pipefail`. Gives its `code`, `stdout` and `stderr`."""
        data = b64encode(stdin.encode() if isinstance(stdin, str) else stdin).decode()
        seconds = timeout * self._connection.patience
        answer = self._ask("run", script=command, stdin=data, seconds=seconds)
        assert isinstance(answer, dict)
        return self._connection.ending(answer, self._naming(command), seconds)

    def _naming(self, command: str) -> str:
        first = command.strip().partition("\n")[0]
        return f"{self.name}: `{first[:300]}`"

    def execute(self, command: str, *, timeout: float = SECONDS) -> tuple[int, str]:
        """Its exit code and its output."""
        return self.run(command, timeout=timeout)[:2]

    def succeed(self, *commands: str, stdin: str | bytes = "", timeout: float = SECONDS) -> str:
        """Their output. Unmet unless each exits 0."""
        output = ""
        for command in commands:
            ended = self.run(command, stdin=stdin, timeout=timeout)
            require(ended.code == 0, f"{self._naming(command)} exited {ended.code}: {ended.said()}")
            output += ended.stdout
        return output

    def fail(self, *commands: str, timeout: float = SECONDS) -> str:
        """Their output. Unmet if one exits 0."""
        output = ""
        for command in commands:
            ended = self.run(command, timeout=timeout)
            require(ended.code != 0, f"{self._naming(command)} succeeded: {ended.said()}")
            output += ended.stdout
        return output

    def script(self, name: str, *arguments: str, stdin: str | bytes = "", timeout: float = SECONDS) -> str:
        """Like `succeed`, for a file of the task's `tests` folder. It is Python if it ends in .py, and otherwise bash."""
        body = f'python3 -IS -c {quote(fixture(name))} "$@"' if name.endswith(".py") else fixture(name)
        title = " ".join(join([name, *arguments]).split())
        return self.succeed(_called(f"# {title}\n{body}", arguments), stdin=stdin, timeout=timeout)

    def succeed_as(self, pid: int, command: str) -> str:
        """Like `succeed`, with the ids of a running process and its view of the files."""
        ended = self.run(own_script("as_process.sh", str(pid), command))
        require(
            ended.code == 0, f"{self._naming(command)}, as process {pid}, exited {ended.code}: {ended.said()}"
        )
        return ended.stdout

    def wait_until_succeeds(self, command: str, timeout: float = SECONDS) -> str:
        for _ in self._connection.tries(timeout):
            if (ended := self.run(command, timeout=timeout)).code == 0:
                return ended.stdout
        raise Unmet(f"{self._naming(command)} still exits {ended.code} after {timeout:g} s: {ended.said()}")

    def wait_until_fails(self, command: str, timeout: float = SECONDS) -> str:
        for _ in self._connection.tries(timeout):
            if (ended := self.run(command, timeout=timeout)).code != 0:
                return ended.stdout
        raise Unmet(f"{self._naming(command)} still succeeds after {timeout:g} s: {ended.said()}")

    def wait_for_file(self, filename: str, timeout: float = SECONDS) -> None:
        self.wait_until_succeeds(f"test -e {quote(filename)}", timeout)

    def wait_for_open_port(self, port: int, addr: str = "localhost", timeout: float = SECONDS) -> None:
        self.wait_until_succeeds(f"nc -z -w 1 {quote(addr)} {port}", timeout)

    def wait_for_closed_port(self, port: int, addr: str = "localhost", timeout: float = SECONDS) -> None:
        self.wait_until_fails(f"nc -z -w 1 {quote(addr)} {port}", timeout)

    def write(self, path: str, content: str | bytes, *, mode: int = 0o644, owner: str = "0:0") -> None:
        """Make a file, and the folders above it."""
        user, _, group = owner.partition(":")
        flags = f"-D -m {mode:o} -o {quote(user)} -g {quote(group or '0')}"
        self.succeed(f"install {flags} <(cat) {quote(path)}", stdin=content)

    def block(self, interface: str = "eth0") -> None:
        """Pull the cable. The interface stays, and loses its carrier."""
        self._ask("cable", interface=interface, plugged=False)

    def unblock(self, interface: str = "eth0") -> None:
        self._ask("cable", interface=interface, plugged=True)

    def add_interface(self, interface: str, network: str) -> None:
        """Plug in an adapter."""
        self._ask("connect", interface=interface, network=network)
        self._links[interface] = network

    def remove_interface(self, interface: str) -> None:
        self._ask("disconnect", interface=interface)
        del self._links[interface]

    def missing_programs(self) -> set[str]:
        """Those that have been called here, and that the rig doesn't have."""
        self._read_reports()
        return self._missing

    def recorded(self, program: str) -> list[DaemonStart]:
        """Each start of a recorded daemon so far."""
        self._read_reports()
        return [start for start in self._starts if start.program == program]

    def _read_reports(self) -> None:
        if self.discarded:
            return
        *lines, self._unread = f"{self._unread}{self._ask('reports')}".split("\n")
        for kind, _, rest in (line.partition(" ") for line in lines):
            if kind == "missing":
                self._missing.add(rest)
            elif kind == "started":
                self._starts.append(DaemonStart(**json.loads(rest)))

    def discard(self) -> None:
        """Cut the power and throw the disk away. Its name and addresses are then free."""
        if not self.discarded:
            self._read_reports()
            self._ask("discard")
            self.discarded = True


class Client(RunningMachine):
    """A machine of the rig's own, with every program on its PATH. None of the candidate's code runs on it."""

    def __init__(
        self, connection: RigConnection, name: str, network: str, addresses: tuple[str, ...]
    ) -> None:
        super().__init__(connection, name)
        self._power_on({"eth0": network})
        self._ask("idle")
        self.succeed(own_script("connect.sh", *addresses))


class Host(RunningMachine):
    """A NixOS system. Until `start`, commands run on its empty disk, and can put files there."""

    def __init__(self, connection: RigConnection, name: str, system: Path, links: Mapping[str, str]) -> None:
        super().__init__(connection, name)
        self._power_on(links)
        self.system = system
        """The generation that it boots."""
        self._powered = True

    def power_on(self) -> None:
        """Without booting. Every cable is then plugged in."""
        if not self._powered:
            self._power_on(self._links)
            self._powered = True

    def start(self, *, wait: bool = True) -> None:
        """Run the system's own init, and by default wait until systemd has no more to start."""
        self.power_on()
        self._ask("boot", init=f"{self.system}/init")
        self._wait_for_systemd()
        if wait:
            self.wait_for_jobs()

    def _wait_for_systemd(self) -> None:
        try:
            self.succeed(own_script("await_systemd.sh"))
        except Unmet:
            said = " ".join(str(self._ask("console"))[-600:].split())
            raise Unmet(f"{self.name} doesn't boot: {said}") from None

    def wait_for_jobs(self, timeout: float = 2 * SECONDS) -> None:
        """Wait until no unit is being started or stopped."""
        self.wait_until_succeeds('jobs=$(systemctl list-jobs --no-legend); ! grep . <<<"$jobs"', timeout)

    def shutdown(self) -> None:
        self._powered = False
        seconds = 2 * SECONDS * self._connection.patience
        require(
            self._ask("power_off", seconds=seconds), f"{self.name} is still shutting down after {seconds:g} s"
        )

    def crash(self) -> None:
        """Cut the power."""
        self._powered = False
        self._ask("power_off", seconds=0)

    def reboot(self, *, wait: bool = True) -> None:
        """The disk is kept, and /run is not."""
        self.shutdown()
        self.start(wait=wait)

    def switch(self, system: Path, *, check: bool = True) -> str:
        """Deploy another generation, which is also what boots from then on. Gives what the switch printed.

        Unmet if the activation or a unit fails, unless `check` is off.
        """
        ended = self.try_switch(system)
        require(ended.code == 0 or not check, f"{self.name}: the switch exited {ended.code}: {ended.said()}")
        return ended.stdout

    def try_switch(self, system: Path) -> Ended:
        self.system = system
        return self.run(f"{system}/bin/switch-to-configuration switch 2>&1", timeout=2 * SECONDS)

    def systemctl(self, arguments: str) -> tuple[int, str]:
        return self.execute(f"systemctl {arguments}")

    def start_job(self, unit: str) -> tuple[int, str]:
        return self.systemctl(f"start -- {quote(unit)}")

    def stop_job(self, unit: str) -> tuple[int, str]:
        return self.systemctl(f"stop -- {quote(unit)}")

    def get_unit_info(self, unit: str) -> dict[str, str]:
        lines = self.succeed(f"systemctl show --all -- {quote(unit)}").splitlines()
        return {name: value for name, _, value in (line.partition("=") for line in lines)}

    def get_unit_property(self, unit: str, name: str) -> str:
        return self.succeed(f"systemctl show --value --property={quote(name)} -- {quote(unit)}").strip()

    def journal(self, unit: str) -> str:
        """What the unit has logged, and what systemd has logged about it."""
        text = self.succeed("journalctl --sync", f"journalctl --output=cat --unit={quote(unit)}")
        # A host has no cgroup controllers, and systemd says so whenever a unit fails.
        return "".join(line for line in text.splitlines(keepends=True) if "pids.max" not in line)

    def wait_for_unit(self, unit: str, timeout: float = SECONDS) -> None:
        """Unmet at once if it has failed, or if nothing is left that could start it."""
        for _ in self._connection.tries(timeout):
            # The jobs are listed first, so that the last one can't end unseen between the two questions.
            jobs = self.succeed("systemctl list-jobs --no-legend")
            if (state := self.get_unit_property(unit, "ActiveState")) == "active":
                return
            if state == "failed" or (state == "inactive" and not jobs):
                break
        raise Unmet(f"{self.name}: {unit} is {state}: {' '.join(self.journal(unit)[-500:].split())}")

    def wait_for_recorded(self, unit: str, timeout: float = SECONDS) -> DaemonStart:
        """How the recorded daemon that a unit is running now was started. Unmet at once if it runs nothing."""
        for _ in self._connection.tries(timeout):
            pids = self.execute(own_script("unit_processes.sh", unit))[1].split()
            self._read_reports()
            if starts := [start for start in self._starts if str(start.pid) in pids]:
                return starts[-1]
            if not pids:
                break
        raise Unmet(f"{self.name}: {unit} runs no daemon: {' '.join(self.journal(unit)[-500:].split())}")

    def fire(self, timer: str) -> None:
        """Start what a running timer would, and wait for that. Unmet if the timer isn't running or its unit fails."""
        self.wait_for_unit(timer)
        unit = self.get_unit_property(timer, "Unit")
        if self.start_job(unit)[0]:
            raise Unmet(f"{self.name}: {unit} fails: {' '.join(self.journal(unit)[-500:].split())}")


def own_script(name: str, *arguments: str) -> str:
    """A file of `shell` as a command."""
    return _called((SHELL / name).read_text(), arguments)


def _called(script: str, arguments: tuple[str, ...]) -> str:
    """The script's first line says what it does. It stays first, since messages name a command by that line."""
    head, _, body = script.partition("\n")
    return f"{head}\nset -- {join(arguments)}\n{body}"
