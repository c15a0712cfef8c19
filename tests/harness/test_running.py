"""The main job, as a user meets it."""

import json
import os
import pty
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from nixbench.files import shipped
from nixbench.sandbox.command_line import CommandLine
from tests.support.bench import CRITERIA, EVALUATE, SOLVE, write

PUBLIC_FIELDS = {
    *(
        "task_id",
        "name",
        "category",
        "difficulty",
        "solution_mode",
        "passed",
        "score",
        "max_score",
        "created_at",
    ),
    *("workdir", "result_dir", "diff_path", "score_valid", "score_detail", "agent", "check"),
}
OWN_FIELDS = {
    "schema_version",
    "outcome",
    "reason",
    "criteria",
    "task_digest",
    "agent_id",
    "isolation",
    "usage",
}


def test_a_study_leaves_the_documented_files_and_fields(bench):
    bench.task(check=EVALUATE)
    done = bench.run(SOLVE, "--trials", 2, "--model", "m", "--effort", "low", "--label", "L", "--series", "S")
    assert done.code == 0
    for run in done.json["runs"]:
        assert re.fullmatch(r"\d{8}T\d{6}Z-[0-9a-f]{8}", run["run_id"])
        folder = bench.results / run["run_id"]
        names = {path.name for path in (folder / "answer").iterdir()}
        assert names == {"result.json", "score.json", "agent.log", "check.log", "diff.patch"}
        result = json.loads((folder / "answer/result.json").read_text())
        assert set(result) >= PUBLIC_FIELDS | OWN_FIELDS
        assert set(result["check"]) == {"command", "returncode", "duration_seconds", "timed_out", "log_path"}
        assert (result["workdir"], result["usage"]["cost_usd"], result["isolation"]) == (
            None,
            None,
            "bubblewrap",
        )
        assert json.loads((folder / "summary.json").read_text()) == run
        assert (run["passed"], run["failed"], run["score"], run["tasks"]) == (1, 0, 100, [result])
        assert [run["metadata"][key] for key in ("model", "effort", "label", "series")] == [
            "m",
            "low",
            "L",
            "S",
        ]
    study = json.loads((bench.results / "studies" / done.json["study_id"] / "summary.json").read_text())
    assert (study["trial_count"], study["task_count"], len(study["trials"])) == (2, 1, 2)
    assert study["estimates"]["passed"] == {"runs": 2, "mean": 1, "min": 1, "max": 1, "ci95": [1, 1]}


@pytest.mark.parametrize("isolation", ["bubblewrap", "none"])
def test_the_agent_can_evaluate_build_and_check_a_flake(bench, isolation):
    flake = (
        '{ inputs.nixpkgs.url = "nixpkgs"; outputs = { nixpkgs, ... }: { checks = builtins.mapAttrs (_: pkgs: '
        '{ it = pkgs.runCommand "it" { } "touch $out"; }) '
        "{ inherit (nixpkgs.legacyPackages) x86_64-linux aarch64-linux; }; }; }"
    )
    bench.task(files={"starter/flake.nix": flake})
    build = 'nix-build --no-out-link -E \'(import <nixpkgs> { }).runCommand "n" { } "echo 6 > $out"\''
    command = f'set -e; nix flake check; cat "$NIXBENCH_PROMPT"; nix eval --expr "7 * $(cat "$({build})")" > answer.nix'
    if isolation == "none":
        # Nix itself can't keep a store under a path with a space.
        bench.env.pop("TMPDIR")
    done = bench.run(command, "--isolation", isolation)
    assert (done.result["outcome"], done.result["isolation"]) == ("pass", isolation), done.log
    assert "Make answer.nix" in done.log


def test_the_worktree_is_a_clean_repository_with_one_commit(bench):
    bench.task(files={"starter/.gitignore": "answer.nix\n"})
    assert (
        bench.run("git status --porcelain; git rev-list --all --count; git ls-files").log
        == "1\n.gitignore\nanswer.nix\n"
    )


def test_the_closing_table_names_unmet_criteria_and_logs(bench):
    bench.kit_task()
    done = bench.cli("run", "greeter", "--agent-cmd", "true")
    (line,) = [line for line in done.out.splitlines() if line.startswith("greeter")]
    assert (done.code, line.split()[1]) == (1, "fail")
    assert "greets-any-name" in line
    assert (bench.root / line.split()[-1] / "check.log").is_file()
    assert "[1/1] fail greeter" in done.err
    assert "\x1b" not in done.out + done.err


def test_a_terminal_gets_live_progress_and_none_of_the_agents_escapes(bench):
    bench.task()
    ours, theirs = pty.openpty()
    argv = bench.argv(
        "run-all", "--retries", 0, "--agent-cmd", r"sleep 0.5; printf '[bold]\033]0;title\007'; exit 1"
    )
    with subprocess.Popen(
        argv, stdout=theirs, stderr=theirs, env=bench.env | {"TERM": "xterm", "COLUMNS": "300"}
    ):
        os.close(theirs)
        screen = b""
        with pytest.raises(OSError, match="Input/output"):
            while True:
                screen += os.read(ours, 65536)
    os.close(ours)
    assert "━".encode() in screen
    assert b"[bold]" in screen
    assert b"\x1b]0;" not in screen


@pytest.mark.parametrize(
    ("command", "outcome", "code"),
    [
        ("no-such-program", "error", 3),
        ("./no-such-script.sh", "error", 3),
        ("exit 1", "fail", 3),
        ("ls; no-such-program", "fail", 3),
        (f"{SOLVE}; exit 1", "pass", 0),
        ("touch x; exit 1", "fail", 1),
    ],
)
def test_a_command_that_fails_is_graded_unless_it_cannot_start(bench, command, outcome, code):
    bench.task()
    done = bench.run(command)
    assert (done.result["outcome"], done.code) == (outcome, code)


def test_a_broken_evaluator_is_an_error_and_not_the_agents_failure(bench):
    bench.task(check="exit 2")
    done = bench.run(SOLVE)
    assert (done.result["outcome"], done.result["error_kind"], done.code) == ("error", "evaluator", 3)


def test_existing_evaluators_find_the_tools_and_variables_that_they_use(bench):
    check = """set -eu
        [ "$1" = "$NIXBENCH_WORKDIR" ] && [ "$1" = "$PWD" ] && [ -f "$NIXBENCH_PROMPT" ] && [ "$NIXBENCH_TASK_ID" = answer ]
        [ "$(ls "$NIXBENCH_TASK_DIR" | xargs)" = "grader metadata.toml prompt.md starter tests" ] || exit 3
        cp answer.nix "$(mktemp -d)"; touch scratch; bash -c 'echo a | sed s/a/b/ | grep -q b'
        nix eval --raw --expr 'builtins.toFile "a" "b"' | xargs test -f
        echo '{"schema_version": 2, "criteria": {"value": true, "style": false}, "notes": ["n"]}' > "$NIXBENCH_SCORE_FILE"
        python3 "$NIXBENCH_EVALUATOR_EXIT" "$NIXBENCH_TASK_DIR/metadata.toml" "$NIXBENCH_SCORE_FILE"
    """
    bench.task(
        more=CRITERIA,
        evaluator="grader/run.sh",
        owner="unknown keys are fine",
        files={"grader/run.sh": check, "NOTES": ""},
    )
    done = bench.run("true")
    assert (done.result["outcome"], done.result["score"]) == ("pass", 70), done.file("check.log").read_text()
    assert done.file("diff.patch").read_text() == ""


@pytest.mark.parametrize(
    "how", ["on PATH", "absolute", "relative", "after env", "interpreted", "in sh -c", "linked"]
)
def test_a_program_that_the_command_names_is_made_visible(bench, how):
    bench.task()
    program = bench.root / "my bin/solver"
    write(
        bench.root,
        {"my bin/solver": f"#!/usr/bin/env helper\n{SOLVE}\n", "my bin/helper": '#!/bin/sh\n. "$1"\n'},
    )
    for path in program.parent.iterdir():
        path.chmod(0o755)
    (bench.root / "link").symlink_to(program)
    command = {
        "on PATH": "true && solver --flag",
        "absolute": shlex.quote(str(program)),
        "relative": "'./my bin/solver'",
        "after env": "A=1 env B=2 timeout 60 solver",
        "interpreted": "sh 'my bin/solver'",
        "in sh -c": "sh -c 'cd . && solver'",
        "linked": "./link",
    }[how]
    done = bench.run(command, PATH=f"{program.parent}:{bench.env['PATH']}")
    assert done.result["outcome"] == "pass", done.log


@pytest.mark.parametrize(
    "command",
    [
        "./solver>/dev/null",
        'echo "$(solver)"',
        "out=`solver x`",
        '<"$NIXBENCH_PROMPT" solver',
        'bash -o pipefail -c "solver $HOME | cat"',
        "bash -euo pipefail solver",
        "sh -c './solver x'",
        "timeout -s KILL 10 env -u A solver",
        ". ./solver",
        "# don't\ncat <<E\nDon't\nE\nsolver",
        "./wrapper",
        "~/solver",
        '"$HOME/solver"',
    ],
)
def test_a_program_is_found_in_any_ordinary_form_of_command_and_only_its_own_word_changes(
    tmp_path, monkeypatch, command
):
    write(tmp_path, {"solver": "#!/bin/sh\n", "wrapper": "#!/bin/sh\nexec solver\n"})
    for path in tmp_path.iterdir():
        path.chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", f"{tmp_path}:/usr/bin:/bin")
    line = CommandLine(f"{command}\necho ./solver", tmp_path)
    assert (tmp_path / "solver" in line.needs.paths, line.missing) == (True, [])
    assert line.for_worktree(tmp_path / "empty").count("./solver") == 1


def test_data_the_worktrees_own_files_and_written_files_are_not_the_hosts(bench):
    bench.task(files={"starter/fix.sh": SOLVE})
    write(bench.root, {"fix.sh": "exit 1", "notes": "private", "made.sh": "exit 1"})
    command = f'cat >made.sh <<E\n./notes || sh ./fix.sh\nE\ncat "{bench.root}/notes"; sh made.sh; sh fix.sh; typo | cat'
    done = bench.run(command)
    assert (done.result["outcome"], "private" in done.log) == ("pass", False)
    assert "names `typo`, which is not on PATH" in done.err


def test_files_that_only_their_owner_may_open_can_be_given_to_the_agent(bench):
    bench.task()
    write(bench.root, {"solver": '#!/bin/sh\ncp "$1/n" answer.nix', "data/n": "42"})
    for name in ("solver", "data"):
        (bench.root / name).chmod(0o700)
    assert bench.run(f'./solver "{bench.root}/data"', "--mount", "data").result["outcome"] == "pass"


def test_an_evaluator_gets_the_folders_that_it_names_but_never_the_reference(bench):
    check = 'cd "$NIXBENCH_TASK_DIR"; [ -e ./reference ] && exit 2; '
    check += 'cmp ./fixtures/want tests/want && cmp tests/want "$1/answer.nix"'
    folder = bench.task(files={"run.sh": check, "fixtures/want": "42\n", "data/want": "42\n"})
    (folder / "tests/check.sh").unlink()
    (folder / "tests/check.sh").symlink_to("../run.sh")
    (folder / "tests/want").symlink_to("../data/want")
    assert bench.run(SOLVE).result["outcome"] == "pass"


def test_a_python_agent_brings_its_virtual_environment(bench):
    bench.task()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", bench.root / "venv"], check=True)
    (packages,) = bench.root.glob("venv/lib/*/site-packages")
    write(
        packages,
        {
            "library.py": "from own import ANSWER",
            "nixbench/_data/tasks/answer": "42",
            "own.pth": str(bench.root),
        },
    )
    write(
        bench.root,
        {"own/__init__.py": "import os; assert not os.path.exists(__path__[0] + '/../.env'); ANSWER = 42"},
    )
    write(bench.root, {".env": "private"})
    script = "import library, glob; assert not glob.glob(library.__file__[:-10] + 'nixbench/*'); print(library.ANSWER)"
    write(bench.root, {"agent.py": script})
    done = bench.run("python3 agent.py > answer.nix", PATH=f"{bench.root}/venv/bin:{bench.env['PATH']}")
    assert done.result["outcome"] == "pass", done.log


def test_mounts_are_read_only_and_variables_are_passed(bench):
    bench.task()
    write(bench.root, {"data/n": "4"})
    data = bench.root / "data"
    data.chmod(0o777)
    done = bench.run(
        'touch "$D/new"; echo "$(cat "$D/n")$N" > answer.nix',
        "--mount",
        data,
        "--env",
        f"D={data}",
        "--env",
        "N",
        N="2",
    )
    assert (done.result["outcome"], (data / "new").exists()) == ("pass", False)


def test_a_secret_is_masked_in_all_that_is_recorded_and_in_the_graded_tree(bench):
    secret = 'sk-"very\\secret-value'
    folder = bench.task(check="cat note; ls; readlink link")
    command = 'printf %s "$TOKEN" | head -c 5; sleep 0.1; printf %s "$TOKEN" | tail -c +6; '
    command += 'printf "%s\\n" "$TOKEN" > note; touch "$TOKEN"; ln -s "$TOKEN" link'
    done = bench.run(command, "--env", "TOKEN", "--keep-workdir", TOKEN=secret)
    assert (done.log, done.file("check.log").read_text().count("[masked]")) == ("[masked]", 3)
    for path in bench.results.rglob("*"):
        assert "secret-value" not in str(path) + (path.read_text() if path.is_file() else "")
    subprocess.run(["git", "apply", done.file("diff.patch")], cwd=folder / "starter", check=True)
    assert (folder / "starter/note").read_text() == "[masked]\n"


def test_selection_narrows_the_tasks(bench):
    bench.task("a")
    bench.task("b", category="flakes", difficulty="hard")
    bench.task("c", systems=["riscv64-linux"])

    def listed(*flags):
        return [task["id"] for task in bench.cli("list", "--json", *flags).json]

    assert (listed(), listed("--category", "flakes"), listed("--difficulty", "easy")) == (
        ["a", "b", "c"],
        ["b"],
        ["a", "c"],
    )
    assert listed("--task", "c", "--task", "a") == ["c", "a"]
    done = bench.cli("run-all", "--json", "--solution", "reference")
    assert [(r["task_id"], r["agent"], r["solution_mode"]) for r in done.results] == [
        (n, None, "reference") for n in "ab"
    ]
    assert "Left out 1 task" in done.err
    assert (
        len(bench.cli("run-all", "--json", "--solution", "starter", "--system", "riscv64-linux").results) == 3
    )


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["run", "answr", "--solution", "starter"], 'did you mean "answer"'),
        (["run-all", "--solution", "starter", "--difficulty", "hard"], "no task matches"),
        (["run-all", "--solution", "starter", "--results-dir", "tasks/out"], "inside the tasks folder"),
        (["run-all"], "say who runs"),
        (["run-all", "--agent-cmd", "x", "--solution", "starter"], "give only one"),
        (["run-all", "--agent-cmd", "x", "--trials", "0"], "above 0"),
        (["run-all", "--agent-cmd", "x", "--agent-timeout-seconds", "nan"], "above 0"),
        (["run-all", "--agent-cmd", "x", "--env", "NOT_SET_ANYWHERE"], "not set"),
        (["run-all", "--agent-cmd", "x", "--agent-id", "../x"], "--agent-id"),
        (["run-all", "--agent-cmd", "x", "--max-cost", "1"], "needs the model gateway"),
        (
            ["run-all", "--agent-cmd", "x", "--gateway", "openai", "--base-url", "http://localhost/?key=k"],
            "holds a key",
        ),
        (["task", "new", "x", "--category", ""], "blank"),
        (["run-all", "--agent", "codx", "--model", "m"], 'did you mean "codex"'),
        (["run-all", "--agent", "codex"], "needs --model"),
        (["list", "--tasks-dir", "nowhere"], "no such folder"),
        (["list", "--tasks-dir", "tasks/answer"], "is one task"),
    ],
)
def test_bad_usage_exits_2_with_the_fix_and_writes_nothing(bench, arguments, said):
    bench.task()
    done = bench.cli(*arguments)
    assert (done.code, said in done.err, bench.results.exists()) == (2, True, False), done.err


def test_start_and_grade_serve_an_agent_in_an_editor(bench, tmp_path):
    folder = bench.kit_task()
    desk = bench.root / "desk"
    started = bench.cli("start", "greeter", desk, "--json").json
    assert sorted(path.name for path in desk.iterdir()) == [".git", "NIXBENCH_PROMPT.md", "default.nix"]
    built = f'. {shlex.quote(started["environment"])} && "$(nix-build --no-out-link)/bin/greet"'
    assert subprocess.check_output(["sh", "-c", built], cwd=desk, text=True) == "Hello, world\n"
    assert bench.cli("start", "greeter", desk).code == 2
    before = bench.cli("grade", "greeter", desk)
    assert (before.code, "greets-any-name: " in before.out) == (1, True)
    write(desk, {"default.nix": (folder / "reference/default.nix").read_text()})
    after = bench.cli("grade", "greeter", desk, "--json", "--results-dir", desk / "results")
    assert (after.code, after.json["outcome"]) == (0, "pass")
    assert "results" not in Path(after.json["diff_path"]).read_text()


def test_the_demo_runs_three_agents_that_are_labelled_as_scripted(bench):
    bench.tasks = shipped("tasks")
    runs = bench.cli("demo", "--json", "--task", "host-module-paths").json["runs"]
    assert [(run["metadata"]["agent_id"], run["passed"]) for run in runs] == [
        ("scripted-reference", 1),
        ("scripted-wrong-answers", 0),
        ("scripted-idle", 0),
    ]
    assert all(run["metadata"]["config"]["scripted"] for run in runs)
    assert [bool(Path(run["tasks"][0]["diff_path"]).read_text()) for run in runs] == [True, True, False]


def test_a_worktree_can_be_graded_from_the_shell_that_has_its_tools(bench):
    bench.task()
    script = bench.cli("start", "answer", "tree", "--json").json["environment"]
    before = ["sh", "-c", '. "$0"; exec "$@"', script]
    assert bench.cli("grade", "answer", "tree", "--json", before=before).json["outcome"] == "fail"


def test_nix_processes_that_start_at_once_have_no_link_to_race_for(bench):
    bench.task()
    starts = "for n in 1 2 3 4; do nix-instantiate --eval --read-write-mode -E 7 & done; wait"
    assert bench.run(f"{starts}; ls /nix/var/nix/gcroots | grep -c profiles; true").log.split() == [*"77770"]
