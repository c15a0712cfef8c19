import json
import re
import subprocess
from pathlib import Path

import pytest

from nixbench.corpus.task import SOURCES
from nixbench.sandbox.base import private_nix
from nixbench.trial.open_worktree import lay_out_tools

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def tools(tmp_path_factory):
    return lay_out_tools(tmp_path_factory.mktemp("tools"))


@pytest.fixture(scope="session")
def nix(tools, tmp_path_factory):
    """Runs one Nix command, on a private store. Every test here starts Nix through it."""
    home = tmp_path_factory.mktemp("nix")
    usual = private_nix(tools / "etc", home) | {"NO_COLOR": "1", "HOME": str(home)}
    usual |= {"PATH": f"{tools}/opt/bin:{tools}/opt/stdenv", "NIX_BUILD_SHELL": f"{tools}/opt/stdenv/bash"}

    def run(*argv, stdin="", env=None):
        return subprocess.run(
            argv, input=stdin, env=usual | (env or {}), capture_output=True, text=True, timeout=300
        )

    return run


@pytest.fixture(scope="session")
def stand_ins(tools):
    return {name: tools / "opt/sources" / name for name in SOURCES}


@pytest.fixture(scope="session")
def real_trees(real_trees):
    return lambda *names: {name: real_trees[name].path for name in names}


@pytest.fixture(scope="session")
def evaluate(nix, tmp_path_factory):
    """Evaluates expressions in the scope of prelude.nix. Each gives {"value": ...} or {"error": text}.

    They share one REPL, since `tryEval` catches neither type errors nor infinite recursion.
    """

    def run(trees, expressions):
        cases = tmp_path_factory.mktemp("cases") / "cases.nix"
        body = "\n".join(f"({e})" for e in expressions)
        cases.write_text(f"with import {HERE}/prelude.nix; {{ report = reportOn [\n{body}\n]; }}")
        search = [word for name, tree in trees.items() for word in ("-I", f"{name}={tree}")]
        lines = "".join(f"report {i}\n" for i in range(len(expressions)))
        done = nix("nix", "repl", *search, "--file", str(cases), stdin=lines)
        reports = re.split(r"^trace: CASE$", done.stderr, flags=re.MULTILINE)[1:]
        assert len(reports) == len(expressions), done.stderr[-3000:]
        values = [re.search(r"^trace: VALUE (.*)$", report, re.MULTILINE) for report in reports]
        return [
            {"value": json.loads(value[1])} if value else {"error": report[report.rfind("error:") :].strip()}
            for value, report in zip(values, reports, strict=True)
        ]

    return run
