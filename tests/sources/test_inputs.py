"""Tasks that lock flake inputs of their own."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from nixbench.sources.nar import store_path
from nixbench.toolchain import find_toolchain
from tests.support.bench import SOLVE, write
from tests.support.locked import commit, github, input_node, lock, publish, with_own_cache

KIT = {
    "tests/check.sh": 'exec python3 -IS "$NIXBENCH_KIT/main.py" "$1"\n',
    "tests/observe.nix": "{ repo, kit }: { answer = (kit.lockedFlake repo).answer; }",
    "tests/judge.py": 'from kit import *\ncriterion("value")(lambda c: equal(c.value("answer"), 42, "it"))\n',
}


@pytest.fixture
def bench(bench):
    with github(with_own_cache(bench)):
        yield bench


def tree(factor):
    return {"flake.nix": f"{{ outputs = _: {{ factor = {factor}; }}; }}", "default.nix": str(factor)}


def add_task(bench, node, task_id="answer", name="disko", answer=42, core=False, url=None):
    url = url or "{type}:{owner}/{repo}".format(**node["original"])
    outputs = f"inputs: {{ answer = inputs.{name}.factor * import ./answer.nix; }}"
    files = {
        "starter/flake.nix": f'{{ inputs.{name}.url = "{url}"; outputs = {outputs}; }}',
        "starter/flake.lock": lock(**{name: node}),
        "reference/answer.nix": f"{answer}\n",
    }
    if core:
        return bench.task(task_id, check='[ "$(nix eval path:.#answer)" = 42 ] || exit 1\n', files=files)
    criteria = '[[criteria]]\nid = "value"\npoints = 100\n'
    return bench.task(task_id, more=criteria, suite="nixpkgs", sources=[], files=files | KIT)


@pytest.mark.parametrize("core", [False, True], ids=["nixpkgs", "core"])
def test_a_missing_input_is_an_error_that_setup_mends_for_agent_and_evaluator(bench, core):
    node = input_node(bench.root / "disko", tree(1))
    add_task(bench, node, core=core)
    done = bench.run(f"{SOLVE}; nix eval .#answer")
    assert (done.code, done.result["outcome"], done.result["agent"]) == (3, "error", None)
    assert "(disko); run `nixbench setup`" in done.result["reason"]
    unpublished = bench.cli("setup")
    assert (unpublished.code, "--source disko=PATH" in unpublished.err) == (0 if core else 2, True)
    publish(bench, bench.root / "disko", node)
    assert [each["name"] for each in bench.cli("setup", "--json", "--no-validate").json["inputs"]] == [
        "disko"
    ]
    done = bench.cli("resume", done.json["study_id"], "--json")
    assert (done.result["outcome"], done.log.split()[-1]) == ("pass", "42")


def test_a_core_task_whose_evaluator_never_follows_its_lock_needs_no_setup(bench):
    bench.task(files={"starter/flake.lock": lock(disko=input_node(bench.root / "disko", tree(1)))})
    assert [bench.run(command).result["outcome"] for command in (SOLVE, "true")] == ["pass", "fail"]


def test_tasks_with_different_revisions_of_nixpkgs_share_a_study(bench):
    for task_id, factor in (("six", 6), ("two", 2)):
        node = input_node(
            bench.root / f"nixpkgs@{factor}", tree(factor), kind="gitlab" if factor == 2 else "github"
        )
        node["locked"]["rev"] = commit(bench.root / "clone", tree(factor))
        add_task(bench, node, task_id, "nixpkgs", 42 // factor)
    assert len(bench.cli("setup", "--source", "nixpkgs=clone", "--no-validate", "--json").json["inputs"]) == 2
    done = bench.run("echo $((42 / $(nix eval -f '<nixpkgs>'))) >answer.nix; nix eval -vv .#answer")
    assert [(result["task_id"], result["outcome"]) for result in done.results] == [
        ("six", "pass"),
        ("two", "pass"),
    ]
    logs = "".join(Path(result["agent"]["log_path"]).read_text() for result in done.results)
    assert not re.search("(copying|hashing) '(/nix/store|«git)", logs)


def test_only_a_tree_with_the_locks_hash_is_taken(bench):
    node = input_node(bench.root / "disko", tree(1))
    add_task(bench, node)
    write(bench.root / "other/disko", tree(2))
    publish(bench, bench.root / "other/disko", node)
    for flags in (
        (),
        ("--source", "disko=other/disko"),
        ("--source", "disko=other/disko", "--allow-unpinned"),
    ):
        done = bench.cli("setup", *flags)
        assert (done.code, f"the lock's is {node['locked']['narHash']}" in done.err) == (2, True)
    assert 'did you mean "disko"' in bench.cli("setup", "--source", "disco=disko").err
    assert "nixbench setup" in bench.cli("start", "answer", "desk").err


def test_an_input_is_taken_from_the_machines_store_and_mended_from_it(bench):
    node = input_node(bench.root / "disko", tree(1))
    add_task(bench, node)
    store = str(bench.cache.with_name("store"))
    shutil.copytree(bench.root / "disko", store_path(find_toolchain().nix, node["locked"]["narHash"], store))
    assert bench.cli("setup", "--no-validate", NIX_STORE_DIR=store).code == 0
    (file,) = bench.cache.glob("sources/inputs/*/default.nix")
    file.unlink()
    assert "is damaged" in bench.run(SOLVE).result["reason"]
    assert bench.cli("setup", "--no-validate", NIX_STORE_DIR=store).code == 0
    assert file.exists()


@pytest.mark.parametrize("kind", ["git", "tarball"])
def test_nix_fetches_the_other_kinds_of_input(bench, kind):
    folder = bench.cache.with_name("disko")
    node = input_node(folder, tree(1))
    if kind == "git":
        place = {"type": "git", "url": folder.as_uri()}
        more = {"rev": commit(folder, {}), "revCount": 1}
    else:
        publish(bench, folder, node)
        address = "{}/owner/disko/archive/{rev}.tar.gz".format(
            bench.env["NIXBENCH_GITHUB_URL"], **node["locked"]
        )
        place, more = {"type": "tarball", "url": address}, {}
    node = {"original": place, "locked": {**place, **more, "narHash": node["locked"]["narHash"]}}
    add_task(bench, node, url=f"{kind}+{place['url']}")
    assert bench.cli("setup", "--no-validate").code == 0
    shutil.rmtree(folder)
    assert bench.run(SOLVE).result["outcome"] == "pass"


def test_an_input_that_only_the_reference_locks_is_part_of_the_digest(bench):
    folder = add_task(bench, input_node(bench.root / "disko", tree(1)))
    before = bench.cli("list", "--json").json[0]["digest"]
    write(
        folder, {"reference/flake.lock": json.dumps(json.loads((folder / "starter/flake.lock").read_text()))}
    )
    assert bench.cli("list", "--json").json[0]["digest"] == before
    write(folder, {"reference/flake.lock": lock(disko=input_node(bench.root / "disko@2", tree(2)))})
    assert bench.cli("list", "--json").json[0]["digest"] != before


def test_a_task_can_do_without_an_input_that_it_locks(bench):
    files = {"starter/flake.lock": lock(disko=input_node(bench.root / "disko", tree(1)))}
    bench.task(suite="nixpkgs", sources=[], without_inputs=["disko"], files=files)
    assert bench.run(SOLVE).result["outcome"] == "pass"


def test_a_worktree_outside_the_sandbox_has_the_inputs_too(bench):
    add_task(bench, input_node(bench.root / "nixpkgs", tree(6)), name="nixpkgs", answer=7)
    bench.cli("setup", "--source", "nixpkgs=nixpkgs", "--no-validate")
    started = bench.cli("start", "answer", "desk", "--json").json
    script = '. "$0" && echo 7 >answer.nix && nix eval .#answer && nix eval -f "<nixpkgs>"'
    argv = ["unshare", "--user", "--map-current-user", "--net", "sh", "-c", script, started["environment"]]
    done = subprocess.run(
        argv, cwd=started["workdir"], env=bench.env, capture_output=True, text=True, check=False
    )
    assert done.stdout.split() == ["42", "6"], done.stderr
