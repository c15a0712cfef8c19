import json
import os
from pathlib import Path

import jsonschema
import pytest

from nixbench.arena.showcase.artifacts import digest
from nixbench.arena.showcase.records import SAMPLES
from nixbench.arena.showcase.registry import validate
from nixbench.export.schemas import schema_of

GONE = object()
NOTE = {"zh": "说明", "en": "note"}
AGENT, PAGE, APP = (
    "models/sample-a.json",
    "outputs/sample-a/voxel-world.html",
    "outputs/sample-a/closure-explorer",
)


def change(path, key, value):
    inner = document = json.loads(path.read_text())
    *parents, last = (int(part) if part.isdigit() else part for part in key.split("."))
    for parent in parents:
        inner = inner[parent]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value
    path.write_text(json.dumps(document))


def is_reported(data, file, words):
    return any(p.startswith(f"{data / file}: ") and words in p for p in validate(data).problems)


def test_the_shipped_folders_are_valid_and_their_tables_fresh(cli):
    shipped = Path(__file__).parents[3] / "showcase"
    assert validate(shipped).problems == ()
    assert cli("showcase", "table", "--check", "--data", shipped)[0] == 0
    report = validate(SAMPLES)
    assert report.problems == report.warnings == ()
    assert [agent.sample for agent in report.showcase.agents] == [True] * 3


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("label", " ", "label"),
        ("vendor", GONE, "vendor is missing"),
        *(("order", value, "use a number") for value in ("1", True, None)),
        ("order", float("nan"), "not valid JSON"),
        *((key, None, f"{key} is null") for key in ("harness", "effort", "artifactDir")),
        *(("artifactDir", value, "artifactDir") for value in ("a/b/c", "../x", "Big", "/a", "a--b")),
        ("runs", [], "runs is missing or not an object"),
        ("runs.voxel-wrold", {"note": NOTE}, 'did you mean "voxel-world"'),
        ("runs.voxel-world", [], "empty array"),
        ("runs.voxel-world", None, "not an object"),
        ("runs.voxel-world", [{"note": NOTE}, {"note": NOTE, "file": "voxel-world.html"}], "twice"),
        ("runs.voxel-world.note", "text", "note is missing or not an object"),
        ("runs.voxel-world.note.zh", "\u3000", "note.zh"),
        ("runs.voxel-world.note.en", GONE, "note.en"),
        *(("runs.voxel-world.contributor", value, "contributor") for value in ("", None)),
        *(("runs.voxel-world.file", value, ".file") for value in ("a/b", "a\\b", "a..b", ".", "a\0", None)),
        *(("runs.voxel-world.evaluation", value, "evaluation") for value in ("arena", None)),
        ("runs.flake-from-scratch", {"note": NOTE, "evaluation": "showcase"}, "agent case"),
        *(("runs.voxel-world.agentName", value, "agentName") for value in ("", "x" * 21, "😀" * 11, None)),
    ],
)
def test_a_broken_rule_is_reported_with_its_file(data, key, value, words):
    change(data / AGENT, key, value)
    assert is_reported(data, AGENT, words)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("id", "voxel-world"),
        ("id", "../x"),
        ("index", 2),
        ("kind", "png"),
        ("tags", "a"),
        ("credit", None),
        ("prompt", {}),
    ],
)
def test_a_broken_case_is_reported(data, key, value):
    change(data / "cases.json", f"1.{key}", value)
    assert is_reported(data, "cases.json", f"[1].{key}")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("unknown", None),
        ("order", -0.5),
        ("order", GONE),
        ("artifactDir", " "),
        ("effort", ""),
        ("order", 10**400),
        ("sample", "yes"),
        ("runs.voxel-world.provenance", None),
        ("runs.voxel-world.agentName", "😀" * 10),
        ("runs.flake-from-scratch", [{"note": NOTE}, {"note": NOTE}]),
    ],
)
def test_what_the_format_allows_is_accepted(data, key, value):
    change(data / AGENT, key, value)
    assert validate(data).problems == ()
    jsonschema.validate(json.loads((data / AGENT).read_text()), schema_of("agent"))


def test_each_wrong_field_is_named_with_its_fix_and_breaks_the_schema_too(data):
    for key, value in {"label": 1, "artifactDir": "A", "runs.voxel-world.evaluation": "arena"}.items():
        change(data / AGENT, key, value)
    assert [problem.removeprefix(f"{data / AGENT}: ") for problem in validate(data).problems] == [
        "label is 1; use text that is not blank",
        'artifactDir is "A"; use one word of a-z, 0-9 and hyphens, or two joined by /, or leave the key out',
        'runs.voxel-world.evaluation is "arena"; use "showcase", or leave the key out',
    ]
    errors = jsonschema.Draft202012Validator(schema_of("agent")).iter_errors(
        json.loads((data / AGENT).read_text())
    )
    assert sorted(error.path[0] for error in errors) == ["artifactDir", "label", "runs"]


def test_a_folder_may_lie_inside_another_agents_but_not_be_it(data):
    (data / "outputs/sample-b").rename(data / "outputs/sample-a/high")
    change(data / "models/sample-b.json", "artifactDir", "sample-a/high")
    assert validate(data).problems == ()
    change(data / "models/sample-b.json", "artifactDir", "sample-a")
    assert is_reported(data, "models/sample-b.json", "belongs to sample-a")


def test_every_problem_is_reported_at_once_and_dot_files_are_none(data, cli):
    (data / PAGE).write_text("")
    (data / APP / "package.json").unlink()
    (data / "outputs/sample-b/voxel-world.html").unlink()
    for name in ("outputs/stray.txt", "outputs/.keep", f"{APP}/extra.ts", "models/broken.json"):
        (data / name).write_text("{")
    (data / "models/Bad_Id.json").write_text('{"label": "x", "vendor": "y"}')
    code, report = cli("showcase", "validate", "--data", data)
    assert code == 1
    expected = {PAGE, APP, "outputs/sample-b/voxel-world.html", "outputs/stray.txt"}
    assert {p.split(": ")[0] for p in report["problems"]} == expected | {
        "models/broken.json",
        "models/Bad_Id.json",
    }


@pytest.mark.parametrize(
    "name", ["cases.json", "models", AGENT, "outputs", "outputs/sample-a", PAGE, f"{APP}/src"]
)
def test_a_link_that_leaves_the_folder_is_refused(data, name):
    (data / name).symlink_to((data / name).rename(data.parent / "outside"))
    assert is_reported(data, name, "a link that leaves")


def test_an_artifact_is_neither_a_pipe_nor_a_link_to_a_private_file(data):
    (data / PAGE).unlink()
    os.mkfifo(data / PAGE)
    assert is_reported(data, PAGE, "not a regular file")
    (data / PAGE).unlink()
    (data / ".env").write_text("private")
    (data / PAGE).symlink_to(data / ".env")
    assert is_reported(data, PAGE, "a link that leaves")


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("<title>By GPT-5</title>", True),
        ("font-family: 'Google Sans'", True),
        ("Made with Cursor", True),
        ("body { cursor: pointer } let cursor = 0", False),
        ("<!-- Google Fonts --> https://fonts.googleapis.com", False),
        ("const springPts = []", False),
        ("data:image/png;base64,AA/gpt+AA", False),
    ],
)
def test_a_makers_name_is_a_warning_and_its_lookalikes_are_not(data, text, warned):
    for key, value in {"label": "GPT-9 Test", "vendor": "Google", "harness": "Cursor"}.items():
        change(data / AGENT, key, value)
    (data / PAGE).write_text(text)
    report = validate(data)
    assert (report.problems, len(report.warnings)) == ((), warned)


def test_a_makers_name_is_found_in_utf_16(data):
    change(data / AGENT, "label", "通义千问")
    (data / PAGE).write_text("<title>通义千问</title>", encoding="utf-16")
    assert 'line 1 shows "通义千问"' in validate(data).warnings[0]


def test_a_digest_follows_the_content_and_not_its_place(data):
    assert digest(data / APP) == digest(SAMPLES / APP)
    (data / APP / ".env").write_text("no part of the work")
    assert digest(data / APP) == digest(SAMPLES / APP)
    (data / APP / "src/main.tsx").write_text("changed")
    assert digest(data / APP) != digest(SAMPLES / APP)


def test_missing_lists_the_open_slots(data, cli):
    assert [(slot["agent"], slot["case"]) for slot in cli("showcase", "missing", "--data", data)[1]] == [
        ("sample-a", "flake-from-scratch"),
        ("sample-b", "flake-from-scratch"),
        ("sample-c", "closure-explorer"),
    ]
