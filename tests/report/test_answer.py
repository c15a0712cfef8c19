"""What a solved task costs, how two agents differ beyond their passes, and why one loses."""

import csv
import json

import pytest

from nixbench.results.records import Process, Wire
from nixbench.results.usage import Usage
from nixbench.text import dollar_digits, dollars
from tests.support.bench import CRITERIA
from tests.support.stored_runs import store_run


def costing(usd):
    return {"usage": Usage(input_tokens=1, cost_usd=usd)}


def test_a_solved_task_bears_the_cost_of_the_failures_and_small_sums_are_told_apart(bench):
    for outcomes in ("PPPf", "Pfff"):
        store_run(bench.results, "a", outcomes, trial=costing(0.000312))
    store_run(bench.results, "b", "PPff", trial=costing(0.000311))
    store_run(bench.results, "never", "ffff", trial=costing(0.01))
    lines = list(csv.DictReader(bench.cli("report", "--format", "csv").out.splitlines()))
    assert [line["cost_per_solved_usd"] for line in lines] == ["0.000624", "0.000622", ""]
    table = bench.cli("report").out.splitlines()[2:6]
    assert [line.split()[-1] for line in table] == ["cost/solved", "$0.000624", "$0.000622", "-"]


@pytest.mark.parametrize(
    ("amounts", "shown"),
    [
        ([0, 0.5, 1234.5], ["$0.00", "$0.50", "$1,234.50"]),
        ([0.000041, 0.05], ["$0.000041", "$0.050000"]),
        ([0.05], ["$0.05"]),
        ([0.012, 0.0123, 3], ["$0.0120", "$0.0123", "$3.0000"]),
        ([0.3, 0.1 + 0.2], ["$0.30", "$0.30"]),
    ],
)
def test_sums_that_stand_together_get_the_same_decimals(amounts, shown):
    assert [dollars(amount, False, dollar_digits(amounts)) for amount in amounts] == shown


def test_two_agents_that_pass_alike_are_told_apart_by_cost_time_and_progress(bench):
    def trial(usd, seconds, progress):
        return lambda task: {
            **costing(usd * (1 + task % 3)),
            "agent": Process(
                command="", returncode=0, duration_seconds=seconds + task, timed_out=False, log_path=""
            ),
            "progress": 1 if task < 6 else progress,
        }

    outcomes = "P" * 6 + "f" * 18
    for _ in range(2):
        store_run(bench.results, "a", outcomes, trial=trial(0.001, 50, 0.6))
    store_run(bench.results, "b", outcomes, trial=trial(0.003, 20, 0.2))
    store_run(bench.results, "unknown", outcomes, trial={"usage": Usage(), "agent": None})
    found = bench.cli("compare", "a", "b", "--json").json
    measures = [found[name] for name in ("cost", "time", "progress")]
    assert [each["difference"] for each in measures] == pytest.approx([-0.004, 30, 0.3])
    assert [found["verdict"], *(each["verdict"] for each in measures)] == ["unclear", "less", "more", "more"]
    assert all(each["ci95"][0] <= each["difference"] <= each["ci95"][1] for each in measures)
    printed = " ".join(bench.cli("compare", "a", "b").out.split())
    for words in ("cost $0.002 $0.006 -$0.004", "A costs less", "A is slower", "A gets further"):
        assert words in printed
    unknown = bench.cli("compare", "a", "unknown", "--json").json
    assert [unknown[name] for name in ("cost", "time", "progress")] == [None] * 3


def test_each_lost_trial_has_one_cause(bench):
    both = {"evaluates": False, "works": False}
    trials = [
        {},
        {"criteria": both | {"optional": False}},
        {"criteria": both, "unjudged": ("evaluates",)},
        {"unjudged": ("works",)},
        {"wire": Wire(safety_stop="refused")},
        {"limit": "memory"},
        {"idle": True},
        {"limit": "agent-time"},
        {},
    ]
    store_run(bench.results, "a", "ffffffftP", trial=trials.__getitem__)
    store_run(bench.results, "b", "P" * 9)
    ((row,),) = (board["rows"] for board in bench.cli("report", "a", "--json").json["boards"])
    assert {cause: loss["trials"] for cause, loss in row["losses"]["causes"].items()} == {
        "rejected": 3,
        **dict.fromkeys(("undecided", "refusal", "limit", "gave_up", "timeout"), 1),
    }
    assert {name: (each["criteria"], each["tasks"]) for name, each in row["losses"]["unmet"].items()} == {
        "wrong-value": (2, ["task-00", "task-02"]),
        "evaluation": (1, ["task-01"]),
        "overfit": (1, ["task-01"]),
    }
    printed = " ".join(bench.cli("report", "a").out.split())
    for words in ("a lost 8 of 9 trials", "- wrong-value 2 2 task-00, task-02", "out of time 1 task-07"):
        assert words in printed
    redacted = bench.cli("report", "a", "--redact", "--format", "markdown").out
    assert ("| - wrong-value | 2 | 2 |" in redacted, "task-0" in redacted) == (True, False)
    assert 'no board has an agent "aa" (did you mean "a"?)' in bench.cli("report", "aa").err


def test_a_run_records_the_classes_of_its_tasks_required_criteria(bench):
    score = json.dumps({"schema_version": 2, "criteria": {"value": False, "style": False}})
    bench.task(check=f"echo '{score}' > \"$NIXBENCH_SCORE_FILE\"; exit 1", more=CRITERIA)
    bench.cli("run-all", "--solution", "starter")
    assert "- wrong-value 1 1 answer" in " ".join(bench.cli("report").out.split())
