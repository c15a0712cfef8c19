"""What a task's evaluator is given."""

from pathlib import Path
from typing import NamedTuple

from nixbench.corpus.task import Task
from nixbench.corpus.trees import make_folder, write_text
from nixbench.sandbox.job import Isolation, Job, Mount
from nixbench.trial.git import PROMPT_FILE
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import WORKSPACE, Workshop


class Places(NamedTuple):
    """Folders, as the evaluator sees them."""

    task: Path
    scores: Path
    kit: Path


def evaluator_variables(
    task: Task, places: Places, isolation: Isolation, *, can_build: bool
) -> dict[str, str]:
    """Those that it has and the agent doesn't."""
    return {
        "NIXBENCH_TASK_DIR": str(places.task),
        "NIXBENCH_SCORE_FILE": str(places.scores / "score.json"),
        "NIXBENCH_KIT": str(places.kit),
        "NIXBENCH_SUITE": task.suite,
        "NIXBENCH_ISOLATION": isolation,
        **({"NIXBENCH_EVALUATOR_EXIT": str(places.kit / "evaluator_exit.py")} if task.criteria else {}),
        **({} if can_build else {"NIXBENCH_NO_BUILD": "1"}),
    }


def scores_beside(tree: Path) -> Mount:
    return Mount(tree.with_name("score"), Path("/score"), writable=True)


def evaluator_job(workshop: Workshop, prepared: PreparedTask, tree: Path, log: Path) -> Job:
    """The job may change `tree`, and writes its score into a new folder beside it."""
    task, path = prepared.task, workshop.sandbox.path
    workdir = Mount(tree, WORKSPACE, writable=True)
    scores = scores_beside(tree)
    view = Mount(prepared.view, Path("/task"))
    write_text(tree / PROMPT_FILE, task.prompt)
    make_folder(scores.source)
    around = workshop.surroundings(prepared, workdir)
    places = Places(path(view), path(scores), path(workshop.kit))
    can_build = task.suite == "core" and not prepared.sources
    return Job(
        argv=["/bin/sh", str(path(view) / task.evaluator), str(path(workdir))],
        workdir=workdir,
        mounts=[scores, view, workshop.kit, *around.mounts],
        source_store=around.source_store,
        env={
            **around.env,
            **evaluator_variables(task, places, workshop.sandbox.isolation, can_build=can_build),
        },
        log=log,
        timeout_seconds=task.timeout_seconds,
    )


def log_ending(log: Path) -> str:
    return log.read_text(errors="replace")[-3000:].strip()
