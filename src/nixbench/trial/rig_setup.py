"""Get what the rig needs on this machine, and see it start."""

from nixbench.results.records import RigUsed
from nixbench.rig.choice import choose_rig, try_rig
from nixbench.rig.programs.install import OnPackage, install_programs
from nixbench.sandbox.job import Isolation
from nixbench.trial.workshop import WorkshopSettings, open_workshop


def set_up_rig(isolation: Isolation, allow_unpinned: bool, progress: OnPackage) -> RigUsed:
    programs = install_programs(("programs",), allow_unpinned=allow_unpinned, progress=progress)
    with open_workshop(WorkshopSettings(isolation=isolation)) as workshop:
        rig = choose_rig(programs, workshop.sandbox, workshop.scratch)
        if rig.obstacle:
            install_programs(("programs", "kernel"), allow_unpinned=allow_unpinned, progress=progress)
            try_rig(rig := workshop.rig(), workshop.scratch)
        return rig.record()
