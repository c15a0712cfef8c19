"""`showcase run`, with scripted agents and a scripted model."""

import json
import os
import shutil

import pytest

from tests.support.bench import CHECKOUT, installed
from tests.support.model_server import ModelServer

SVG = "<svg xmlns='http://www.w3.org/2000/svg'/>"
CASES = {case["kind"]: case for case in json.loads((CHECKOUT / "showcase/cases.json").read_text())}


@pytest.fixture
def data(bench):
    return shutil.copytree(CHECKOUT / "showcase", bench.root / "showcase")


def run(bench, kind, command, *flags):
    who = (
        "--agent-cmd",
        command,
        "--scripted",
        "--agent-id",
        "script",
        "--label",
        "A script",
        "--vendor",
        "None",
    )
    return bench.cli("showcase", "run", CASES[kind]["id"], "--json", *who, *flags)


def entry(data, kind, agent="script"):
    return json.loads((data / f"models/{agent}.json").read_text())["runs"][CASES[kind]["id"]]


def test_a_real_cli_gets_the_prompt_verbatim_and_its_artifact_is_registered(bench, data):
    with ModelServer(f'echo "{SVG}" > drawing.svg') as server:
        who = (
            "--agent",
            "codex",
            "--model",
            "scripted",
            "--base-url",
            server.url,
            "--vendor",
            "None",
            "--scripted",
        )
        path = f"{installed('bin')}{os.pathsep}{bench.env['PATH']}"
        done = bench.cli("showcase", "run", CASES["svg"]["id"], "--json", "--language", "zh", *who, PATH=path)
    assert (data / done.json["artifact"]).read_text() == f"{SVG}\n"
    assert server.requests[0].body["input"][-1]["content"][0]["text"] == CASES["svg"]["prompt"]["zh"]
    filed = entry(data, "svg", done.json["agent"])
    assert "the Chinese prompt verbatim, one attempt" in filed["note"]["en"]
    assert (filed["provenance"]["models_sent"], filed["provenance"]["earlier_attempts"]) == (["scripted"], 0)
    assert [bench.cli("showcase", *words).code for words in (["validate"], ["table", "--check"])] == [0, 0]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("true", 1),
        ("echo a > a.svg; echo b > b.svg", 1),
        ("ln -s /etc/passwd a.svg", 1),
        ("echo a > a.svg; exit 75", 3),
    ],
)
def test_an_attempt_without_an_artifact_registers_nothing_and_is_owned_up_to_later(
    bench, data, command, code
):
    assert (run(bench, "svg", command).code, list(data.glob("models/*.json"))) == (code, [])
    assert run(bench, "svg", f'echo "{SVG}" > a.svg', "--network", "enabled").code == 0
    note = entry(data, "svg")["note"]["en"]
    for words in ("Earlier attempts at this case: 1", "a script, not a model", "with network access"):
        assert words in note
    assert bench.cli("report").err.count("\n") == 1


def test_a_react_project_is_filed_without_its_dependencies(bench, data):
    command = (
        "mkdir -p app/src app/node_modules/x; echo {} | tee app/package.json app/node_modules/x/package.json"
    )
    done = run(bench, "react", f'{command}; cp "$NIXBENCH_PROMPT" app/src/main.tsx')
    project = data / done.json["artifact"]
    assert sorted(path.name for path in project.iterdir()) == ["package.json", "src"]
    assert (project / "src/main.tsx").read_text() == CASES["react"]["prompt"]["en"]


def test_what_would_stop_the_filing_stops_the_attempt_before_it_starts(bench, data):
    done = bench.cli("showcase", "run", CASES["svg"]["id"], "--agent-cmd", "true")
    assert (done.code, "--vendor" in done.err, bench.results.exists()) == (2, True, False)
