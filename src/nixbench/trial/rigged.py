"""Run an evaluator with a rig beside it. Bubblewrap allows one id and no setuid, so a rig can't be inside."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from nixbench.corpus.trees import make_folder
from nixbench.rig.job import SOCKET, RigEnd, RigJob
from nixbench.sandbox.job import Exit, Job
from nixbench.trial.evaluator import scores_beside
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import Workshop

MAX_LOG_BYTES = 2**13


def run_evaluator(workshop: Workshop, prepared: PreparedTask, job: Job) -> Exit:
    if not prepared.task.rig:
        return workshop.sandbox.run(job)
    with rig_beside(workshop, prepared, job) as (rigged, end):
        ended = workshop.sandbox.run(rigged)
    return replace(ended, breach=ended.breach or end.breach)


@contextmanager
def rig_beside(workshop: Workshop, prepared: PreparedTask, job: Job) -> Iterator[tuple[Job, RigEnd]]:
    """Gives the evaluator's job, told where the rig is. The rig's own messages end up in the job's log."""
    rig, tree = workshop.rig(), job.workdir.source
    # The candidate's code sees an empty folder in place of the one with the score.
    scores = scores_beside(tree)
    make_folder(scores.source / "rig")
    trees = prepared.source_store.trees.values() if prepared.source_store else ()
    offer = RigJob(
        programs=rig.programs,
        code=rig.code,
        folder=scores.source / "rig",
        log=tree.with_name("rig.log"),
        trees={source.target.name: source.source for source in trees},
        limits=job.limits,
    )
    env = {**job.env, "NIXBENCH_RIG": str(workshop.sandbox.path(scores) / "rig" / SOCKET)}
    if workshop.sandbox.isolation == "none":
        env["NIX_REMOTE"] = _store_in(tree.with_name("store"))
    with rig.kernel.offer(offer) as end:
        yield replace(job, env=env, timeout_seconds=job.timeout_seconds * rig.kernel.patience), end
    with offer.log.open("rb") as said, job.log.open("ab") as log:
        if messages := said.read(MAX_LOG_BYTES):
            log.write(b"--- the rig\n" + messages)


def _store_in(folder: Path) -> str:
    """A store whose paths start with /nix/store, as the rig's do, wherever its files lie."""
    return f"local?store=/nix/store&root={quote(str(folder))}"
