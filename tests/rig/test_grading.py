"""A task on the rig, through the command line."""

import shutil
import subprocess

import pytest

from nixbench.files import cache_dir
from tests.support.rig import TASK

SOLVE = "sed -i s/8080/80/ settings.nix"


@pytest.fixture
def bench(bench, programs):
    shutil.copytree(TASK, bench.tasks / "greeting")
    return bench


@pytest.mark.parametrize("isolation", ["bubblewrap", "none"])
def test_a_right_answer_passes_and_its_result_names_the_programs(bench, programs, namespaces, isolation):
    result = bench.run(SOLVE, "--isolation", isolation).result
    assert (result["outcome"], result["rig"]["kernel"]) == ("pass", "namespaces")
    assert result["rig"]["programs"] == programs.fingerprint


def test_where_no_namespace_can_be_made_the_verdict_is_the_same(bench):
    forbid = 'echo 0 >/proc/sys/user/max_user_namespaces; exec "$@"'
    before = ["unshare", "--user", "--map-root-user", "sh", "-c", forbid, "sh"]
    result = bench.cli("run-all", "--json", "--agent-cmd", SOLVE, "--isolation", "none", before=before).result
    assert (result["outcome"], result["rig"]["kernel"]) == ("pass", "user-mode-linux")


def test_a_task_that_needs_namespaces_is_never_failed_for_want_of_them(bench):
    bench.task()
    metadata = bench.tasks / "greeting/metadata.toml"
    metadata.write_text("needs_namespaces = true\n" + metadata.read_text())
    slow = {"NIXBENCH_RIG_KERNEL": "user-mode-linux"}
    done = bench.cli("run-all", "--json", "--agent-cmd", "true", **slow)
    assert (done.result["task_id"], "Left out 1 task: its hosts run only in" in done.err) == ("answer", True)
    bench.cli("start", "greeting", "tree")
    done = bench.cli("grade", "greeting", "tree", **slow)
    assert (done.code, "asks for User-Mode Linux" in done.err) == (2, True)
    assert [task["id"] for task in bench.cli("export", "harbor", "out", "--json").json["tasks"]] == ["answer"]


def test_a_failures_note_names_the_machine_the_probe_and_what_came_back(bench, namespaces):
    served, nothing_else = bench.run("echo >>settings.nix").result["score_detail"]["notes"]
    assert served.startswith("served: visitor: `# visit.sh http://192.0.2.20/` exited 7: curl: (7) Failed")
    assert nothing_else.endswith("succeeded: hello")


def test_criteria_that_would_hold_are_unjudged_when_a_host_calls_a_missing_program(bench, namespaces):
    more = 'more = "ExecStartPre=-${(import ./system.nix).package "audit"}/bin/audit";'
    result = bench.run(f"{SOLVE}; sed -i 's|}}$|{more} }}|' settings.nix").result
    assert (result["outcome"], result["unjudged"]) == ("fail", ["served", "nothing-else"])


def test_a_person_can_look_around(bench, namespaces):
    bench.cli("start", "greeting", "tree")
    lines = b"systemctl is-active web\n@visitor\ncurl -s 192.0.2.20:8080; printf '\\033[2J'\n@wep\n"
    done = subprocess.run(
        bench.argv("rig", "greeting", "tree"), input=lines, capture_output=True, cwd=bench.root, check=False
    )
    assert (done.returncode, done.stdout) == (1, b"active\nhello?[2J")
    assert b'did you mean "web"' in done.stderr


def test_list_and_doctor_tell_of_the_rig_and_a_machine_without_it_is_told_to_set_up(bench, tmp_path):
    bench.task()
    assert {row["id"]: row["rig"] for row in bench.cli("list", "--json").json} == {
        "answer": False,
        "greeting": True,
    }
    checks = bench.cli("doctor", "--json", NIXBENCH_RIG_KERNEL="user-mode-linux").json["checks"]
    (line,) = (check for check in checks if check["name"] == "rig")
    assert (line["status"], "slower than namespaces" in line["detail"]) == ("ok", True)
    assert "not graded on the rig" in bench.cli("rig", "answer", ".").err
    (tmp_path / "empty").mkdir()
    (tmp_path / "empty/toolchain").symlink_to(cache_dir() / "toolchain")
    done = bench.cli("run", "greeting", "--agent-cmd", "true", NIXBENCH_CACHE=str(tmp_path / "empty"))
    assert (done.code, "the rig's programs not set up; run `nixbench setup`" in done.err) == (2, True)
