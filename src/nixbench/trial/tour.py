"""Boot a worktree's hosts as its task's judge does, and hand them to a person."""

import json
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from nixbench.corpus.task import Task
from nixbench.corpus.trees import lay_over
from nixbench.errors import InputError
from nixbench.kit.rig import RunningMachine
from nixbench.kit.rig.connection import RigConnection
from nixbench.kit.rig.session import HAND_OVER
from nixbench.rig.inside.sockets import listen
from nixbench.sandbox.job import Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.baseline import ensure_baseline
from nixbench.trial.evaluator import evaluator_job, log_ending, scores_beside
from nixbench.trial.rigged import rig_beside
from nixbench.trial.source_store import adjust_locks
from nixbench.trial.workshop import WORKSPACE, Workshop


@contextmanager
def open_tour(
    workshop: Workshop, task: Task, worktree: Path
) -> Iterator[tuple[dict[str, RunningMachine], str]]:
    """Gives the machines by name, and what went wrong while they were booted."""
    if not task.rig:
        raise InputError(f"{task.id} is not graded on the rig; `nixbench list` shows which tasks are")
    if not worktree.is_dir():
        raise InputError(f"{worktree}: no such folder; lay one out with `nixbench start {task.id} DIR`")
    prepared = workshop.prepare(task)
    with scratch_folder(workshop.scratch) as folder:
        tree, log = folder / WORKSPACE.name, folder / "log"
        if not ensure_baseline(workshop, prepared, log, Stop()):
            raise InputError(
                f"{task.path}: its evaluator gives no baseline of the starter\n{log_ending(log)}"
            )
        lay_over(worktree, tree, skip=[".git"])
        adjust_locks(tree, prepared.sources)
        job, scores = evaluator_job(workshop, prepared, tree, log), scores_beside(tree)
        job = replace(job, env={**job.env, HAND_OVER: str(workshop.sandbox.path(scores) / "visitor")})
        with rig_beside(workshop, prepared, job) as (rigged, _), listen(scores.source / "visitor") as visitor:
            workshop.sandbox.run(rigged)
            visitor.setblocking(False)
            try:
                with visitor.accept()[0] as evaluator:
                    message, (descriptor,), _, _ = socket.recv_fds(evaluator, 2**16, 1)
            except BlockingIOError:
                raise InputError(f"{worktree}: no machine was started\n{log_ending(log)}") from None
            handed = json.loads(message)
            connection = RigConnection(socket.socket(fileno=descriptor), handed["patience"])
            try:
                yield {name: RunningMachine(connection, name) for name in handed["machines"]}, log_ending(log)
            finally:
                connection.close()
