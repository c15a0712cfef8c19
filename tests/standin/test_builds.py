import json
import re
import shutil
import tarfile
from pathlib import Path

import pytest

HERE = Path(__file__).parent
BUILDS = HERE / "builds.nix"
GOOD, BAD = (
    re.findall(r'^    "(.+)" = case', half, re.MULTILINE) for half in BUILDS.read_text().split("bad = {")
)


@pytest.fixture(scope="module")
def search(stand_ins):
    return [word for name, tree in stand_ins.items() for word in ("-I", f"{name}={tree}")]


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    folder = shutil.copytree(HERE / "sample", tmp_path_factory.mktemp("mirror"), dirs_exist_ok=True)
    with tarfile.open(folder / "packed.tar.gz?v=2", "w:gz") as archive:
        archive.add(HERE / "sample/sub/one.txt", "top/a.txt")
    return folder


@pytest.fixture(scope="module")
def cases(nix, search):
    summary = (
        "builtins.mapAttrs (_: builtins.mapAttrs (_: c: { inherit (c) expected; drv = c.drv.drvPath; }))"
    )
    done = nix("nix", "eval", "--json", *search, "--file", str(BUILDS), "--apply", summary)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def build(nix, mirror, case):
    return nix("nix-store", "--realise", case["drv"], env={"NIXBENCH_MIRROR": str(mirror)})


@pytest.mark.parametrize("name", GOOD)
def test_a_sound_recipe_builds_what_it_says(nix, mirror, cases, name):
    done = build(nix, mirror, cases["good"][name])
    assert done.returncode == 0, done.stderr
    assert nix("nix", "store", "cat", done.stdout.strip()).stdout == cases["good"][name]["expected"]


@pytest.mark.parametrize("name", BAD)
def test_a_faulty_recipe_fails_with_its_cause(nix, mirror, cases, name):
    done = build(nix, mirror, cases["bad"][name])
    assert done.returncode != 0
    assert cases["bad"][name]["expected"] in done.stderr


SHELL = 'with import <nixpkgs> { }; mkShell { packages = [ hello ]; shellHook = "export WHO=you"; }'


def test_nix_shell_runs_a_command_with_the_packages_and_hook(nix, search):
    done = nix("nix-shell", *search, "--pure", "--expr", SHELL, "--run", 'hello -g "hi $WHO"')
    assert done.stdout == "hi you\n", done.stderr


def test_nix_develop_runs_a_command_with_the_packages_and_hook(nix, search):
    command = ["-c", "bash", "-c", 'hello -g "hi $WHO"']
    done = nix("nix", "develop", "--flake-registry", "", "--impure", *search, "--expr", SHELL, *command)
    assert done.stdout == "hi you\n", done.stderr
