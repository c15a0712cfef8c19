"""A rig that tests drive as a judge would, without an evaluator around them."""

import base64
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

from nixbench.kit import Unjudged
from nixbench.kit.rig import RigSession
from nixbench.rig.job import SOCKET, RigJob
from nixbench.sandbox.job import Limits
from nixbench.sandbox.scratch import scratch_folder

TASK = Path(__file__).parents[1] / "rig/task"


class OpenRig(RigSession):
    def __init__(self, workshop, kernel=None, **limits):
        self._workshop, self._stack, rig = workshop, ExitStack(), workshop.rig()
        self.folder = self._stack.enter_context(scratch_folder(workshop.scratch))
        (offer := self.folder / "offer").mkdir()
        job = RigJob(
            programs=rig.programs,
            code=rig.code,
            folder=offer,
            log=self.folder / "log",
            limits=Limits(**limits),
        )
        self._stack.callback(lambda: print(job.log.read_text(errors="replace")))
        self.end = self._stack.enter_context((kernel or rig.kernel).offer(job))
        super().__init__(str(offer / SOCKET))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
        self._stack.close()

    def nix(self, program, *words):
        argv = [self._workshop.toolchain.nix.with_name(program), "--store", self.folder / "store", *words]
        done = subprocess.run(argv, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    def make(self, expression, *flags):
        """Build an expression that has the names of the small system in scope."""
        whole = f"with import {TASK}/starter/system.nix; {expression}"
        derivation = self.nix("nix-instantiate", *flags, "--expr", whole).decode().strip()
        wanted = self.lacking(self.nix("nix-store", "--query", "--requisites", derivation).decode().split())
        exported = self.nix("nix-store", "--export", *wanted) if wanted else b""
        self.realise("it", [derivation], base64.b64encode(exported).decode())
        return Path(self.nix("nix-store", "--query", "--outputs", derivation).decode().strip())

    def booted(self, expression, name="host"):
        host = self.host(name, self.make(expression))
        host.start()
        return host

    def discard_machines(self):
        for machine in self._machines:
            machine.discard()
        with suppress(Unjudged):
            self.confirm()
