"""JUnit XML, JSON Schemas, completion and colour."""

import json
import os
import pty
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import jsonschema
import pytest
from junitparser import JUnitXml

from nixbench.arena.showcase.records import SAMPLES
from nixbench.cli.commands.schema import SCHEMAS
from tests.support.bench import CHECKOUT, SOLVE

STORED = {
    "result": "2*/*/result.json",
    "score": "2*/*/score.json",
    "run": "2*/summary.json",
    "study": "studies/*/summary.json",
    "plan": "studies/*/plan.json",
    "cases": "showcase/cases.json",
    "agent": "showcase/models/*.json",
}


def test_junit_tells_a_failure_from_an_error_and_keeps_text_as_text(bench):
    for name in ("passes", "fails", "breaks"):
        bench.task(name)
    noise = r"printf '</error>&\001\033[31m\357\277\277'; exit 1"
    command = f"case $NIXBENCH_TASK_ID in passes) {SOLVE};; fails) {noise};; breaks) exit 75;; esac"
    assert bench.run(command, "--junit", "out/junit.xml").code == 3
    (suite,) = JUnitXml.fromfile(str(bench.root / "out/junit.xml"))
    found = {case.name: [type(result).__name__ for result in case.result] for case in suite}
    assert found == {"passes": [], "fails": ["Failure"], "breaks": ["Error"]}
    assert (suite.tests, suite.failures, suite.errors) == (3, 1, 1)
    assert "</error>&" in next(case for case in suite if case.name == "fails").result[0].message


def test_every_command_that_grades_writes_junit(bench):
    bench.task()
    study = bench.run(SOLVE).json["study_id"]
    bench.cli("start", "answer", "desk")
    for command in (("resume", study), ("regrade", study), ("grade", "answer", "desk")):
        bench.cli(*command, "--junit", f"{command[0]}.xml")
        assert JUnitXml.fromfile(str(bench.root / f"{command[0]}.xml")).tests == 1
    assert "is a folder" in bench.run(SOLVE, "--junit", "desk").err


def test_stored_files_fit_their_schemas_and_damaged_ones_do_not(bench):
    bench.task()
    bench.kit_task()
    bench.run(SOLVE, "--trials", 2)
    shutil.copytree(SAMPLES, bench.results / "showcase")
    assert set(STORED) == set(SCHEMAS)
    for name, pattern in STORED.items():
        schema = bench.cli("schema", name).json
        assert schema == json.loads((CHECKOUT / f"docs/schemas/{name}.json").read_text()), "see docs/tools.md"
        jsonschema.Draft202012Validator.check_schema(schema)
        validator = jsonschema.Draft202012Validator(schema)
        documents = [json.loads(path.read_text()) for path in bench.results.glob(pattern)]
        assert documents
        for document in documents:
            validator.validate(document)
            assert not validator.is_valid([1] if name == "cases" else {key: [[]] for key in document})


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("vali", "validate"),
        ("export h", "harbor"),
        ("run-all --suite n", "nixpkgs"),
        ("run host-m", "host-module-paths"),
    ],
)
def test_bash_completes_commands_choices_and_tasks(bench, line, expected):
    script = bench.cli("completion", "bash").out
    ask = f'COMP_WORDS=(nixbench {line}); COMP_CWORD={len(line.split())}; _shtab_nixbench; echo "${{COMPREPLY[@]}}"'
    env = bench.env | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash"], input=f"{script}\n{ask}", env=env, capture_output=True, text=True, check=False
    )
    assert done.stdout.split() == [expected], done.stderr


@pytest.mark.parametrize(("variable", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_no_color_takes_the_colour_from_a_terminal(bench, variable, coloured):
    bench.task()
    ours, theirs = pty.openpty()
    env = (
        {name: value for name, value in bench.env.items() if name != "NO_COLOR"}
        | {"TERM": "xterm"}
        | variable
    )
    said = b""
    with subprocess.Popen(bench.argv("run-all", "--agent-cmd", SOLVE), stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 65536):
                said += chunk
    os.close(ours)
    assert b"pass" in said
    assert bool(re.search(rb"\x1b\[(\d+;)*[349]\d(;\d+)*m", said)) == coloured
