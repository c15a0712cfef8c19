import json
import multiprocessing
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from nixbench.arena.showcase import filing
from nixbench.arena.showcase.format import Bilingual
from nixbench.arena.showcase.records import SAMPLES
from nixbench.arena.showcase.registry import load, validate

NOTES = ("--note-zh", "说明", "--note-en", "note")
NEW = ("--model", "Test 1.5", "--harness", "pi", "--effort", "high", "--vendor", "Example")
PAGE = SAMPLES / "outputs/sample-a/voxel-world.html"


def snapshot(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def submission(agent="fresh", **fields):
    maker = filing.SubmittingAgent(id=agent, label="Fresh", vendor="Example")
    return filing.Submission(
        maker=maker, case="voxel-world", note=Bilingual("注", "n"), source=PAGE, **fields
    )


def test_a_new_agent_gets_the_benchmarks_id_and_a_row(data, cli):
    code, run = cli("showcase", "add", "voxel-world", PAGE, *NEW, *NOTES, "--variant", "v2", "--data", data)
    assert (code, run["agent"], run["variant"]) == (0, "test-1-5-pi-high", "v2")
    assert (data / run["artifact"]).read_bytes() == PAGE.read_bytes()
    assert "| Test 1.5 | Example | pi · high | 01 |" in (data / "README.en.md").read_text()


def test_a_second_run_keeps_the_first_and_unknown_keys(data):
    path = data / "models/sample-b.json"
    expected = json.loads(path.read_text())
    expected["extra"] = expected["runs"]["voxel-world"]["extra"] = [1, None]
    path.write_text(json.dumps(expected))
    filing.add(data, submission("sample-b", provenance={"attempts": 1}))
    added = {"note": {"zh": "注", "en": "n"}, "provenance": {"attempts": 1}, "file": "voxel-world-2.html"}
    expected["runs"]["voxel-world"] = [expected["runs"]["voxel-world"], added]
    assert json.loads(path.read_text()) == expected


def test_a_project_is_filed_without_its_dot_files_and_packages(data, cli, tmp_path):
    for name in ("package.json", "src/main.tsx", ".env", "node_modules/react/index.js"):
        (file := tmp_path / "app" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text("{}")
    _, run = cli("showcase", "add", "closure-explorer", tmp_path / "app", *NEW, *NOTES, "--data", data)
    assert {path.name for path in (data / run["artifact"]).rglob("*")} == {"package.json", "src", "main.tsx"}


@pytest.mark.parametrize(
    "arguments",
    [
        ("voxel-world", PAGE, *NEW, "--variant", "x" * 21),
        ("voxel-world", PAGE, *NEW, "--note-zh", " "),
        ("voxel-world", PAGE, *NEW, "--agent-id", "../up"),
        ("voxel-world", PAGE, "--agent-id", "unknown"),
        ("voxel-world", *NEW),
        ("voxel", PAGE, *NEW),
        ("closure-explorer", PAGE, *NEW),
        ("flake-from-scratch", PAGE, *NEW),
    ],
)
def test_a_refused_run_changes_nothing(data, cli, arguments):
    before = snapshot(data)
    notes = NOTES[2:] if "--note-zh" in arguments else NOTES
    assert cli("showcase", "add", *notes, *arguments, "--data", data)[0] == 2
    assert snapshot(data) == before


def test_a_failed_write_takes_the_artifact_back(data, monkeypatch):
    before = snapshot(data)
    monkeypatch.setattr(
        filing, "write_whole", lambda path, content: (data / "no/folder").write_bytes(content)
    )
    with pytest.raises(OSError):
        filing.add(data, submission())
    assert snapshot(data) == before


def test_an_add_that_is_killed_halfway_leaves_a_valid_folder(data):
    def die():
        filing.write_whole = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
        filing.add(data, submission())

    (child := multiprocessing.get_context("fork").Process(target=die)).start()
    child.join()
    assert child.exitcode == -signal.SIGKILL
    assert len(load(data).runs) == 9
    filing.add(data, submission("other"))
    assert validate(data).warnings == () and not (data / "outputs/fresh").exists()


def test_adds_at_once_all_arrive(data):
    with ThreadPoolExecutor(6) as pool:
        runs = list(pool.map(lambda n: filing.add(data, submission(variant=str(n))), range(6)))
    assert len({run.artifact for run in runs}) == 6
    assert set(runs) <= set(load(data).runs)
