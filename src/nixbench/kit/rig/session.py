"""One grading's rig: its builds and its machines."""

import json
import os
import socket
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from ..candidate import Candidate
from ..confinement import TASK, Stage
from ..criteria import INSTEAD_OF_GRADING
from ..errors import EvaluatorFault, Unjudged, Unmet
from .connection import RigConnection, connect
from .gateway import Gateway
from .machines import Client, Host, RunningMachine

WARM_STORE = "rig-store.tar.zst"
HAND_OVER = "NIXBENCH_RIG_VISITOR"
BUILD_SECONDS = 600
# The exit code by which the builder says that a failure may be the rig's.
LACKING = 3
EXPORT = 'set -o pipefail; nix-store --export "$@" | base64 -w0'
Scene = TypeVar("Scene", bound=Callable[[Candidate], object])
M = TypeVar("M", bound=RunningMachine)
T = TypeVar("T")


class RigSession:
    def __init__(self, address: str | None = None) -> None:
        self._address = address
        self._open: RigConnection | None = None
        self._machines: list[RunningMachine] = []
        self._builds: dict[str, Unmet | Unjudged | None] = {}

    @property
    def _connection(self) -> RigConnection:
        if self._open is None:
            self._open = RigConnection.open(self._address)
            if (warm := TASK / WARM_STORE).exists() and warm.stat().st_size:
                self.unpack_store(warm.read_bytes())
        return self._open

    @property
    def machines(self) -> list[RunningMachine]:
        return [machine for machine in self._machines if not machine.discarded]

    def has_ended(self) -> bool:
        """As it does when its hosts pass a limit."""
        try:
            self.lacking([])
        except (Unjudged, EvaluatorFault):
            return True
        return False

    def build(self, candidate: Candidate, probe: str, *arguments: object) -> Path:
        """Build a probe that is a derivation, or a path made of some. Every machine then has it.

        Unmet if it doesn't build, and unjudged if that takes a program or a download that the rig lacks.
        """
        output, needs = candidate.refers(probe, *arguments)
        path = str(output)
        if os.environ.get("NIXBENCH_WRITE_STORE"):
            raise Unjudged("the evaluator's store is being warmed, which takes evaluation alone")
        if path not in self._builds:
            closure = candidate.nix(["nix-store", "--query", "--requisites", *needs]).ok().split()
            wanted = self.lacking(closure)
            exported = candidate.nix(["bash", "-c", EXPORT, "bash", *wanted]).ok() if wanted else ""
            try:
                self.realise(f"{probe} {' '.join(map(str, arguments))}"[:80].strip(), needs, exported)
                self._builds[path] = None
            except (Unmet, Unjudged) as failure:
                self._builds[path] = failure
        if known := self._builds[path]:
            raise known
        return Path(path)

    def lacking(self, closure: Sequence[str]) -> list[str]:
        """Those of these store paths that the rig doesn't have."""
        return list(self._connection.ask("lacking", paths=closure))

    def realise(self, what: str, needs: Sequence[str], exported: str) -> None:
        """`exported` is `nix-store --export` of what is lacking, in base64."""
        roots = [path for path in needs if path.endswith(".drv")]
        seconds = BUILD_SECONDS * self._connection.patience
        answer = self._connection.ask(
            "in_builder", module="realise", arguments=roots, stdin=exported, seconds=seconds
        )
        ended = self._connection.ending(answer, f"the build of {what}", seconds)
        if ended.code:
            print(f"--- building {what}\n{ended.stderr[-8000:]}", flush=True)
        if missing := {line.removeprefix("missing ") for line in answer["reports"].splitlines()}:
            raise Unjudged(f"building {what} calls {_listed(missing)}, which the rig doesn't have")
        if ended.code == LACKING:
            raise Unjudged(f"the rig can't build {what}: {ended.stdout.strip()[:600]}")
        if ended.code:
            raise Unmet(f"{what} doesn't build: {ended.stdout.strip()[:600] or ended.said()}")

    def host(self, name: str, system: Path, links: Mapping[str, str] | None = None) -> Host:
        """A host with an empty disk, yet to be started. `links` gives each interface's network."""
        return self._add(Host(self._connection, name, system, {"eth0": "lan"} if links is None else links))

    def client(self, name: str, *addresses: str, network: str = "lan") -> Client:
        """Its addresses are written like 192.0.2.9/24."""
        return self._add(Client(self._connection, name, network, addresses))

    def gateway(
        self,
        *addresses: str,
        network: str = "lan",
        names: Mapping[str, str] | None = None,
        leases: tuple[str, str] | None = None,
    ) -> Gateway:
        """A client that also routes, gives these names' addresses, and leases those from one address to another."""
        name = f"gateway-{network}"
        return self._add(
            Gateway(self._connection, name, network, addresses, names=names or {}, leases=leases)
        )

    def _add(self, machine: M) -> M:
        self._machines.append(machine)
        return machine

    def certificate(self, *names: str) -> tuple[str, str]:
        """A key and its certificate for these names or addresses, from the authority that every machine trusts."""
        key, certificate = self._connection.ask("certificate", names=names)
        return key, certificate

    def eventually(self, attempt: Callable[[], T], seconds: float = 20) -> T:
        """What `attempt` gives, once it is no longer unmet."""
        for _ in self._connection.tries(seconds, pause=0.2):
            try:
                return attempt()
            except Unmet as unmet:
                last = unmet
        raise Unmet(f"after {seconds:g} s, {last}")

    def scene(self, set_up: Scene) -> Scene:
        """Register the function that boots a tree's hosts for `nixbench rig`. Criteria may call it too."""
        if visitor := os.environ.get(HAND_OVER):
            INSTEAD_OF_GRADING.append(lambda candidate, _: self._hand_over(set_up, candidate, visitor))
        return set_up

    def _hand_over(self, set_up: Scene, candidate: Candidate, visitor: str) -> int:
        try:
            set_up(candidate)
            self.confirm()
        except (Unmet, Unjudged) as trouble:
            print(trouble)
        machines = sorted(self.machines, key=lambda machine: not isinstance(machine, Host))
        if names := [machine.name for machine in machines]:
            message = json.dumps({"machines": names, "patience": self._connection.patience}).encode()
            socket.send_fds(connect(visitor), [message], [self._connection.socket.fileno()])
        return 0

    def leave_starter(self) -> None:
        """After the baseline. What was built for the starter is what later gradings start from."""
        self.confirm()
        for machine in self._machines:
            machine.discard()
        self._machines = []
        if self._open and (baseline := os.environ.get("NIXBENCH_WRITE_BASELINE")):
            Path(baseline).with_name(WARM_STORE).write_bytes(self.pack_store())

    def after_criterion(self, stage: Stage) -> None:
        stage.timed_out |= bool(self._open and self._open.timed_out)
        self.confirm()

    def confirm(self) -> None:
        """What a judge has seen says nothing if a program that a machine called was missing."""
        lacks = {
            machine.name: missing for machine in self._machines if (missing := machine.missing_programs())
        }
        self._machines = self.machines
        if lacks:
            calls = "; ".join(f"{name} calls {_listed(missing)}" for name, missing in lacks.items())
            raise Unjudged(f"{calls}, which the rig doesn't have")

    def pack_store(self) -> bytes:
        """All that has been built, for later gradings to start from."""
        answer = self._connection.ask(
            "in_builder", module="archive", arguments=["pack"], stdin="", seconds=600
        )
        return b64decode(answer["stdout"]) if answer.get("code") == 0 else b""

    def unpack_store(self, archive: bytes) -> None:
        data = b64encode(archive).decode()
        answer = self._connection.ask(
            "in_builder", module="archive", arguments=["unpack"], stdin=data, seconds=600
        )
        if (ended := self._connection.ending(answer, "unpacking", 600)).code:
            raise EvaluatorFault(
                f"{WARM_STORE} doesn't unpack; empty `stores` in nixbench's cache. {ended.said()}"
            )

    def close(self) -> None:
        """End the rig. The next use starts a new one."""
        if self._open:
            self._open.close()
        self._open, self._machines, self._builds = None, [], {}


def _listed(names: set[str]) -> str:
    return ", ".join(sorted(names))[:300]
