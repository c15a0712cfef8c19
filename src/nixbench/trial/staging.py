"""The staging network: a rig for the agent, which the harness runs beside the agent's sandbox.

It is served as a task of its own, made of the starter and the `staging` folder. So it has nothing of the evaluator's,
not even in the stores that it starts with. Run as a program, this serves the worktree that `start` laid out.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from nixbench.corpus.task import Task, load_task
from nixbench.corpus.trees import lay_over, make_folder, write_text
from nixbench.errors import HostError, InputError
from nixbench.files import cache_dir, locked
from nixbench.kit.staging import DOOR
from nixbench.sandbox.job import A_YEAR, Limits, Mount, Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.baseline import ensure_baseline
from nixbench.trial.edit import Assignment
from nixbench.trial.evaluator import evaluator_job, log_ending
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.rigged import run_evaluator
from nixbench.trial.sources import Sources
from nixbench.trial.workshop import WORKSPACE, Workshop, WorkshopSettings, open_workshop

FILES = Path(__file__).with_name("staging_files")
PLACE = Path("/opt/staging")


@contextmanager
def with_staging(
    workshop: Workshop, assignment: Assignment, worktree: Path, limits: Limits
) -> Iterator[Assignment]:
    """The same assignment with a `rig` command. The network is opened anew whenever it has ended."""
    stop = Stop(assignment.stop)
    with scratch_folder(workshop.scratch) as folder, ThreadPoolExecutor(1) as pool:
        served = _as_task(workshop, assignment.prepared, folder / "log", stop)
        _lay_out_command(command := folder / "command", workshop.sandbox.path(Mount(worktree, WORKSPACE)))

        def keep_open() -> None:
            with _telling(command / "door"):
                while not stop.is_set():
                    _serve(workshop, served, command / "door", limits, stop)

        serving = pool.submit(keep_open)
        try:
            yield replace(assignment, staging=Mount(command, PLACE))
        finally:
            stop.set()
        serving.result()


def lay_out_own_command(folder: Path, task: Task, sources: Sources, worktree: Path) -> None:
    """For a worktree outside any trial. Its `rig` starts this module, which ends when the network does."""
    pins = "unpinned" if sources.allow_unpinned else "pinned"
    # An editor's shell need not have the variables that chose this cache, and the rig's programs are in it.
    python = ["env", f"NIXBENCH_CACHE={cache_dir()}", sys.executable]
    starter = [*python, "-m", __name__, str(task.path.absolute()), str(folder / "door"), pins]
    _lay_out_command(folder, worktree.absolute(), starter)


def _lay_out_command(folder: Path, worktree: Path, starter: Sequence[str] = ()) -> None:
    """A folder with the `rig` command in it. `starter` is what that runs if it finds the network closed."""
    make_folder(folder / "door")
    lay_over(FILES / "command", folder)
    (folder / "rig").chmod(0o755)
    write_text(folder / "settings.json", json.dumps({"worktree": str(worktree), "starter": list(starter)}))


def _as_task(workshop: Workshop, prepared: PreparedTask, log: Path, stop: Stop) -> PreparedTask:
    folder = prepared.view.with_name("staging")
    with prepared.baseline_lock:
        if not folder.exists():
            lay_over(prepared.starter, folder / "starter")
            lay_over(prepared.view / "staging", folder / "tests")
            lay_over(FILES / "tests", folder / "tests")
            make_folder(folder / "reference")
            write_text(folder / "metadata.toml", "criteria = []\n")
    task = replace(prepared.task, path=folder, evaluator="tests/check.sh", criteria=(), staging=False)
    served = workshop.prepare(task)
    if not ensure_baseline(workshop, served, log, stop) and not stop.is_set():
        raise InputError(f"{prepared.task.part('staging')}: doesn't load; mend it\n{log_ending(log)}")
    return served


def _serve(workshop: Workshop, served: PreparedTask, door: Path, limits: Limits, stop: Stop) -> None:
    """Until the agent ends the network, leaves it idle, or takes it past a limit."""
    with scratch_folder(workshop.scratch) as folder:
        make_folder(tree := folder / WORKSPACE.name)
        job = evaluator_job(workshop, served, tree, folder / "log")
        shared = Mount(door, PLACE, writable=True)
        (door / "socket").unlink(missing_ok=True)
        env = {**job.env, DOOR: str(workshop.sandbox.path(shared) / "socket")}
        job = replace(
            job, mounts=[*job.mounts, shared], env=env, limits=limits, timeout_seconds=A_YEAR, stop=stop
        )
        ended = run_evaluator(workshop, served, job)
        if not (ended.stopped or ended.breach or (door / "socket").exists()):
            raise HostError(f"the staging network of {served.task.id} doesn't start\n{log_ending(job.log)}")


@contextmanager
def _telling(door: Path) -> Iterator[None]:
    """Leave word of a failure for the command, which would otherwise wait for ever."""
    try:
        yield
    except Exception as error:
        write_text(door / "closed", str(error))
        raise


def main(task_folder: str, door_folder: str, pinned: str) -> None:
    door, sources = Path(door_folder), Sources(allow_unpinned=pinned != "pinned")
    settings = WorkshopSettings(tasks_dirs=(Path(task_folder).parent,), sources=sources)
    with (
        suppress(BlockingIOError),
        locked(door / "lock", wait=False),
        _telling(door),
        open_workshop(settings) as workshop,
    ):
        prepared, stop = workshop.prepare(load_task(Path(task_folder))), Stop()
        _serve(workshop, _as_task(workshop, prepared, workshop.scratch / "log", stop), door, Limits(), stop)


if __name__ == "__main__":
    main(*sys.argv[1:])
