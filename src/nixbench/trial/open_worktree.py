"""A worktree outside any sandbox, with a script that gives a shell the evaluator's Nix and sources.

Each has a Nix store and stand-ins of its own, so that none finds what another left. They lie in the cache, since Nix
can't have a store under every path, and go when the worktree has gone.
"""

import os
import shlex
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.task import SOURCES, Task
from nixbench.corpus.trees import lay_over
from nixbench.errors import InputError
from nixbench.files import locked, remove_tree, worktrees_home
from nixbench.sandbox.base import lay_out_base, private_nix, register_sources
from nixbench.sandbox.scratch import scratch_root
from nixbench.sources.lock import LOCK
from nixbench.sources.nar import store_path
from nixbench.toolchain import find_toolchain
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.source_store import write_list, write_registry
from nixbench.trial.sources import Sources
from nixbench.trial.workshop import add_stand_ins

SCRIPT = ".git/nixbench-env.sh"


@dataclass(frozen=True)
class OpenWorktree:
    variables: dict[str, str]
    programs: Path
    """The folder to put first on PATH."""
    script: Path
    """Sets both in a shell. It lies under `.git`, so it is no part of what is graded."""


def lay_out_open_worktree(
    task: Task, sources: Sources, folder: Path, *, own_trees: bool = False
) -> OpenWorktree:
    """A real nixpkgs takes seconds to link into a store, which is done only for a locked flake or with `own_trees`."""
    if folder.is_relative_to(task.path.parent):
        raise InputError(f"{folder}: lies inside the tasks folder; choose one outside {task.path.parent}")
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder}: exists and is not empty; choose a new folder")
    trees, inputs = sources.require(task.sources, task.id), sources.inputs(task)
    if inputs.missing and task.whole_systems:
        raise InputError(f"{task.id}: {inputs.lack}")
    with scratch_root() as scratch:
        prepared = PreparedTask(task, sources.digest(task), trees, scratch, inputs)
        prepared.lay_out(folder)
    tools = _new_tools(folder / SCRIPT)
    variables = {
        **private_nix(tools / "etc", tools),
        "NIX_CACHE_HOME": str(tools / "cache"),
        "NIX_BUILD_SHELL": str(tools / "opt/stdenv/bash"),
    }
    variables |= _provide_trees(prepared, tools, variables, linked=own_trees or any(folder.rglob(LOCK)))
    if (task.path / "mirror").is_dir():
        lay_over(task.path / "mirror", folder / ".git/mirror")
        variables["NIXBENCH_MIRROR"] = str(folder / ".git/mirror")
    if task.staging:
        from nixbench.trial.staging import lay_out_own_command

        lay_out_own_command(tools / "opt/bin", task, sources, folder)
    lines = [f"export {name}={shlex.quote(value)}\n" for name, value in variables.items()]
    with (folder / SCRIPT).open("a") as script:
        script.writelines([*lines, f'export PATH={shlex.quote(str(tools / "opt/bin"))}:"$PATH"\n'])
    return OpenWorktree(variables, tools / "opt/bin", folder / SCRIPT)


def _provide_trees(
    prepared: PreparedTask, tools: Path, variables: dict[str, str], *, linked: bool
) -> dict[str, str]:
    """Gives the variables that name the task's trees."""
    if prepared.trees and linked:
        write_list(tools, prepared.trees)
        search = f"{tools / 'opt/bin'}:{tools / 'opt/stdenv'}"
        register_sources(tools / "opt", tools, {**os.environ, **variables, "PATH": search})
    for name, source in prepared.sources.items():
        (tools / name).write_text(source.nar_hash)
    if prepared.task.suite == "core":
        return {"NIX_PATH": ":".join(f"{name}={tools / 'opt/sources' / name}" for name in SOURCES)}
    nix, searched = find_toolchain().nix, prepared.inputs.searched(prepared.sources)
    places = {name: tree.path for name, tree in searched.items()}
    if linked:
        places = {
            name: store_path(nix, tree.nar_hash, variables["NIX_STORE_DIR"])
            for name, tree in searched.items()
        }
    return {
        "NIX_PATH": ":".join(f"{name}={path}" for name, path in places.items()),
        # The registry among the tools leads to the stand-ins.
        "NIX_CONFIG": f"flake-registry = {write_registry(tools, places, searched)}",
        **({"NIXBENCH_NIXPKGS": str(places["nixpkgs"])} if "nixpkgs" in places else {}),
    }


def _new_tools(script: Path) -> Path:
    """The folder and the worktree's script name each other, so that a later call can tell which are in use."""
    home = worktrees_home()
    with locked(home / ".lock"):
        unused = [folder for folder in home.glob("tools-*") if not _is_in_use(folder)]
        tools = Path(tempfile.mkdtemp(prefix="tools-", dir=home))
        script.write_text(f"# {tools.name}\n")
        (tools / "script").symlink_to(script.absolute())
    for folder in unused:
        remove_tree(folder)
    return lay_out_tools(tools)


def _is_in_use(tools: Path) -> bool:
    with suppress(FileNotFoundError, NotADirectoryError):
        return (tools / "script").is_file() and tools.name.encode() in (tools / "script").read_bytes()
    return False


def lay_out_tools(folder: Path) -> Path:
    """Give a folder `opt/bin`, `opt/sources` and `etc`, for use with no sandbox. Its files name the folder."""
    add_stand_ins(lay_out_base(folder, find_toolchain(), isolated=False), isolated=False)
    return folder
