"""The `rig` command that an agent has in a task with a staging network."""

import shutil
import subprocess
from pathlib import Path

import pytest

from nixbench.api import Episode, load_tasks
from tests.support.rig import TASK

STAGING = Path(__file__).with_name("staging")


@pytest.fixture
def task(bench, programs):
    folder = shutil.copytree(TASK, bench.tasks / "greeting")
    shutil.copytree(STAGING, folder / "staging")
    (folder / "metadata.toml").write_text("staging = true\n" + (TASK / "metadata.toml").read_text())
    return folder


def test_an_agent_boots_switches_and_goes_back(bench, task, namespaces):
    done = bench.run((STAGING / "session.sh").read_text() + 'grep -c "rig --help" "$NIXBENCH_PROMPT"')
    *lines, notices = done.file("agent.log").read_text().splitlines()
    said = {name: text.strip() for name, _, text in (line.partition(": ") for line in lines)}
    assert "start the hosts with `rig up`" in said["early"]
    assert "web: generation 1, running" in said["up"]
    assert [said[step][-5:] for step in ("old", "new", "back", "commit")] == ["hello"] * 4
    assert (said["kept"], said["fresh"], said["unplugged"], said["judge"]) == (
        "one two",
        "one",
        "0",
        "unseen",
    )
    assert "web.service" in said["journal"]
    assert "there is no host wep; these are: web" in said["unknown"]
    assert "web has no cable at usb0; these are: eth0" in said["socket"]
    assert "syntax error" in said["broken"]
    assert (said["down"], notices, done.result["outcome"]) == ("web: down", "1", "pass")


def test_hosts_past_the_trials_limits_end_and_the_agent_goes_on(bench, task, namespaces):
    flood = "rig run web 'for n in $(seq 150); do sleep 600 & done; wait'"
    script = f"rig up; {flood}; rig up >/dev/null && echo again; sed -i s/8080/80/ settings.nix"
    done = bench.run(script, "--max-processes", "100")
    assert done.file("agent.log").read_text().endswith("rig has ended\nagain\n")
    assert done.result["outcome"] == "pass"


def test_an_editors_user_has_it_too_in_a_shell_with_another_cache(bench, task, namespaces):
    script = bench.cli("start", "greeting", "tree", "--json").json["environment"]
    steps = '. "$0"; trap "rig down" EXIT; rig up >/dev/null; cd /; rig run web cat /var/lib/orders'
    shell = ["env", f"NIXBENCH_CACHE={bench.root / 'empty'}", "sh", "-ec", steps, script]
    done = subprocess.run(shell, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "one\n", "")


def test_an_episode_has_it_too(bench, task, namespaces):
    with Episode(load_tasks(bench.tasks)[0]) as episode:
        assert episode.run("rig up").code == 0
        assert episode.run("rig run web cat /var/lib/orders").stdout == "one\n"


def test_a_staging_folder_without_its_files_is_named(bench, task):
    (task / "staging/scene.py").unlink()
    done = bench.cli("run", "greeting", "--agent-cmd", "true")
    assert (done.code, "staging/scene.py: no such file" in done.err) == (2, True)
