"""`validate`, `audit` and `task new`."""

import uuid

import pytest

from tests.support.bench import EVALUATE, write


def test_a_new_task_validates_audits_cleanly_and_is_then_remembered(bench):
    write(bench.tasks, {"corpus.toml": '# kept\ncanary = "our-own-canary"\n'})
    assert bench.cli("task", "new", "fresh-task").code == 0
    assert bench.cli("task", "new", "fresh-task").code == 2
    assert "# kept" in (bench.tasks / "corpus.toml").read_text()
    (first,) = bench.cli("validate", "--json", "--no-cache").json["tasks"]
    assert (first["ok"], first["gaps"], len(first["answers"])) == (True, [], 8)
    assert not any(answer["cached"] for answer in first["answers"])
    with (bench.tasks / "fresh-task/answers/right/variable.patch").open("a") as patch:
        patch.write(f"--- /dev/null\n+++ b/note\n@@ -0,0 +1 @@\n+{uuid.uuid4()}\n")
    (second,) = bench.cli("validate", "--json").json["tasks"]
    assert [answer["name"] for answer in second["answers"] if not answer["cached"]] == ["right/variable"]
    assert bench.cli("audit").code == 0
    assert "canary" not in bench.run("cat NIXBENCH_PROMPT.md").log


@pytest.mark.parametrize(
    ("check", "said"),
    [
        ("exit 0", "starter: should be rejected, but passed"),
        ("exit 1", "reference: should get full marks"),
        ("grep -q 42 answer.nix || exit 5", "starter: the evaluator is broken"),
        ('echo 99 > "$NIXBENCH_SCORE_FILE"; grep -q 42 answer.nix', "should get full marks, but got 99"),
        ('date +0.%N > "$NIXBENCH_SCORE_FILE"; exit 1', "the evaluator wavers"),
    ],
)
def test_validate_says_what_is_wrong_with_an_evaluator(bench, check, said):
    bench.task(check=check)
    done = bench.cli("validate")
    assert (done.code, said in done.out) == (1, True), done.out


def test_validate_can_check_one_solution_alone(bench):
    bench.task(check="exit 0")
    assert [bench.cli("validate", "--solution", name).code for name in ("reference", "starter")] == [0, 1]


def test_a_wrong_answer_must_fail_the_criterion_that_it_names(bench):
    index = bench.kit_task() / "answers/answers.toml"
    index.write_text(index.read_text().replace('fails = "greets-by-default"', 'fails = "keeps-its-name"'))
    assert "wrong/new-default: should fail keeps-its-name" in bench.cli("validate").out


def test_an_answer_can_delete_files(bench):
    bench.task(
        check="test ! -e answer.nix", files={"answers/answers.toml": '[right.gone]\ndelete = ["answer.nix"]'}
    )
    answers = bench.cli("validate", "--json").json["tasks"][0]["answers"]
    assert {answer["name"]: answer["outcome"] for answer in answers} == {
        "reference": "fail",
        "starter": "fail",
        "right/gone": "pass",
    }


def test_a_missing_canary_is_a_problem(bench):
    bench.task()
    write(bench.tasks, {"corpus.toml": 'canary = "tweet"'})
    assert "prompt.md lacks the corpus's canary" in bench.cli("validate").out


def test_audit_finds_what_a_foreign_evaluator_misses_until_it_is_recorded(bench):
    numbers = " ".join(map(str, range(8)))
    reference = f"let unchecked = true; in builtins.foldl' builtins.add 6 (map (n: n + 1) [ {numbers} ]) * 1 * 1 + 0 + 0\n"
    folder = bench.task(check=EVALUATE, files={"reference/answer.nix": reference})
    found = bench.cli("audit", "--json")
    assert found.code == 1
    assert len(found.json["survivors"]) == 2
    assert all("true" in survivor["description"] for survivor in found.json["survivors"])
    assert found.json["killed"] == found.json["mutants"] - 2 > 15
    reasons = "".join(f'"{survivor["id"]}" = "Never used."\n' for survivor in found.json["survivors"])
    write(folder, {"answers/answers.toml": f"[equivalent]\n{reasons}"})
    again = bench.cli("audit", "--json")
    assert (again.code, again.json["equivalent"], again.json["survivors"]) == (0, 2, [])
    write(folder, {"answers/answers.toml": f'[equivalent]\n{reasons}stale = "Gone."'})
    assert "there is no mutant stale" in bench.cli("audit").out
    assert bench.cli("audit", "--json", "--sample", 3).json["mutants"] == 3


def test_audit_does_not_credit_an_evaluator_that_rejects_everything(bench):
    bench.task(check="exit 1")
    done = bench.cli("audit")
    assert (done.code, "the reference doesn't pass" in done.out) == (1, True)


def test_a_verdict_that_holds_only_on_the_stand_in_is_found(bench, real_trees):
    folder = bench.kit_task()
    assert bench.cli("validate", "--real-trees", "--solution", "reference").code == 0
    probes = (folder / "tests/observe.nix").read_text()
    write(folder, {"tests/observe.nix": probes.replace("name = ", "name = assert !pkgs ? xeyes; ")})
    assert (
        "keeps-its-name holds only on the stand-in"
        in bench.cli("validate", "--real-trees", "--solution", "reference").out
    )
