"""Jobs with no sandbox: a fresh home, environment and Nix store, and nothing hidden."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from nixbench.sandbox.base import Base, environment, private_nix, register_sources
from nixbench.sandbox.job import MIB, Breach, Exit, Isolation, Job, Limits, Mount
from nixbench.sandbox.scratch import scratch_folder
from nixbench.sandbox.watch import Processes, follow


class Unconfined:
    isolation: Isolation = "none"

    def __init__(self, base: Base, scratch: Path) -> None:
        self._base, self._scratch = base, scratch

    def path(self, mount: Mount) -> Path:
        return mount.source

    def run(self, job: Job) -> Exit:
        with scratch_folder(self._scratch) as private:
            for name in ("home", "tmp", "nix/store", "nix/var/nix/gcroots"):
                (private / name).mkdir(parents=True)
            home = job.home.source if job.home else private / "home"
            env = environment(self._base.opt.source, home, job, os.environ.get("PATH", ""))
            env |= {
                "TMPDIR": str(private / "tmp"),
                "GIT_CONFIG_SYSTEM": str(self._base.etc / "gitconfig"),
                **private_nix(self._base.etc, private),
            }
            if job.source_store:
                register_sources(self._base.opt.source, job.source_store.source, env)
            with subprocess.Popen(
                [sys.executable, "-I", Path(__file__).with_name("keeper.py"), *job.argv],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=job.workdir.source,
                env={**env, **job.view.env, **job.env},
                start_new_session=True,
            ) as keeper:
                assert keeper.stdin is not None
                try:
                    return follow(
                        job,
                        keeper,
                        Processes(
                            lambda: _folders(keeper.pid),
                            lambda: _measure(keeper.pid, job.limits),
                            keeper.stdin.close,
                        ),
                    )
                finally:
                    keeper.stdin.close()


def _folders(pid: int) -> list[str]:
    with suppress(psutil.Error):
        return [
            f"/proc/{each}" for each in (pid, *(p.pid for p in psutil.Process(pid).children(recursive=True)))
        ]
    return []


def _measure(pid: int, limits: Limits) -> Breach | None:
    memory = threads = 0
    with suppress(psutil.Error):
        for member in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error), member.oneshot():
                memory += member.memory_info().rss
                threads += member.num_threads()
    if threads > limits.processes:
        return "processes"
    return "memory" if memory > limits.memory_mib * MIB else None
