"""The rig under User-Mode Linux, which is one more job in an ordinary sandbox."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from nixbench.rig.inside.uml_service import PATIENCE
from nixbench.rig.job import SOCKET, Kernel, RigEnd, RigJob
from nixbench.sandbox.job import A_YEAR, Job, Mount, Sandbox

PLACE = Path("/opt/rig")
# The kernel holds the rig to the limits. The sandbox counts the kernel's memory twice, as a file and as pages.
ALLOWANCE = 3


class UserModeLinux:
    name: Kernel = "user-mode-linux"
    patience = PATIENCE

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox

    @contextmanager
    def offer(self, job: RigJob) -> Iterator[RigEnd]:
        end, service = RigEnd(), self._service(job)
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(self._sandbox.run, service)
            try:
                while not ((job.folder / SOCKET).exists() or running.done()):
                    time.sleep(0.01)
                yield end
            finally:
                service.stop.set()
                end.breach = running.result().breach

    def _service(self, job: RigJob) -> Job:
        path, limits = self._sandbox.path, job.limits
        folder, code = Mount(job.folder, PLACE / "offer", writable=True), Mount(job.code, PLACE / "inside")
        packages = [Mount(job.programs.folder(group), PLACE / group) for group in ("programs", "kernel")]
        trees = [Mount(tree, PLACE / name) for name, tree in job.trees.items()]
        argv = ["python3", "-I", "-S", path(code) / "main.py", "uml_service", path(folder) / SOCKET]
        argv += [*map(path, packages), limits.memory_mib, limits.processes, *map(path, trees)]
        return Job(
            argv=list(map(str, argv)),
            workdir=folder,
            mounts=[code, *packages, *trees],
            log=job.log,
            timeout_seconds=A_YEAR,
            limits=replace(
                limits,
                memory_mib=ALLOWANCE * limits.memory_mib,
                processes=ALLOWANCE * limits.processes,
                # With no sandbox, the kernel's memory is a deleted file on the worktree's disk.
                worktree_mib=limits.memory_mib,
            ),
        )
