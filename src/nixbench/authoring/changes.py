"""Prove that a fresh task rests on a real change: the old way fails on the sources, and the new way passes."""

from pathlib import Path

from nixbench.authoring.memory import Grading, Memory
from nixbench.corpus.answers import Answer, Change, load_answers
from nixbench.corpus.trees import make_folder, write_text
from nixbench.files import read_text
from nixbench.kit.evaluation import NixError
from nixbench.sandbox.job import Job, Mount, Stop
from nixbench.sandbox.scratch import scratch_folder
from nixbench.trial.check import Stopped
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import WORKSPACE, Workshop

PROVED = Grading("pass", "the old way fails and the new way passes", 0, True, {}, [], 0, ())


def change_problems(workshop: Workshop, prepared: PreparedTask, stop: Stop, *, use_cache: bool) -> list[str]:
    problems, memory = [], Memory(workshop, "validate")
    for change in load_answers(prepared.task).changes:
        content = {"check": read_text(change.check).encode(), "error": (change.error or "").encode()}
        key = Answer("reference", change.name, edits=content)
        problem = _citation_problem(prepared, change)
        if not problem and not (use_cache and memory.recall(prepared, key)):
            with workshop.room_for(prepared):
                problem = _pair_problem(workshop, prepared, change, stop)
            memory.keep(prepared, key, None if problem else PROVED)
        problems += [f"change {change.name}: {problem}"] if problem else []
    return problems


def _citation_problem(prepared: PreparedTask, change: Change) -> str | None:
    def find(cited: str) -> Path | None:
        name, _, rest = cited.partition("/")
        source = prepared.sources.get(name)
        return source.path / rest if source and (source.path / rest).is_file() else None

    for cited in (change.note, change.source):
        if not find(cited):
            return f"{cited} is no file of the task's sources; cite one as SOURCE/PATH"
    note = find(change.note)
    if note and " ".join(change.mentions.split()) not in " ".join(read_text(note).split()):
        return f'{change.note} doesn\'t mention "{change.mentions}"; quote a few of its words'
    if change.release.replace(".", "") not in change.note:
        return f"{change.note} is not the note of release {change.release}; correct one of them"
    return None


def _pair_problem(workshop: Workshop, prepared: PreparedTask, change: Change, stop: Stop) -> str | None:
    new, said = _evaluate(workshop, prepared, change, "new", stop)
    if new != "true":
        return f"the new way should give true, but gave {new or said[-600:]}"
    old, said = _evaluate(workshop, prepared, change, "old", stop)
    if change.error is None:
        return None if old == "false" else f"the old way should give false, but gave {old or said[-600:]}"
    cause = NixError(said).cause()
    if old is None and " ".join(change.error.split()) in cause:
        return None
    return f'the old way should be refused with "{change.error}", but gave {old or cause[:600]}'


def _evaluate(
    workshop: Workshop, prepared: PreparedTask, change: Change, way: str, stop: Stop
) -> tuple[str | None, str]:
    """The value, or None if Nix refuses it, and all that Nix said."""
    with scratch_folder(workshop.scratch) as folder:
        workdir = Mount(folder / WORKSPACE.name, WORKSPACE)
        make_folder(workdir.source)
        write_text(workdir.source / change.check.name, read_text(change.check))
        around = workshop.surroundings(prepared, workdir)
        job = Job(
            argv=["nix-instantiate", "--eval", "--attr", way, f"./{change.check.name}"],
            workdir=workdir,
            mounts=around.mounts,
            source_store=around.source_store,
            env=around.env,
            log=folder / "log",
            timeout_seconds=prepared.task.timeout_seconds,
            stop=stop,
        )
        ended = workshop.sandbox.run(job)
        if ended.stopped:
            raise Stopped
        said = job.log.read_text(errors="replace").strip()
        return None if ended.returncode else said.rpartition("\n")[2], said
