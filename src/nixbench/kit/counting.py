"""What an evaluation costs by Nix's own counters, which are the same on a busy machine and an idle one."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from .candidate import Candidate, Ran


class Counted(NamedTuple):
    value: Any
    calls: int
    """Of functions and builtins."""
    cells: int
    """Values, and the elements of sets, lists and environments."""


def counted(candidate: Candidate, name: str, **arguments: str | Path) -> Counted:
    """Evaluate a function in `tests/inputs` in a Nix process of its own. It gets `repo` and the arguments as strings."""
    ran, report = _evaluate(candidate, name, **arguments)
    value, stats = json.loads(ran.ok()), json.loads(candidate.read(report))
    cells = stats["values"]["number"] + sum(stats[kind]["elements"] for kind in ("envs", "list", "sets"))
    return Counted(value, stats["nrFunctionCalls"] + stats["nrPrimOpCalls"], cells)


@cache
def _evaluate(candidate: Candidate, name: str, **arguments: str | Path) -> tuple[Ran, Path]:
    given = {"repo": candidate.repo, **arguments}
    folders = [each for each in given.values() if isinstance(each, Path)]
    argv: list[str | Path] = ["nix-instantiate", "--eval", "--strict", "--json", candidate.inputs / name]
    argv += ["--option", "restrict-eval", "true", "--option", "allow-import-from-derivation", "false"]
    for place in (*os.environ["NIX_PATH"].split(":"), candidate.inputs, *folders):
        argv += ["-I", str(place)]
    for key, value in given.items():
        argv += ["--argstr", key, value]
    report = candidate.folder({}) / "stats.json"
    return candidate.nix(argv, env={"NIX_SHOW_STATS": "1", "NIX_SHOW_STATS_PATH": report}), report
