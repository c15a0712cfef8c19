"""Tasks in Harbor's format. The agent's image holds no evaluator, and grading runs in a fresh copy of it."""

import re
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import tomlkit

from nixbench.corpus.answers import load_answers
from nixbench.corpus.corpus import Corpus
from nixbench.corpus.task import AGENT_SECONDS, SOURCES, Task
from nixbench.corpus.task_digest import task_digest
from nixbench.corpus.trees import lay_over, make_folder, write_text
from nixbench.errors import InputError
from nixbench.files import KIT, STAND_INS, remove_tree
from nixbench.rig.choice import INSIDE
from nixbench.rig.inside.uml_service import PATIENCE
from nixbench.rig.programs.cache import LAYOUT
from nixbench.rig.programs.lock import LOCK
from nixbench.sandbox import base
from nixbench.sandbox.job import Limits
from nixbench.sandbox.scratch import scratch_root
from nixbench.sources.nar import store_path
from nixbench.sources.pins import Pin, find_pin
from nixbench.toolchain import find_toolchain
from nixbench.trial.evaluator import Places, evaluator_variables
from nixbench.trial.git import PROMPT_FILE
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.source_store import allowed_addresses
from nixbench.trial.sources import Sources, TaskInputs

FILES = Path(__file__).with_name("harbor_files")
MODEL_HOSTS = ("api.openai.com", "api.anthropic.com", "generativelanguage.googleapis.com")
RIG_MEMORY_MIB = 3072
"""What is left of the container's when a whole system is being evaluated."""
TREES = base.OPT / "sources"


def export_harbor(corpus: Corpus, tasks: Sequence[Task], out: Path) -> list[Path]:
    """Each task's folder is replaced whole, and only if an earlier export made it."""
    if out.is_relative_to(corpus.path):
        raise InputError(f"{out}: lies inside the tasks folder; choose one outside {corpus.path}")
    for folder in (out / task.id for task in tasks):
        if folder.exists() and not (folder / "environment/nixbench/install.sh").is_file():
            raise InputError(f"{folder}: exists and is no exported task; move it, or choose another folder")
    for task in tasks:
        if task.whole_systems and (lack := Sources().inputs(task).lack):
            raise InputError(f"{task.id}: {lack}")
    for task in tasks:
        remove_tree(draft := out / f".{task.id}.partial")
        _write_task(corpus, task, draft)
        remove_tree(out / task.id)
        draft.rename(out / task.id)
    return [out / task.id for task in tasks]


def _write_task(corpus: Corpus, task: Task, folder: Path) -> None:
    pins = [find_pin(name) for name in task.sources]
    digest = task_digest(task, {pin.name: pin.nar_hash for pin in pins})
    with scratch_root() as scratch:
        lay_over((prepared := PreparedTask(task, digest, {}, scratch)).view, folder / "tests/task")
        if task.history:
            prepared.lay_out(scratch / "worktree")
            lay_over(scratch / "worktree/.git", folder / "environment/nixbench/git")
    # Harbor's agent has no staging network, and must not be told of one.
    write_text(folder / "instruction.md", replace(task, staging=False).briefing)
    write_text(folder / "task.toml", _settings(corpus, task, digest))
    inputs = Sources().inputs(task)
    _write_environment(task, pins, inputs, folder)
    _write_tests(corpus, task, inputs, folder / "tests")
    reference = load_answers(task).reference
    lay_over(task.path / "reference", folder / "solution/files")
    _fill("solve.sh", folder / "solution", deleted=shlex.join(reference.delete))


def _settings(corpus: Corpus, task: Task, digest: str) -> str:
    owner = "-".join(re.findall(r"[a-z0-9]+", corpus.id.lower())) or "nixbench"
    facts = {name: getattr(task, name) for name in ("category", "difficulty", "suite", "fresh")}
    return tomlkit.dumps(
        {
            "schema_version": "1.4",
            "artifacts": ["/workspace"],
            "task": {"name": f"{owner}/{task.id}", "description": task.name},
            "metadata": {
                **facts,
                "digest": digest,
                "corpus_version": corpus.version,
                "canary": corpus.canary,
            },
            "agent": {
                "timeout_sec": float(AGENT_SECONDS[task.suite]),
                "user": "agent",
                "network_mode": "allowlist",
                "allowed_hosts": list(MODEL_HOSTS),
            },
            "verifier": {
                # The evaluator's own limit comes first, so that a candidate that hangs it scores 0.
                "timeout_sec": float(_seconds(task) + 60),
                "user": "root",
                "environment_mode": "separate",
                "network_mode": "no-network",
            },
            "environment": {
                "workdir": "/workspace",
                "memory_mb": Limits().memory_mib,
                "build_timeout_sec": 1800.0,
            },
        }
    )


def _seconds(task: Task) -> int:
    """A nixpkgs task takes its baseline as well, since nothing is remembered between containers."""
    return task.timeout_seconds * (1 if task.suite == "core" else 2) * (PATIENCE if task.rig else 1)


def _write_environment(task: Task, pins: Sequence[Pin], inputs: TaskInputs, folder: Path) -> None:
    environment, opt = folder / "environment", folder / "environment/nixbench"
    lay_over(folder / "tests/task/starter", environment / "workspace")
    is_core = task.suite == "core"
    names = SOURCES if is_core else (*task.sources, *inputs.searched({}))
    _fill("Dockerfile", environment, nix_path=":".join(f"{name}={TREES / name}" for name in names))
    _fill("install.sh", opt)
    for name in SOURCES if is_core else ():
        lay_over(STAND_INS / name, opt / "sources" / name)
    # Copied, since the image's builder may not be able to reach what a team locks.
    for name, tree in inputs.trees.items():
        make_folder(opt / "inputs" / name)
        (shutil.copy if tree.path.is_file() else _copy_exactly)(tree.path, opt / "inputs" / name / "source")
    if (task.path / "mirror").is_dir():
        lay_over(task.path / "mirror", opt / "mirror")
        with (environment / "Dockerfile").open("a") as file:
            file.write("ENV NIXBENCH_MIRROR=/mirror\n")
    if task.rig:
        _fill("install-rig.sh", opt / "rig")
        for path in (LOCK, *LAYOUT):
            write_text(opt / "rig" / path.name, path.read_text())
        with (environment / "Dockerfile").open("a") as file:
            file.write((FILES / "Dockerfile.rig").read_text())
    write_text(opt / "tools", "".join(f"{name}\n" for name in (*base.REQUIRED, *base.COREUTILS)))
    write_text(opt / "pins", "".join(f"{name}\n" for name in task.sources))
    stand_ins = {name: {"type": "path", "path": str(TREES / name)} for name in names}
    places = stand_ins if is_core else {pin.name: pin.locked(pin.nar_hash) for pin in pins}
    for name, tree in inputs.searched({}).items():
        stored = store_path(find_toolchain().nix, tree.nar_hash)
        places[name] = {"type": "path", "path": str(stored), "narHash": tree.nar_hash}
    write_text(opt / "flakes.json", base.flake_registry(places))
    settings = (base.HERE / "etc/nix/nix.conf").read_text()
    write_text(opt / "nix.conf", f"{settings}flake-registry = /etc/nix/flakes.json\n")
    write_text(opt / "gitconfig", (base.HERE / "etc/gitconfig").read_text())


def _copy_exactly(source: Path, target: Path) -> None:
    shutil.copytree(source, target, symlinks=True)


def _write_tests(corpus: Corpus, task: Task, inputs: TaskInputs, tests: Path) -> None:
    lay_over(KIT, tests / "kit")
    (tests / "kit/evaluator_exit.py").chmod(0o755)
    if task.rig:
        lay_over(INSIDE, tests / INSIDE.name)
        _fill("with-rig.sh", tests, memory=str(RIG_MEMORY_MIB), processes=str(Limits().processes))
    places = Places(Path("/tests/task"), Path("/logs/verifier"), Path("/tests/kit"))
    settings = {
        "NIXBENCH_TASK_ID": task.id,
        "NIXBENCH_WORKDIR": "/workspace",
        "NIXBENCH_PROMPT": f"/workspace/{PROMPT_FILE}",
        **(
            {"NIXBENCH_NIXPKGS": str(TREES / "nixpkgs")}
            if "nixpkgs" in (*task.sources, *inputs.trees)
            else {}
        ),
        **({"NIX_CONFIG": allowed_addresses(inputs)} if inputs.locked else {}),
        **evaluator_variables(task, places, "none", can_build=task.suite == "core"),
    }
    _fill(
        "test.sh",
        tests,
        canary=" ".join(corpus.canary.split()),
        settings=" \\\n  ".join(f"{name}={shlex.quote(value)}" for name, value in settings.items()),
        seconds=str(_seconds(task)),
        rig="/tests/with-rig.sh " if task.rig else "",
        evaluator=shlex.quote(f"/tests/task/{task.evaluator}"),
    )


def _fill(name: str, folder: Path, **values: str) -> None:
    make_folder(folder)
    write_text(folder / name, re.sub(r"@(\w+)@", lambda found: values[found[1]], (FILES / name).read_text()))
    if name.endswith(".sh"):
        (folder / name).chmod(0o755)
