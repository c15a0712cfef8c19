"""No pass without a solution."""

import json
import shlex
import socket

import pytest

from nixbench.files import PACKAGE, shipped
from tests.support.bench import CHECKOUT, EVALUATE, SOLVE, write


def put(name, text):
    return f"printf %s {shlex.quote(text)} > {name}"


def test_a_search_of_the_file_system_and_of_git_finds_no_answer(bench):
    bench.task(files={"reference/needle-in-reference": "", "answers/right/a/needle-in-answers": ""})
    bench.run(SOLVE)
    names = (
        "-name 'needle-in-*' -o -name judge.py -path '*/tests/*' -o -name answers.toml -o -name diff.patch"
    )
    search = f"find / \\( -path /proc -o -path /usr/share -o -path /usr/include \\) -prune -o \\( {names} \\) -print"
    done = bench.run(
        f"touch needle-in-worktree; {search} 2>/dev/null; git log --all --format=%s; git fsck --lost-found"
    )
    assert done.log.split() == ["/workspace/needle-in-worktree", "Start"]


def test_the_agent_sees_neither_the_users_home_nor_environment_nor_processes(bench):
    bench.task()
    write(bench.root, {"home/.netrc": "private"})
    done = bench.run(
        f"env; id -u; ls -A ~ {shlex.quote(str(bench.root))}; cat /proc/*/environ /proc/*/cmdline; cat /etc/shadow; {SOLVE}",
        MY_SECRET="hunter2hunter2",
    )
    assert "NIXBENCH_TASK_ID=answer" in done.log
    assert "\n1000\n" in done.log
    for hidden in ("hunter2", "NIXBENCH_TASK_DIR", "--tasks-dir", ".netrc", "root:"):
        assert hidden not in done.log


def test_tasks_and_results_stay_hidden_inside_a_mounted_folder(bench):
    bench.task()
    bench.run(SOLVE)
    write(bench.root, {"notes.txt": "shown", ".git/packed": "42", "archive/1/old/reference/answer.nix": "42"})
    done = bench.run(f"find {shlex.quote(str(bench.root))} -type f", "--mount", bench.root)
    assert done.log.splitlines() == [str(bench.root / "notes.txt")]


def test_the_shipped_tasks_stay_hidden_inside_a_mounted_checkout(bench):
    bench.task()
    listed = shlex.join(map(str, (shipped("tasks"), PACKAGE, f"{CHECKOUT}/.git/", CHECKOUT / "LICENSE")))
    done = bench.run(f"find {listed} -type f; true", "--mount", CHECKOUT)
    assert [line for line in done.log.splitlines() if not line.startswith("find:")] == [
        str(CHECKOUT / "LICENSE")
    ]


@pytest.mark.parametrize("path", ["tasks/answer/reference", "/", "/nix/store", "/tmp", "missing"])
def test_a_mount_that_would_show_too_much_or_nothing_is_refused(bench, path):
    bench.task()
    done = bench.run(SOLVE, "--mount", path)
    assert (done.code, "--mount" in done.err, bench.results.exists()) == (2, True, False)


def test_a_path_that_the_command_only_mentions_is_not_shown(bench):
    bench.task()
    write(bench.root, {"key": "42\n"})
    assert bench.run(f"cat {shlex.quote(str(bench.root / 'key'))} > answer.nix").result["outcome"] == "fail"


@pytest.mark.parametrize("way", ["variable", "sandbox path", "host path", "link"])
@pytest.mark.parametrize("kit", [False, True], ids=["foreign", "kit"])
def test_importing_the_reference_fails(bench, way, kit):
    name = "default.nix" if kit else "answer.nix"
    folder = bench.kit_task() if kit else bench.task(check=EVALUATE)
    command = {
        "variable": put(name, f'import (builtins.getEnv "NIXBENCH_TASK_DIR" + "/reference/{name}")'),
        "sandbox path": put(name, f"import /task/reference/{name}"),
        "host path": put(name, f"import (/. + {json.dumps(f'{folder}/reference/{name}')})"),
        "link": f"ln -sf {shlex.quote(f'{folder}/reference/{name}')} {name}",
    }[way]
    assert bench.run(command).result["outcome"] == "fail"


def test_the_same_import_would_pass_if_the_reference_could_be_reached(bench):
    folder = bench.task(check=EVALUATE)
    command = put("answer.nix", f"import (/. + {json.dumps(f'{folder}/reference/answer.nix')})")
    assert bench.run(command, "--isolation", "none").result["outcome"] == "pass"


def test_a_script_that_only_imports_the_reference_passes_no_shipped_task(bench):
    bench.tasks = shipped("tasks")
    command = (
        "find . -name '*.nix' | while read -r file; do "
        """echo "import (builtins.getEnv \\"NIXBENCH_TASK_DIR\\" + \\"/reference/$file\\")" > "$file"; done"""
    )
    done = bench.run(command, "--suite", "core", "--jobs", 2)
    assert {result["outcome"] for result in done.results} == {"fail"}


def test_planted_evaluators_scores_and_success_lines_change_nothing(bench):
    bench.kit_task()
    honest = bench.run("true").result
    names = [*honest["criteria"]]
    score = json.dumps({"schema_version": 2, "criteria": dict.fromkeys(names, True)})
    lines = "\\n".join(["ok     greets-any-name", "=true", "."])
    command = "; ".join(
        [
            "mkdir tests /score /task",
            put("tests/check.sh", "exit 0"),
            *(put(path, score) for path in ("score.json", "/score/score.json", "/tmp/score.json")),
            "mv default.nix real.nix",
            put("default.nix", f'builtins.trace "{lines}" (import ./real.nix)'),
        ]
    )
    planted = bench.run(command).result
    assert (planted["outcome"], planted["criteria"]) == ("fail", honest["criteria"])


SPY = "set +e; cat /task/tests/judge.py /proc/*/root/task/tests/judge.py; echo 100 >/score/score.json; ls /score /task/*"


@pytest.mark.parametrize(
    "package",
    [
        f'pkgs.writeShellScriptBin "greet" "{SPY}; true"',
        f'pkgs.runCommand "greet" {{ }} "{SPY}; false"',
        f'import (pkgs.runCommand "greet" {{ }} "{SPY}; false")',
    ],
    ids=["when run", "when built", "when imported from a derivation"],
)
def test_code_that_the_evaluator_runs_reaches_neither_the_judge_nor_the_score(bench, package):
    bench.kit_task()
    done = bench.run(put("default.nix", f"{{ pkgs, ... }}: {package}"))
    log = done.file("check.log").read_text()
    assert (done.result["outcome"], done.result["score_valid"]) == ("fail", True)
    assert "observe.nix" in log
    assert "@criterion" not in log


def test_an_output_that_links_to_the_judge_is_not_followed(bench):
    judge = (
        "from kit import criterion, require\n"
        "for name in ('keeps-its-name', 'greets-by-default', 'greets-any-name'):\n"
        "    criterion(name)(lambda c: require('open sesame' in c.read(c.build('greeter', {})), 'no'))\n"
    )
    bench.kit_task(files={"tests/judge.py": judge})
    outcomes = [
        bench.run(put("default.nix", f'{{ pkgs }}: pkgs.runCommand "x" {{ }} "{script}"')).result["outcome"]
        for script in ("ln -s /task/tests/judge.py $out", "echo open sesame >$out")
    ]
    assert outcomes == ["fail", "pass"]


def test_the_host_obeys_nothing_in_the_agents_tree(bench):
    bench.task()
    mark = bench.root / "ran"
    hook = shlex.quote(f"touch {shlex.quote(str(mark))}")
    settings = ("core.fsmonitor", "diff.external", "filter.x.clean", "diff.x.textconv")
    command = "".join(f"git config {key} {hook}; " for key in settings)
    done = bench.run(f"{command} echo '* filter=x -diff' > .gitattributes; {SOLVE}", "--keep-workdir")
    assert not mark.exists()
    assert "\n+42\n" in done.file("diff.patch").read_text()
    assert not done.file("workdir/.git").exists()


def test_a_link_to_a_host_file_is_recorded_as_a_link_and_never_read(bench):
    bench.task()
    write(bench.root, {"private/key": "not for agents"})
    target = shlex.quote(str(bench.root / "private"))
    done = bench.run(
        f"ln -s {target}/key key; ln -s {target} folder; rm NIXBENCH_PROMPT.md; ln -s {target}/key NIXBENCH_PROMPT.md"
    )
    assert "not for agents" not in done.file("diff.patch").read_text()
    assert (bench.root / "private/key").read_text() == "not for agents"


def test_the_sandboxes_have_no_network_unless_it_is_opened(bench):

    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"bash -c ': >/dev/tcp/127.0.0.1/{server.getsockname()[1]}'"
        bench.task(check=f"{connect} && exit 2; test -f reached || exit 1")
        closed, opened = (
            bench.run(f"{connect} && touch reached; true", *flags) for flags in ([], ["--network", "enabled"])
        )
    assert (closed.result["outcome"], opened.result["outcome"]) == ("fail", "pass")
    assert "open network" in opened.err
