"""The project's own flake. It is evaluated here, and never built."""

import json
import re
import shutil
import tomllib

from nixbench.sources.pins import find_pin
from tests.support.bench import CHECKOUT


def test_the_flake_is_locked_to_the_pin():
    pin, locked = (
        find_pin("nixpkgs"),
        json.loads((CHECKOUT / "flake.lock").read_text())["nodes"]["nixpkgs"]["locked"],
    )
    assert (locked["rev"], locked["narHash"]) == (pin.rev, pin.nar_hash)


def test_the_package_names_every_dependency():
    wanted = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {re.match(r"[\w.-]+", entry)[0].replace(".", "-") for entry in wanted}
    assert names <= set(re.findall(r"[\w-]+", (CHECKOUT / "nix/package.nix").read_text()))


def test_every_output_evaluates_on_the_real_nixpkgs(bench, real_trees):
    files = {f"starter/{name}/stand-in": "" for name in ("src", "tasks", "tests", "vendor")}
    starter = bench.task(suite="nixpkgs", files=files) / "starter"
    shutil.copytree(CHECKOUT / "nix", starter / "nix")
    for name in ("flake.nix", "flake.lock", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, starter)
    done = bench.run("nix flake check --no-build --all-systems && echo 42 >answer.nix")
    assert done.result["outcome"] == "pass", done.log
