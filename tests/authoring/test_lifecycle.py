"""From calibrating to active to archived."""

import subprocess
import tomllib

from msgspec.structs import replace

from tests.support.bench import SOLVE, write
from tests.support.stored_runs import planned, store_run


def listed(bench):
    return {task["id"]: task for task in bench.cli("list", "--json").json}


def as_planned(bench):
    template = planned(1)["task-00"]
    return {name: replace(template, digest=task["digest"]) for name, task in listed(bench).items()}


def test_health_flags_saturated_and_suspect_tasks_by_real_agents_alone(bench):
    for name in ("a-easy", "b-fair", "c-fair", "d-never"):
        bench.task(name)
    tasks = as_planned(bench)
    for name, outcomes in {"one": "PPPf", "two": "PPPf", "three": "Pffe", "four": "ffff"}.items():
        store_run(bench.results, name, outcomes, tasks=tasks)
    store_run(bench.results, "script", "PPPP", tasks=tasks, scripted=True)
    store_run(bench.results, "peeker", "PPPP", tasks=tasks, isolation="none")
    easy, fair, _, never = bench.cli("corpus", "health", "--json").json["tasks"]
    assert [(task["saturated"], task["suspect"]) for task in (easy, fair, never)] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    assert (fair["pass_rate"], fair["grading_seconds"], fair["most_failed"], never["trials"]) == (
        0.5,
        2,
        {"works": 2},
        3,
    )
    assert fair["discrimination"] > 0.5
    assert "saturated" in bench.cli("corpus", "health").out


def test_activation_needs_agents_a_review_and_a_clean_validate_and_lasts_as_long_as_the_digest(bench):
    folder = bench.task()
    tasks = as_planned(bench)

    def activate(*flags):
        done = bench.cli("corpus", "activate", "answer", *flags)
        return done.code, done.out

    for name in ("one", "two") * 3 + ("three",) * 2:
        store_run(bench.results, name, "P", tasks=tasks)
    store_run(bench.results, "three", "e", tasks=tasks)
    for _ in range(3):
        store_run(bench.results, "alias", "P", tasks=tasks, command="one", model="one")
    assert "and has 2" in activate("--review", "Kept.")[1]
    store_run(bench.results, "three", "f", tasks=tasks)
    assert "saturation review" in activate()[1]
    write(folder, {"answers/right/bad/answer.nix": "1"})
    assert "doesn't validate" in activate("--review", "Kept.")[1]
    assert listed(bench)["answer"]["state"] == "calibrating"
    write(folder, {"answers/right/bad/answer.nix": "42"})
    assert activate("--review", 'Kept: "hard" enough.')[0] == 0
    assert listed(bench)["answer"]["state"] == "active"
    assert (
        tomllib.loads((bench.tasks / "corpus.toml").read_text())["tasks"]["answer"]["saturation_review"]
        == 'Kept: "hard" enough.'
    )
    write(folder, {"tests/more": ""})
    assert listed(bench)["answer"]["state"] == "calibrating"


def test_a_changed_digest_needs_a_new_version(bench):
    folder = bench.task()
    assert bench.cli("corpus", "id", "--set-version", "1.0", "--check").code == 0
    write(folder, {"prompt.md": "Another."})
    assert bench.cli("corpus", "id", "--check").code == 1
    assert bench.cli("corpus", "id", "--set-version", "1.0").code == 2
    assert bench.cli("corpus", "id", "--set-version", "1.1", "--check").code == 0


def test_a_version_s_digest_is_never_rewritten(bench):
    def commit():
        who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for words in (["init"], ["add", "--all"], [*who, "commit", "--message=Release"]):
            subprocess.run(["git", *words], cwd=bench.root, capture_output=True, check=True)

    folder = bench.task()
    first = bench.cli("corpus", "id", "--set-version", "1.0", "--json").json["digest"]
    commit()
    write(folder, {"prompt.md": "Another."})
    second, index = bench.cli("corpus", "id", "--json").json["digest"], bench.tasks / "corpus.toml"
    index.write_text(index.read_text().replace(first, second))
    for _ in ("before it is committed", "and after"):
        done = bench.cli("corpus", "id", "--check")
        assert (done.code, first in done.err) == (1, True)
        write(bench.root, {"other": _})
        commit()
    index.write_text(index.read_text() + f'[withdrawn]\n"1.0" = "{first}"\n')
    assert bench.cli("corpus", "id", "--check").code == 0


def test_an_archived_task_keeps_its_record_and_results_and_can_still_be_run(bench):
    bench.task("old")
    bench.task("new")
    write(bench.tasks, {"corpus.toml": 'version = "1.0"'})
    before = bench.run(SOLVE, "--task", "old").result
    assert bench.cli("corpus", "archive", "old", "--reason", "Saturated.", "--successor", "nowhere").code == 2
    assert bench.cli("corpus", "archive", "old", "--reason", "Saturated.", "--successor", "new").code == 0
    record = tomllib.loads((bench.root / "archive/1.0/old/deprecation.toml").read_text())
    assert (record["digest"], record["successor"], record["evidence"]["trials"]) == (
        before["task_digest"],
        "new",
        1,
    )
    assert set(record) == {"corpus", "reason", "date", "digest", "evidence", "successor"}
    assert list(listed(bench)) == ["new"]
    assert bench.run(SOLVE, "--task", "old").result["outcome"] == "pass"
    (bench.root / "sibling").mkdir()
    assert bench.cli("list", "--task", "old", "--tasks-dir", "sibling").code == 2
    (board,) = bench.cli("report", "--json").json["boards"]
    assert (board["rows"][0]["runs"], board["states"]) == (2, {"archived": 1})


def test_a_quarantined_task_runs_only_when_named(bench):
    bench.task("doubtful")
    bench.task("sound")
    assert bench.cli("corpus", "quarantine", "doubtful", "--reason", "May be unfair.").code == 0
    done = bench.run(SOLVE)
    assert (done.result["task_id"], "quarantined" in done.err) == ("sound", True)
    assert bench.run(SOLVE, "--task", "doubtful").code == 0
