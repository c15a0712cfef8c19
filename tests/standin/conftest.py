import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
KIT = HERE.parents[1] / "src/nixbench/kit"
SOURCES = {
    "nixpkgs": "NIXBENCH_NIXPKGS",
    "home-manager": "NIXBENCH_HOME_MANAGER",
    "nix-darwin": "NIXBENCH_NIX_DARWIN",
}


@pytest.fixture(scope="session")
def nix():
    """Runs one Nix command. Every test here starts Nix through it."""
    if shutil.which("nix") is None:
        pytest.skip("nix is not on PATH")

    def run(*argv, stdin="", env=None):
        environment = os.environ | {"NO_COLOR": "1"} | (env or {})
        return subprocess.run(argv, input=stdin, env=environment, capture_output=True, text=True, timeout=300)

    return run


@pytest.fixture(scope="session")
def stand_ins():
    return {name: KIT / name for name in SOURCES}


@pytest.fixture(scope="session")
def real_trees():
    """Gives the named real trees, or skips the test."""

    def find(*names):
        for name in names:
            if not os.environ.get(SOURCES[name]):
                pytest.skip(f"{SOURCES[name]} does not name the real {name}")
        return {name: Path(os.environ[SOURCES[name]]) for name in names}

    return find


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
