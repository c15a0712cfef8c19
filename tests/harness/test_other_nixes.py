"""Nix's forks and older releases, as far as their version lines go. None of them is run."""

import json
import os

import pytest

from nixbench.files import shipped
from nixbench.sources.pins import Source, pins
from nixbench.toolchain import find_toolchain
from nixbench.trial.source_store import adjust_locks
from tests.support.bench import write


@pytest.mark.parametrize(
    ("line", "version", "dated"),
    [
        ("nix (Nix) 2.18.1", "2.18.1", True),
        ("nix (Lix, like Nix) 2.93.3", "2.93.3", True),
        ("nix (Nix) 2.19.0pre20231024_abc", "2.19.0pre20231024_abc", False),
        ("nix (Determinate Nix 3.22.2) 2.35.1", "2.35.1", False),
    ],
)
def test_the_version_is_read_and_decides_whether_locks_get_dates(
    tmp_path, monkeypatch, request, line, version, dated
):
    lock = (shipped("tasks") / "mixed-fleet-access/starter/flake.lock").read_text()
    programs = {"bin/nix": f"#!/bin/sh\necho '{line}'", "bin/bwrap": "#!/bin/sh\necho bubblewrap 0.9.0"}
    write(tmp_path, programs | {"tree/flake.lock": lock, "tree/broken/flake.lock": "{"})
    for name in programs:
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin{os.pathsep}{os.environ['PATH']}")
    find_toolchain.cache_clear()
    request.addfinalizer(find_toolchain.cache_clear)
    assert find_toolchain().nix_version == version

    adjust_locks(
        tmp_path / "tree", {name: Source(name, tmp_path, pin.nar_hash, True) for name, pin in pins().items()}
    )
    expected = json.loads(lock)
    expected["nodes"]["nixpkgs"]["locked"] |= {"lastModified": 0} if dated else {}
    assert (tmp_path / "tree/flake.lock").read_text() == json.dumps(expected, indent=2, sort_keys=True) + "\n"
    assert (tmp_path / "tree/broken/flake.lock").read_text() == "{"
