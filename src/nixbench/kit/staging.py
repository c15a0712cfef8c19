"""What answers an agent's `rig` command. It runs as a judge does, with a task's staging folder in place of its tests."""

import io
import json
import os
import socket
import subprocess
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout, suppress
from pathlib import Path
from shlex import join
from typing import Any, Protocol

from .candidate import Candidate
from .confinement import Stage
from .criteria import INSTEAD_OF_GRADING, baseline
from .errors import EvaluatorFault, Unjudged, Unmet
from .rig import Host, RunningMachine, rig
from .rig.connection import Ended

DOOR = "NIXBENCH_STAGING_DOOR"
"""Where to listen for the command."""
IDLE_SECONDS = 3600
HEALTH = "systemctl is-system-running || true; systemctl --failed --no-legend --plain"


class StagingScene(Protocol):
    """A task's `staging/scene.py`."""

    HOSTS: Mapping[str, Mapping[str, str]]

    def surround(self) -> None: ...

    def furnish(self, host: Host) -> None: ...


def offer(scene: StagingScene) -> None:
    @baseline
    def build_starter(starter: Candidate) -> None:
        """So that the agent's first boot builds only what it has changed. A starter may well not evaluate."""
        for name in scene.HOSTS:
            with suppress(Unmet, Unjudged, EvaluatorFault):
                rig.build(starter, "system", name)

    if door := os.environ.get(DOOR):
        INSTEAD_OF_GRADING.append(lambda _, stage: _serve(StagingNetwork(scene, stage), Path(door)))


def _serve(network: "StagingNetwork", door: Path) -> int:
    """One caller at a time, until the machines are to go."""
    with socket.socket(socket.AF_UNIX) as listener, suppress(TimeoutError):
        # A socket's address is limited to 107 bytes.
        listener.bind(f"/proc/self/fd/{os.open(door.parent, os.O_PATH)}/{door.name}")
        door.chmod(0o666)
        listener.listen()
        listener.settimeout(IDLE_SECONDS)
        while not network.is_over:
            with (
                listener.accept()[0] as caller,
                caller.makefile("rb") as stream,
                suppress(OSError, ValueError),
            ):
                request = json.loads(stream.readline())
                caller.sendall(json.dumps(network.answer(request, stream.read())).encode())
    return 0


class StagingNetwork:
    """Each command has a method, which gets the command's arguments and a tree or the standard input."""

    def __init__(self, scene: StagingScene, stage: Stage) -> None:
        self._scene, self._stage = scene, stage
        self._generations: dict[str, list[Path]] = {}
        self._pulled: dict[RunningMachine, set[str]] = {}
        self._surrounded = False
        self._told: set[tuple[str, str]] = set()
        self._given = b""
        self.is_over = False
        self._commands: dict[str, Callable[..., Ended]] = {
            "up": self._up,
            "switch": self._switch,
            "rollback": self._rollback,
            "reboot": self._reboot,
            "status": self._status,
            "run": self._run,
            "journal": self._journal,
            "cable": self._cable,
            "down": self._down,
        }

    def answer(self, request: dict[str, Any], given: bytes) -> Ended:
        self._given = given
        with redirect_stdout(io.StringIO()) as details:
            try:
                ended = self._commands[request.pop("command")](**request)
                return ended._replace(stderr=ended.stderr + self._newly_missing())
            except (Unmet, Unjudged, EvaluatorFault) as trouble:
                self.is_over = rig.has_ended()
                return Ended(1, "", f"{details.getvalue()}rig: {trouble}\n")

    def _newly_missing(self) -> str:
        called = {(each.name, program) for each in rig.machines for program in each.missing_programs()}
        new, self._told = called - self._told, called
        return "".join(
            f"rig: {name} called {program}, which the rig doesn't have\n" for name, program in sorted(new)
        )

    def _machine(self, name: str) -> RunningMachine:
        running = {machine.name: machine for machine in rig.machines}
        if name not in running:
            others = f"these are: {', '.join(running)}" if running else "start the hosts with `rig up`"
            raise Unmet(f"no machine called {name} is up; {others}")
        return running[name]

    def _host(self, name: str) -> Host:
        if not isinstance(host := self._machine(name), Host):
            raise Unmet(f"{name} is not one of the repository's hosts: {', '.join(self._scene.HOSTS)}")
        return host

    def _build(self, hosts: list[str]) -> dict[str, Path]:
        """Nix ends afterwards, since the agent's own Nix needs the memory."""
        if unknown := [name for name in hosts if name not in self._scene.HOSTS]:
            raise Unmet(f"there is no host {unknown[0]}; these are: {', '.join(self._scene.HOSTS)}")
        (tree := self._stage.new_folder() / self._stage.workdir.name).mkdir()
        try:
            if subprocess.run(
                ["tar", "-x", "--no-same-owner"], input=self._given, cwd=tree, check=False
            ).returncode:
                raise Unmet("the worktree can't be copied; is it within the limits?")
            candidate = Candidate(self._stage, tree)
            return {name: rig.build(candidate, "system", name) for name in hosts}
        finally:
            self._stage.end_processes()
            subprocess.run(["rm", "-rf", tree], check=False)

    def _up(self, hosts: list[str]) -> Ended:
        systems = self._build(hosts or list(self._scene.HOSTS))
        if not self._surrounded:
            self._scene.surround()
            self._surrounded = True
        for machine in rig.machines:
            if machine.name in systems:
                machine.discard()
        for name, system in systems.items():
            self._scene.furnish(host := rig.host(name, system, self._scene.HOSTS[name]))
            self._generations[name] = [system]
            host.start(wait=False)
        return self._settled(list(systems))

    def _switch(self, hosts: list[str]) -> Ended:
        running = [self._host(name) for name in hosts or self._generations or self._scene.HOSTS]
        for name, system in self._build([host.name for host in running]).items():
            self._generations[name].append(system)
        return self._activate(running)

    def _rollback(self, host: str) -> Ended:
        running = self._host(host)
        if len(self._generations[host]) < 2:
            raise Unmet(f"{host} has no earlier generation")
        self._generations[host].pop()
        return self._activate([running])

    def _activate(self, hosts: list[Host]) -> Ended:
        ends = {host.name: host.try_switch(self._generations[host.name][-1]) for host in hosts}
        said = "".join(
            f"{name}: {line}\n" for name, ended in ends.items() for line in ended.stdout.splitlines()
        )
        return Ended(max(ended.code for ended in ends.values()), said, "")

    def _reboot(self, host: str, crash: bool) -> Ended:
        running = self._host(host)
        if crash:
            running.crash()
        else:
            running.shutdown()
        running.power_on()
        for interface in self._pulled.get(running, ()):
            running.block(interface)
        running.start(wait=False)
        return self._settled([host])

    def _settled(self, hosts: list[str]) -> Ended:
        for name in hosts:
            self._host(name).wait_for_jobs()
        return self._status()

    def _status(self) -> Ended:
        lines = [f"{name}: down\n" for name in self._scene.HOSTS if name not in self._generations]
        for machine in rig.machines:
            if isinstance(machine, Host):
                generation = len(self._generations[machine.name])
                lines.append(f"{machine.name}: generation {generation}, {machine.run(HEALTH).stdout}")
            else:
                lines.append(f"{machine.name}: a client, at {machine.run('hostname -I').stdout.strip()}\n")
        return Ended(0, "".join(lines), "")

    def _run(self, machine: str, words: list[str], timeout: float) -> Ended:
        return self._machine(machine).run(
            words[0] if len(words) == 1 else join(words), stdin=self._given, timeout=timeout
        )

    def _journal(self, host: str, words: list[str]) -> Ended:
        return self._host(host).run(f"journalctl --sync; journalctl --no-pager {join(words)}")

    def _cable(self, machine: str, state: str, interface: str | None) -> Ended:
        running = self._machine(machine)
        if interface and interface not in running.interfaces:
            raise Unmet(f"{machine} has no cable at {interface}; these are: {', '.join(running.interfaces)}")
        pulled = self._pulled.setdefault(running, set())
        for name in [interface] if interface else running.interfaces:
            (running.unblock if state == "in" else running.block)(name)
            (pulled.discard if state == "in" else pulled.add)(name)
        return Ended(0, "", "")

    def _down(self) -> Ended:
        self.is_over = True
        return Ended(0, "", "")
