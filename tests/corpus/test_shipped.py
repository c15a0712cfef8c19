"""The shipped tasks hold on all their evidence."""

from collections import Counter

import pytest

from nixbench.corpus.answers import load_answers
from nixbench.corpus.corpus import load_corpus
from nixbench.corpus.task import AREAS
from nixbench.corpus.trees import walk
from nixbench.files import shipped

CORPUS = load_corpus(shipped("tasks"))
CORE = [task for task in CORPUS.tasks if task.suite == "core"]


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
    for name, entry in walk(task.path):
        assert not entry.is_symlink(), name
        assert entry.is_file() or any((task.path / name).iterdir()), name


@pytest.mark.parametrize("task", CORE, ids=lambda task: task.id)
def test_a_core_task_validates_with_no_gaps_and_kills_a_sample_of_its_mutants(bench, task):
    (report,) = bench.cli("validate", "--json", "--task", task.id).json["tasks"]
    assert (report["problems"], report["gaps"]) == ([], [])
    audit = bench.cli("audit", "--json", "--task", task.id, "--sample", 4).json
    assert (audit["survivors"], audit["problems"]) == ([], [])


@pytest.mark.parametrize("task", CORE, ids=lambda task: task.id)
def test_a_core_task_gets_the_same_verdicts_on_the_real_trees(bench, task, real_trees):
    (report,) = bench.cli("validate", "--json", "--real-trees", "--task", task.id).json["tasks"]
    assert report["problems"] == []
