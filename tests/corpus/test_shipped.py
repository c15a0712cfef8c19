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
NIXPKGS = [task for task in CORPUS.tasks if task.suite == "nixpkgs"]
FLEET = [task for task in CORPUS.tasks if task.suite == "fleet"]
WHOLE = [*NIXPKGS, *FLEET]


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
    assert 3 <= len(task.criteria) <= (10 if task.suite == "fleet" else 8)
    assert all(criterion.description and criterion.failure_class for criterion in task.criteria)
    answers = load_answers(task)
    assert answers.starter.fails
    assert any(answer.blind for answer in answers.others)
    assert all(answer.patch and answer.on for answer in answers.others)
    for name, entry in walk(task.path):
        assert not entry.is_symlink(), name
        assert entry.is_file() or any((task.path / name).iterdir()), name


@pytest.mark.parametrize("task", WHOLE, ids=lambda task: task.id)
def test_every_patch_of_a_task_on_the_sources_applies(task, tmp_path):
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
    assert len(NIXPKGS) == 18
    assert sum(task.fresh for task in NIXPKGS) >= 10
    sources = Counter(name for task in NIXPKGS for name in task.sources)
    assert (sources["home-manager"] >= 2, sources["nix-darwin"] >= 1) == (True, True)
    assert sum((task.path / "starter/flake.lock").exists() for task in NIXPKGS) >= 2


@pytest.mark.parametrize("task", NIXPKGS, ids=lambda task: task.id)
def test_a_nixpkgs_task_is_a_whole_repository_with_a_tidied_and_an_obvious_answer(task):
    assert 14 <= len(read_files(task.path / "starter")) <= 40
    assert task.timeout_seconds == (600 if task.rig else 120)
    own = [answer for answer in load_answers(task).others if not answer.blind]
    assert {"right/tidied", "wrong/obvious"} <= {answer.label for answer in own}
    assert sum(answer.kind == "right" for answer in own) >= 3


@pytest.mark.parametrize("task", FLEET, ids=lambda task: task.id)
def test_a_fleet_task_stands_on_a_teams_repository(task):
    files = read_files(task.starter)
    assert 3000 <= sum(text.count(b"\n") for name, text in files.items() if name.endswith(".nix")) <= 10_000
    assert sum(name.startswith("hosts/") for name in files) >= 5
    assert task.history
    assert task.staging == task.rig
    own = Counter(answer.kind for answer in load_answers(task).others if not answer.blind)
    assert (own["right"] >= 2, own["wrong"] >= 4) == (True, True)


@pytest.mark.parametrize("task", WHOLE, ids=lambda task: task.id)
def test_a_task_on_the_sources_has_evidence_for_each_criterion(task):
    answers = load_answers(task)
    assert {answer.fails for answer in answers.others} >= {criterion.id for criterion in task.criteria}
    assert bool(answers.changes) == task.fresh
    reasons = (task.path / "answers/README.md").read_text()
    assert [criterion.id for criterion in task.criteria if criterion.id not in reasons] == []
    pinned = {(pin.rev, pin.nar_hash) for pin in pins().values()}
    for lock in task.starter.glob("**/flake.lock"):
        locked = [
            node["locked"] for node in json.loads(lock.read_text())["nodes"].values() if "locked" in node
        ]
        assert {(entry["rev"], entry["narHash"]) for entry in locked if "rev" in entry} <= pinned


@pytest.mark.parametrize("task", WHOLE, ids=lambda task: task.id)
def test_a_task_on_the_sources_validates_with_no_gaps_and_kills_a_sample_of_its_mutants(
    bench, task, whole_suite
):
    bench.seconds = 3600
    (report,) = bench.cli("validate", "--json", "--task", task.id).json["tasks"]
    assert (report["problems"], report["gaps"]) == ([], [])
    audit = bench.cli("audit", "--json", "--task", task.id, "--sample", 10 if task in FLEET else 20).json
    assert (audit["survivors"], audit["problems"]) == ([], [])
