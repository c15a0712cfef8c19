import json
import shutil

import pytest

from nixbench.arena.records import SAMPLES
from nixbench.cli import main


@pytest.fixture
def data(tmp_path):
    """A valid folder to change: the samples, and two READMEs with no table yet."""
    root = shutil.copytree(SAMPLES, tmp_path / "data")
    for name in ("README.md", "README.en.md"):
        (root / name).write_text("<!-- registry:start -->\n<!-- registry:end -->\n")
    return root


@pytest.fixture
def cli(capsys, monkeypatch):
    """Gives the exit code, and the JSON document or else the error."""
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*arguments):
        code = main([*map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        return code, json.loads(out) if out else err

    return run
