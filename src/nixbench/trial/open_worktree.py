"""A worktree outside any sandbox, with a script that gives a shell the evaluator's Nix and sources."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nixbench.corpus.digest import combine, tree_digest
from nixbench.corpus.task import SOURCES, Task
from nixbench.corpus.trees import lay_over
from nixbench.errors import InputError
from nixbench.files import STAND_INS, cache_dir, locked, remove_tree
from nixbench.sandbox.base import lay_out_base, private_nix, register_sources
from nixbench.sandbox.scratch import scratch_root
from nixbench.sources.pins import Source
from nixbench.toolchain import find_toolchain
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.source_store import LOCK, write_list, write_registry
from nixbench.trial.sources import Sources
from nixbench.trial.workshop import add_stand_ins


@dataclass(frozen=True)
class OpenWorktree:
    variables: dict[str, str]
    programs: Path
    """The folder to put first on PATH."""
    script: Path
    """Sets both in a shell. It lies under `.git`, so it is no part of what is graded."""


def lay_out_open_worktree(task: Task, sources: Sources, folder: Path) -> OpenWorktree:
    if folder.is_relative_to(task.path.parent):
        raise InputError(f"{folder}: lies inside the tasks folder; choose one outside {task.path.parent}")
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder}: exists and is not empty; choose a new folder")
    trees = sources.require(task.sources, task.id)
    tools = open_tools()
    with scratch_root() as scratch:
        PreparedTask(task, sources.digest(task), trees, scratch).lay_out(folder)
    search = {name: tree.path for name, tree in trees.items()} or {
        n: tools / "opt/sources" / n for n in SOURCES
    }
    variables = {
        **private_nix(tools / "etc", tools),
        "NIX_PATH": ":".join(f"{name}={path}" for name, path in search.items()),
        "NIX_BUILD_SHELL": str(tools / "opt/stdenv/bash"),
    }
    if trees:
        variables["NIXBENCH_NIXPKGS"] = str(trees["nixpkgs"].path)
        # The registry among the tools leads to the stand-ins.
        variables["NIX_CONFIG"] = f"flake-registry = {write_registry(folder / '.git', search, trees)}"
    if trees and any(folder.rglob(LOCK)):
        _source_store(tools, trees, variables)
    if (task.path / "mirror").is_dir():
        lay_over(task.path / "mirror", folder / ".git/mirror")
        variables["NIXBENCH_MIRROR"] = str(folder / ".git/mirror")
    lines = [f"export {name}={shlex.quote(value)}\n" for name, value in variables.items()]
    script = folder / ".git/nixbench-env.sh"
    script.write_text("".join([*lines, f'export PATH={shlex.quote(str(tools / "opt/bin"))}:"$PATH"\n']))
    return OpenWorktree(variables, tools / "opt/bin", script)


def _source_store(tools: Path, trees: Mapping[str, Source], variables: Mapping[str, str]) -> None:
    """Put the sources in the tools' store, where a locked flake finds them. Its files are hard links."""
    env = {**os.environ, **variables, "PATH": f"{tools / 'opt/bin'}:{tools / 'opt/stdenv'}"}
    with locked(tools.with_suffix(".lock")), scratch_root() as scratch:
        write_list(scratch, trees)
        register_sources(tools / "opt", scratch, env)


def open_tools() -> Path:
    """A lasting folder with `opt/bin`, `opt/sources` and `etc`, laid out for use with no sandbox."""
    toolchain = find_toolchain()
    home = cache_dir() / "tools" / combine([tree_digest(STAND_INS), str(toolchain.nix.resolve())])[:16]
    with locked(home.with_suffix(".lock")):
        # Its files name their own folder, so it is made in place, and marked when whole.
        if not (home / "whole").exists():
            remove_tree(home)
            add_stand_ins(lay_out_base(home, toolchain, isolated=False), isolated=False)
            (home / "whole").touch()
    return home
