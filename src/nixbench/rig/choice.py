"""Choose the kernel that the rig runs on: this machine's own if a rig really starts there."""

import os
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.trees import lay_over, make_folder
from nixbench.errors import HostError, InputError
from nixbench.kit.errors import EvaluatorFault, Unjudged, Unmet
from nixbench.kit.rig import RigSession
from nixbench.results.records import RigUsed, Status
from nixbench.rig.job import SOCKET, RigJob, RigKernel
from nixbench.rig.namespaces import Namespaces
from nixbench.rig.programs.cache import Programs
from nixbench.rig.user_mode import UserModeLinux
from nixbench.sandbox.job import Sandbox
from nixbench.sandbox.scratch import scratch_folder

VARIABLE = "NIXBENCH_RIG_KERNEL"
ASKED_FOR = f"{VARIABLE} asks for User-Mode Linux"
INSIDE = Path(__file__).with_name("inside")


@dataclass(frozen=True)
class Rig:
    programs: Programs
    kernel: RigKernel
    code: Path
    """A copy of `inside` that any user can read."""
    obstacle: str | None
    """Why it is not this machine's own kernel, and the fix."""

    @property
    def ready(self) -> bool:
        return self.obstacle is None or self.programs.has("kernel")

    def record(self) -> RigUsed:
        programs = self.programs
        status: Status = "pinned" if programs.pinned else "unpinned"
        return RigUsed(
            programs=programs.fingerprint, status=status, date=programs.lock.date, kernel=self.kernel.name
        )


def evident_obstacle() -> str | None:
    """Why the rig can't have namespaces, as far as that shows without starting one."""
    if os.environ.get(VARIABLE) == UserModeLinux.name:
        return ASKED_FOR
    try:
        Namespaces()
    except HostError as error:
        return str(error)
    return None


def choose_rig(programs: Programs, sandbox: Sandbox, scratch: Path) -> Rig:
    if (wanted := os.environ.get(VARIABLE)) not in (None, "", Namespaces.name, UserModeLinux.name):
        raise InputError(
            f'{VARIABLE} is "{wanted}"; use {Namespaces.name} or {UserModeLinux.name}, or unset it'
        )
    lay_over(INSIDE, code := scratch / "rig" / INSIDE.name)
    obstacle = ASKED_FOR
    if wanted != UserModeLinux.name:
        try:
            try_rig(rig := Rig(programs, Namespaces(), code, None), scratch)
        except HostError as error:
            if wanted:
                raise HostError(f"{VARIABLE} asks for namespaces, but {error}") from None
            obstacle = str(error)
        else:
            return rig
    return Rig(programs, UserModeLinux(sandbox), code, obstacle)


def try_rig(rig: Rig, scratch: Path) -> None:
    """Start one with a machine that has a network and a packet filter. Raises `HostError` if that fails."""
    with scratch_folder(scratch) as folder:
        make_folder(folder / "offer")
        job = RigJob(programs=rig.programs, code=rig.code, folder=folder / "offer", log=folder / "log")
        session = RigSession(str(job.folder / SOCKET))
        try:
            with rig.kernel.offer(job):
                try:
                    session.client("trial", "192.0.2.1/24").succeed("iptables -N trial")
                finally:
                    session.close()
        except (EvaluatorFault, Unjudged, Unmet) as failure:
            said = job.log.read_text(errors="replace").strip().splitlines()
            cause = said[0] if said and isinstance(failure, EvaluatorFault) else failure
            raise HostError(f"the rig doesn't start in {rig.kernel.name}: {cause}") from None
