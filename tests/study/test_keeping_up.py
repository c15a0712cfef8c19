"""Results stay useful as tasks are added and evaluators change."""

import shutil

from tests.support.bench import SOLVE, write

STRICTER = {"tests/check.sh": '[ "$(cat answer.nix)" = 43 ]\n'}
REWORDED = {"tests/check.sh": "grep -qx 42 answer.nix\n"}


def ran(done):
    """Each run's tasks, and whether it is a regrade."""
    return [(list(run["planned"]), bool(run["metadata"]["regraded_from"])) for run in done.json["runs"]]


def front(bench):
    board = bench.cli("report", "--json").json["boards"][0]
    return board["task_count"], {row["agent_id"]: (row["runs"], row["pass_at_1"]) for row in board["rows"]}


def test_missing_runs_just_what_a_configuration_lacks(bench):
    bench.task("one")
    bench.task("two", "false")
    bench.run(SOLVE, "--agent-id", "a")
    bench.task("three")
    again = ("--agent-id", "a", "--missing", "--trials", 2)
    assert bench.run(SOLVE, *again, "--dry-run").json["runs"] == [["three"], ["one", "three", "two"]]
    assert ran(bench.run(SOLVE, *again)) == [(["three"], False), (["one", "three", "two"], False)]
    assert front(bench) == (3, {"a": (2, 2 / 3)})
    done = bench.run(SOLVE, *again)
    assert (done.code, done.json["study_id"], done.json["runs"], "Nothing is missing" in done.err) == (
        0,
        None,
        [],
        True,
    )
    other = bench.run(SOLVE, *again, "--model", "another", "--dry-run")
    assert (len(other.json["runs"]), "differ in their model" in other.err) == (2, True)


def test_missing_regrades_a_stale_tree_and_gives_the_agent_only_changed_problems(bench):
    folders = [bench.task(name) for name in ("evaluator", "prompt", "same")]
    bench.run(SOLVE, "--agent-id", "a")
    write(folders[0], STRICTER)
    write(folders[1], {"prompt.md": "Another wish."})
    assert ran(bench.run(SOLVE, "--agent-id", "a", "--missing")) == [
        (["evaluator"], True),
        (["prompt"], False),
    ]
    assert front(bench) == (3, {"a": (1, 2 / 3)})


def test_a_top_up_can_be_resumed(bench):
    bench.task("one")
    command = f'[ "$OUTAGE_KEY" = "$NIXBENCH_TASK_ID" ] && exit 75; {SOLVE}'
    bench.run(command, "--agent-id", "a", "--env", "OUTAGE_KEY", OUTAGE_KEY="two")
    bench.task("two")
    done = bench.run(command, "--agent-id", "a", "--env", "OUTAGE_KEY", "--missing", OUTAGE_KEY="two")
    assert done.code == 3
    assert ran(bench.cli("resume", done.json["study_id"], "--json", OUTAGE_KEY="no")) == [(["two"], False)]
    assert front(bench) == (2, {"a": (1, 1)})


def test_regrade_all_brings_every_stale_result_up_to_date_once(bench):
    changed, _ = bench.task("changed"), bench.task("same")
    bench.run(SOLVE, "--agent-id", "a", "--trials", 2)
    shutil.rmtree(bench.results / "studies")
    bench.run("echo 43 >answer.nix", "--agent-id", "b", "--results-dir", bench.results / "another machine")
    write(changed, STRICTER)
    bench.run("echo 43 >answer.nix", "--agent-id", "c")
    assert "regrade --all" in bench.cli("compare", "a", "c").err
    done = bench.cli("regrade", "--all", "--json")
    assert ran(done) == [(["changed"], True)] * 3
    assert [change["after"] for change in done.json["changed"]] == ["fail", "fail", "pass"]
    assert front(bench) == (2, {"a": (2, 0.5), "b": (1, 0.5), "c": (1, 0.5)})
    assert "regrade --all" not in bench.cli("report").out
    done = bench.cli("regrade", "--all", "--json")
    assert (done.code, done.json["runs"]) == (0, [])
    write(changed, REWORDED)
    assert len(bench.cli("regrade", "--all", "--json").results) == 4
    assert front(bench) == (2, {"a": (2, 1), "b": (1, 0), "c": (1, 0)})


def test_a_regraded_failure_keeps_its_place_before_a_second_try(bench):
    folder, _ = bench.task("one"), bench.task("two")
    command = ("echo $ANSWER_KEY >answer.nix", "--agent-id", "a", "--env", "ANSWER_KEY")
    bench.run(*command, ANSWER_KEY="0")
    write(folder, REWORDED)
    bench.run(*command, "--task", "one", ANSWER_KEY="42")
    bench.cli("regrade", "--all")
    assert front(bench) == (2, {"a": (1, 0)})


def test_regrade_all_names_what_it_leaves_and_does_the_rest(bench):
    folders = {name: bench.task(name) for name in ("damaged", "fine", "gone", "prompt")}
    results = {result["task_id"]: result for result in bench.run(SOLVE).results}
    for folder in folders.values():
        write(folder, REWORDED)
    write(folders["prompt"], {"prompt.md": "Another wish."})
    shutil.rmtree(folders["gone"])
    write(bench.root, {results["damaged"]["diff_path"]: ""})
    done = bench.cli("regrade", "--all", "--json")
    assert ran(done) == [(["fine"], True)]
    assert [trial["task_id"] for trial in done.json["left_stale"]] == ["damaged", "gone", "prompt"]
    assert all(words in done.err for words in ("restore it", "is not in", "run-all --missing"))
    assert [bench.cli("regrade", *words).code for words in ((), ("x", "--all"))] == [2, 2]


def test_hand_gradings_add_up_and_only_the_first_of_each_counts(bench):
    write(bench.root, {"right/answer.nix": "42\n", "wrong/answer.nix": "1\n"})
    for name, folder in (
        ("one", "right"),
        ("two", "wrong"),
        ("three", "right"),
        ("two", "right"),
        ("one", "right"),
    ):
        bench.task(name)
        bench.cli("grade", name, folder, "--agent-id", "editor")
    (board,) = bench.cli("report", "--json").json["boards"]
    assert [board["rows"][0][key] for key in ("runs", "passed", "score", "waiting")] == [1, 2, 200, 2]
    assert bench.cli("site", "site").code == 0
    assert len(list((bench.root / "site/trials").glob("*/*.html"))) == 5
    for name in ("one", "two", "three"):
        write(bench.tasks / name, REWORDED)
    assert len(bench.cli("regrade", "--all", "--json").json["study_ids"]) == 1
    assert front(bench) == (3, {"editor": (1, 2 / 3)})
