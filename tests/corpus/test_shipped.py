"""The shipped tasks hold on all their evidence."""

import json
from collections import Counter

import pytest

from nixbench.corpus.answers import load_answers
from nixbench.corpus.corpus import load_corpus
from nixbench.corpus.task import AREAS
from nixbench.corpus.trees import read_files, walk
from nixbench.files import shipped
from nixbench.sources.pins import pins
from nixbench.trial.answer_tree import lay_out_answer

CORPUS = load_corpus(shipped("tasks"))
CORE = [task for task in CORPUS.tasks if task.suite == "core"]
WHOLE = [task for task in CORPUS.tasks if task.suite == "nixpkgs"]


@pytest.fixture
def bench(bench):
    bench.tasks = CORPUS.path
    return bench


def test_the_core_suite_covers_every_area_and_difficulty():
    areas = Counter(task.category for task in CORE)
    assert set(areas) == set(AREAS)
    assert min(areas.values()) >= 2
    assert Counter(task.difficulty for task in CORE) == {"easy": 6, "medium": 13, "hard": 7}


@pytest.mark.parametrize("task", CORPUS.tasks, ids=lambda task: task.id)
def test_a_task_has_criteria_a_blind_solution_and_nothing_that_a_wheel_would_lose(task):
    assert 3 <= len(task.criteria) <= 8
    assert all(criterion.description and criterion.failure_class for criterion in task.criteria)
    answers = load_answers(task)
    assert answers.starter.fails
    assert any(answer.blind for answer in answers.others)
    assert all(answer.patch and answer.on for answer in answers.others)
    for name, entry in walk(task.path):
        assert not entry.is_symlink(), name
        assert entry.is_file() or any((task.path / name).iterdir()), name


@pytest.mark.parametrize("task", WHOLE, ids=lambda task: task.id)
def test_every_patch_of_a_nixpkgs_task_applies(task, tmp_path):
    for answer in load_answers(task).others:
        assert lay_out_answer(task, answer, {}, tmp_path / answer.label) == answer.on


@pytest.mark.parametrize("task", CORE, ids=lambda task: task.id)
def test_a_core_task_validates_with_no_gaps_and_kills_a_sample_of_its_mutants(bench, task):
    (report,) = bench.cli("validate", "--json", "--task", task.id).json["tasks"]
    assert (report["problems"], report["gaps"]) == ([], [])
    audit = bench.cli("audit", "--json", "--task", task.id, "--sample", 4).json
    assert (audit["survivors"], audit["problems"]) == ([], [])


@pytest.mark.parametrize("task", CORE, ids=lambda task: task.id)
def test_a_core_task_gets_the_same_verdicts_on_the_real_trees(bench, task, real_trees):
    bench.seconds = 1200
    (report,) = bench.cli("validate", "--json", "--real-trees", "--task", task.id).json["tasks"]
    assert report["problems"] == []


def test_the_nixpkgs_suite_has_its_fresh_tasks_and_every_source():
    assert len(WHOLE) == 18
    assert sum(task.fresh for task in WHOLE) >= 10
    sources = Counter(name for task in WHOLE for name in task.sources)
    assert (sources["home-manager"] >= 2, sources["nix-darwin"] >= 1) == (True, True)
    assert sum((task.path / "starter/flake.lock").exists() for task in WHOLE) >= 2


@pytest.mark.parametrize("task", WHOLE, ids=lambda task: task.id)
def test_a_nixpkgs_task_is_a_whole_repository_with_all_its_evidence(task):
    assert 14 <= len(read_files(task.path / "starter")) <= 40
    assert task.timeout_seconds == (600 if task.rig else 120)
    answers = load_answers(task)
    own = [answer for answer in answers.others if not answer.blind]
    assert {"right/tidied", "wrong/obvious"} <= {answer.label for answer in own}
    assert sum(answer.kind == "right" for answer in own) >= 3
    assert {answer.fails for answer in answers.others} >= {criterion.id for criterion in task.criteria}
    assert bool(answers.changes) == task.fresh
    reasons = (task.path / "answers/README.md").read_text()
    assert [criterion.id for criterion in task.criteria if criterion.id not in reasons] == []
    pinned = {(pin.rev, pin.nar_hash) for pin in pins().values()}
    for lock in task.path.glob("starter/**/flake.lock"):
        locked = [
            node["locked"] for node in json.loads(lock.read_text())["nodes"].values() if "locked" in node
        ]
        assert {(entry["rev"], entry["narHash"]) for entry in locked if "rev" in entry} <= pinned


@pytest.mark.parametrize("task", WHOLE, ids=lambda task: task.id)
def test_a_nixpkgs_task_validates_with_no_gaps_and_kills_a_sample_of_its_mutants(bench, task, whole_suite):
    bench.seconds = 3600
    (report,) = bench.cli("validate", "--json", "--task", task.id).json["tasks"]
    assert (report["problems"], report["gaps"]) == ([], [])
    audit = bench.cli("audit", "--json", "--task", task.id, "--sample", 20).json
    assert (audit["survivors"], audit["problems"]) == ([], [])
