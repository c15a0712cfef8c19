"""What a task's evaluator is given."""

from pathlib import Path

from nixbench.corpus.trees import make_folder, write_text
from nixbench.sandbox.job import Job, Mount
from nixbench.trial.git import PROMPT_FILE
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import WORKSPACE, Workshop


def scores_beside(tree: Path) -> Mount:
    return Mount(tree.with_name("score"), Path("/score"), writable=True)


def evaluator_job(workshop: Workshop, prepared: PreparedTask, tree: Path, log: Path) -> Job:
    """`tree` is the evaluator's to use up, and the folder beside it too."""
    task, path = prepared.task, workshop.sandbox.path
    workdir = Mount(tree, WORKSPACE, writable=True)
    scores = scores_beside(tree)
    view = Mount(prepared.view, Path("/task"))
    write_text(tree / PROMPT_FILE, task.prompt)
    make_folder(scores.source)
    around = workshop.surroundings(prepared, workdir)
    return Job(
        argv=["/bin/sh", str(path(view) / task.evaluator), str(path(workdir))],
        workdir=workdir,
        mounts=[scores, view, workshop.kit, *around.mounts],
        stock=around.stock,
        env={
            **around.env,
            "NIXBENCH_TASK_DIR": str(path(view)),
            "NIXBENCH_SCORE_FILE": str(path(scores) / "score.json"),
            "NIXBENCH_KIT": str(path(workshop.kit)),
            "NIXBENCH_SUITE": task.suite,
            "NIXBENCH_ISOLATION": workshop.sandbox.isolation,
            **(
                {"NIXBENCH_EVALUATOR_EXIT": str(path(workshop.kit) / "evaluator_exit.py")}
                if task.criteria
                else {}
            ),
            **({"NIXBENCH_NO_BUILD": "1"} if prepared.sources else {}),
        },
        log=log,
        timeout_seconds=task.timeout_seconds,
    )
