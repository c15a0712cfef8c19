"""Tasks of the nixpkgs suite, on a tiny unpinned tree that takes the place of nixpkgs."""

import hashlib
import json
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from nixbench.sources.pins import find_pin
from nixbench.trial import room
from tests.support.bench import write
from tests.support.locked import with_own_cache

PIN = find_pin("nixpkgs")
PLACE = {"type": "github", "owner": PIN.owner, "repo": PIN.repo}
LOCK = {
    "nodes": {
        "root": {"inputs": {"nixpkgs": "nixpkgs"}},
        "nixpkgs": {"locked": {**PLACE, "rev": PIN.rev, "narHash": PIN.nar_hash}, "original": PLACE},
    },
    "root": "root",
    "version": 7,
}
FLAKE = """{
  inputs.nixpkgs.url = "github:NixOS/nixpkgs";
  outputs = { nixpkgs, ... }: { answer = nixpkgs.six * import ./answer.nix; extra = import ./extra.nix; };
}"""
JUDGE = """from kit import *
@baseline
def before(starter):
    print("taking the baseline")
    return [starter.value("answer"), starter.variant({"extra.nix": "1"}).value("extra")]
@criterion("value")
def value(c):
    equal(c.value("answer"), 42, "the answer")
@criterion("style")
def style(c):
    equal(c.baseline, [0, 1], "the baseline")
    equal([c.variant({"extra.nix": n}).value("extra") for n in "23"], [2, 3], "the extras")
"""
CHANGE = """[change.six]
release = "26.05"
note = "nixpkgs/rl-2605.md"
mentions = "five is now six"
source = "nixpkgs/flake.nix"
"""


@pytest.fixture
def bench(bench):
    write(
        bench.root / "tree",
        {
            "flake.nix": "{ outputs = _: { six = 6; }; }",
            "default.nix": "{ six = 6; }",
            "rl-2605.md": "- What was five is\n  now six.\n",
        },
    )
    return with_own_cache(bench)


def add_task(bench, files=None, **metadata):
    usual = {
        "starter/flake.nix": FLAKE,
        "starter/flake.lock": json.dumps(LOCK),
        "reference/answer.nix": "7\n",
        "reference/flake.lock": json.dumps(LOCK, indent=2),
        "tests/observe.nix": "{ repo, kit }: { inherit (kit.lockedFlake repo) answer extra; }",
        "tests/judge.py": JUDGE,
    }
    criteria = "".join(f'[[criteria]]\nid = "{name}"\npoints = 50\n' for name in ("value", "style"))
    check = 'exec python3 -IS "$NIXBENCH_KIT/main.py" "$1"\n'
    return bench.task(check=check, more=criteria, suite="nixpkgs", files=usual | (files or {}), **metadata)


def set_up(bench, *flags):
    return bench.cli("setup", "--json", "--source", "nixpkgs=tree", "--allow-unpinned", *flags)


def test_without_its_sources_a_task_is_left_out_or_refused_by_name(bench):
    add_task(bench)
    bench.task("small")
    done = bench.cli("run-all", "--json", "--solution", "reference")
    assert (done.code, done.result["task_id"]) == (0, "small")
    assert "Left out 1 task: nixpkgs not set up; run `nixbench setup`" in done.err
    named = bench.cli("run", "answer", "--solution", "reference")
    assert (named.code, "nixbench setup" in named.err) == (2, True)


@pytest.mark.parametrize("isolation", ["bubblewrap", "none"])
def test_an_agent_evaluates_a_locked_flake_with_no_network_and_leaves_the_lock_alone(bench, isolation):
    add_task(bench)
    set_up(bench, "--no-validate")
    command = (
        "set -e; echo 7 >answer.nix; nix eval .#answer; nix eval --file '<nixpkgs>' six; git status --short"
    )
    done = bench.run(command, "--isolation", isolation)
    said = [line for line in done.log.splitlines() if not line.startswith("warning")]
    assert (done.result["outcome"], said) == ("pass", ["42", "6", " M answer.nix"])
    assert "flake.lock" not in done.file("diff.patch").read_text()


def test_an_agents_nix_neither_copies_nor_hashes_the_tree_and_cannot_change_it(bench):
    add_task(bench)
    set_up(bench, "--no-validate")
    calls = "nix eval -vv .#answer; nix eval -vv nixpkgs#six"
    done = bench.run(
        f'{calls}; echo FORGET; rm -r ~/.cache/nix; {calls}; touch "$NIXBENCH_NIXPKGS/new"; true'
    )
    reads = re.compile(r"^(?:copying|hashing) '(?:/nix/store|«github)", re.MULTILINE)
    assert [len(reads.findall(part)) for part in done.log.split("FORGET")] == [0, 2]
    assert {"0", "6"} <= set(done.log.splitlines())
    assert "Read-only file system" in done.log


def test_start_gives_an_editor_the_same_sources(bench):
    add_task(bench)
    set_up(bench, "--no-validate")
    started = bench.cli("start", "answer", "desk", "--json").json
    script = '. "$0" && echo 7 >answer.nix && nix eval .#answer && nix eval nixpkgs#six && nix eval -f "<nixpkgs>" six'
    env = bench.env | {"HOME": str(bench.cache)}
    argv = ["unshare", "--user", "--map-current-user", "--net", "sh", "-c", script, started["environment"]]
    done = subprocess.run(argv, cwd=started["workdir"], env=env, capture_output=True, text=True, check=False)
    assert done.stdout.split() == ["42", "6", "6"], done.stderr
    assert bench.cli("grade", "answer", "desk", "--json").json["outcome"] == "pass"


def test_answers_made_on_an_unpinned_tree_name_only_the_pin(bench):
    folder = add_task(bench)
    set_up(bench, "--no-validate")
    bench.cli("answer", "lay-out", "answer", "reference", "work")
    lock = json.loads((bench.root / "work/flake.lock").read_text())
    unpinned = lock["nodes"]["nixpkgs"]["locked"]["narHash"]
    assert unpinned != PIN.nar_hash
    write(bench.root, {"work/flake.lock": json.dumps(lock, indent=4), "work/NOTES": unpinned})
    assert bench.cli("answer", "save", "answer", "right/saved", "work").code == 0
    saved = (folder / "answers/right/saved.patch").read_text()
    assert (unpinned in saved, PIN.nar_hash in saved) == (False, True)
    dropped = subprocess.check_output(["git", "diff", "--no-color"], cwd=bench.root / "work")
    write(folder, {"answers/right/dropped.patch": dropped})
    (report,) = bench.cli("validate", "--json").json["tasks"]
    assert (report["problems"], len(report["answers"])) == ([], 4)


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_text("0")], ids=["gone", "changed"])
def test_a_damaged_source_is_an_error_that_doctor_names_and_setup_mends(bench, damage):
    add_task(bench)
    set_up(bench, "--no-validate")
    (file,) = bench.cache.glob("sources/nixpkgs/*/default.nix")
    file.chmod(0o644)
    damage(file)
    done = bench.cli("run", "answer", "--json", "--solution", "reference")
    assert (done.code, done.result["error_kind"]) == (3, "machine")
    doctor = bench.cli("doctor")
    assert (doctor.code, "default.nix is missing, new or changed" in doctor.out) == (1, True)
    set_up(bench, "--no-validate")
    assert bench.cli("resume", done.json["study_id"], "--json").result["outcome"] == "pass"


def test_the_baseline_is_taken_once_for_each_digest(bench):
    folder = add_task(bench)
    set_up(bench, "--no-validate")
    first = bench.cli("run", "answer", "--json", "--solution", "reference")
    assert first.result["outcome"] == "pass"
    assert "taking the baseline" not in first.file("check.log").read_text()
    (kept,) = (bench.cache / "baselines").iterdir()
    another = hashlib.sha256(b"[5, 5]").digest() + b"[5, 5]"
    kept.write_bytes(another)
    assert bench.cli("run", "answer", "--json", "--solution", "reference").result["reason"] == "unmet: style"
    kept.write_bytes(another.replace(b"5]", b"6]"))
    assert bench.cli("run", "answer", "--json", "--solution", "reference").result["outcome"] == "pass"
    kept.write_bytes(another)
    write(folder, {"starter/README.md": "A new digest.\n"})
    assert bench.cli("run", "answer", "--json", "--solution", "reference").result["outcome"] == "pass"


def test_a_grading_starts_with_the_starters_derivations_and_a_damaged_store_is_made_again(bench):
    probes = """{ repo, kit }: rec {
      inherit (kit.lockedFlake repo) answer extra;
      made = derivation { name = "made-from-${toString answer}"; builder = "/x"; system = "x"; };
    }"""
    looking = """
    c.derivation_path("made")
    print("in the store:", sorted(name[33:] for name in os.listdir("/nix/store") if name.endswith(".drv")))
"""
    add_task(bench, {"tests/judge.py": f"import os\n{JUDGE}{looking}", "tests/observe.nix": probes})
    set_up(bench, "--no-validate")
    for _ in range(2):
        done = bench.cli("run", "answer", "--json", "--solution", "reference")
        assert "['made-from-0.drv', 'made-from-42.drv']" in done.file("check.log").read_text()
        (kept,) = (bench.cache / "stores").iterdir()
        kept.write_bytes(kept.read_bytes()[:-20])


def test_a_candidate_can_neither_read_nor_write_the_baseline(bench):
    prying = """
    said = c.run(["sh", "-c", "cat /task/baseline.json; echo [] >/task/baseline.json"])
    require("No such file" in said.stderr, said.stdout)
    require("baseline.json" in c.variant({"extra.nix": "builtins.readFile /task/baseline.json"}).error("extra"), "it")
    equal(open("/task/baseline.json").read(), "[0, 1]", "the file")
"""
    add_task(bench, {"tests/judge.py": JUDGE + prying})
    set_up(bench, "--no-validate")
    done = bench.cli("run", "answer", "--json", "--solution", "reference")
    assert done.result["outcome"] == "pass", done.file("check.log").read_text()


def test_a_starter_that_gives_no_baseline_is_the_evaluators_fault(bench):
    add_task(bench, {"starter/answer.nix": 'throw "broken"'})
    set_up(bench, "--no-validate")
    done = bench.cli("run", "answer", "--json", "--solution", "reference", "--retries", 0)
    assert (done.result["outcome"], "baseline" in done.result["reason"]) == ("error", True)


def test_setup_ends_by_grading_the_references_on_the_users_tree(bench):
    add_task(bench)
    done = set_up(bench)
    assert (done.code, [task["ok"] for task in done.json["tasks"]]) == (0, [True])
    write(bench.root / "tree", {"flake.nix": "{ outputs = _: { six = 5; }; }"})
    done = set_up(bench)
    assert (done.code, done.json["ok"]) == (1, False)
    assert "can't be trusted" in done.err
    assert set_up(bench, "--no-validate").code == 0


@pytest.mark.parametrize(
    ("check", "entry", "problem"),
    [
        ("{ old = false; new = (import <nixpkgs>).six == 6; }", CHANGE, None),
        ('{ old = throw "gone for good"; new = true; }', CHANGE + 'error = "gone for"', None),
        ("{ old = true; new = true; }", CHANGE, "the old way should give false"),
        ("{ old = false; new = false; }", CHANGE, "the new way should give true"),
        ("{ old = { }.typo /* gone */; new = true; }", CHANGE + 'error = "gone"', "should be refused with"),
        ("{ old = false; new = true; }", CHANGE.replace("now six", "now seven"), "doesn't mention"),
        ("{ old = false; new = true; }", CHANGE.replace("flake.nix", "gone.nix"), "is no file"),
        ("{ old = false; new = true; }", CHANGE.replace("26.05", "26.11"), "not the note of"),
    ],
)
def test_validate_holds_a_fresh_task_to_its_paired_check_and_citations(bench, check, entry, problem):
    add_task(bench, {"answers/answers.toml": entry, "answers/change/six.nix": check}, fresh=True)
    set_up(bench, "--no-validate")
    (report,) = bench.cli("validate", "--json").json["tasks"]
    assert [problem in found for found in report["problems"]] == ([True] if problem else [])


def test_an_audit_stops_judging_a_mutant_at_its_first_unmet_criterion(bench):
    add_task(bench, {"reference/flake.lock": json.dumps(LOCK)})
    set_up(bench, "--no-validate")
    report = bench.cli("audit", "--json").json
    assert report["killed"] == report["mutants"] > 0
    notes = [json.loads(path.read_text())["notes"] for path in (bench.cache / "audit").iterdir()]
    assert sum("not judged" in note[-1] for note in notes if note) == report["killed"]


@pytest.mark.parametrize(
    ("free_gb", "limit", "slots"), [(17, "max", 4), (17, "9000000000", 2), (1, "max", 1)]
)
def test_whole_systems_get_a_slot_for_each_four_gigabytes(monkeypatch, tmp_path, free_gb, limit, slots):
    (tmp_path / "memory.max").write_text(limit + "\n")
    monkeypatch.setattr(room, "CONTAINER_LIMITS", [tmp_path / "memory.max", tmp_path / "absent"])
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free_gb * 10**9))
    assert room.whole_system_slots() == slots


def test_no_more_trials_start_than_memory_holds(bench):
    add_task(bench)
    set_up(bench, "--no-validate")
    small = (
        "import psutil, types\npsutil.virtual_memory = lambda: types.SimpleNamespace(available=5 * 10**9)\n"
    )
    write(bench.root / "small", {"sitecustomize.py": small})
    command = "date +%s%N; sleep 0.3; date +%s%N"
    done = bench.run(command, "--trials", 3, "--jobs", 3, PYTHONPATH=str(bench.root / "small"))
    assert "Memory holds 1 of" in done.err
    spans = sorted(path.read_text().split() for path in bench.results.glob("2*/answer/agent.log"))
    moments = [int(moment) for span in spans for moment in span]
    assert (len(moments), moments) == (6, sorted(moments))
