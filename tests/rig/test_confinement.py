"""The candidate is root on its hosts, and that is all."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from nixbench.kit import Unjudged, Unmet
from nixbench.rig.inside.keeper import PREFIX
from nixbench.rig.privileges import cgroup_parent
from tests.support.bench import wait_until
from tests.support.rig import OpenRig

HARNESS = """
import sys
from nixbench.trial.workshop import WorkshopSettings, open_workshop
from tests.support.rig import OpenRig
with open_workshop(WorkshopSettings()) as workshop, OpenRig(workshop) as rig:
    rig.booted("host { }")
    print("up", flush=True)
    sys.stdin.read()
"""


def test_a_host_sees_nothing_of_the_harness_or_of_other_machines(rig, tmp_path):
    (tmp_path / "answer").write_text("42")
    client, host = rig.client("client"), rig.booted("host { }")
    client.succeed("touch /expected; setsid --fork sleep 4242 </dev/null >/dev/null 2>&1")
    host.fail(f"test -e {tmp_path}", "test -e /machines", "test -e /authority", "test -e /expected")
    assert not {"server", "4242"} & set(host.succeed("ps -eo args").split())
    # The first process has only what it opened itself, and none of the server's files.
    assert not [line for line in host.succeed("readlink /proc/1/fd/*").split() if "/reports/" in line]


def test_a_host_cannot_change_the_store_or_the_programs(rig):
    host = rig.booted("host { }")
    for folder in ("/nix/store", "/usr/rig", "/usr/inside", "/usr/authority", "/lib64"):
        host.fail(f"mount -o remount,bind,rw {folder} && touch {folder}/mine")


def test_a_build_cannot_put_a_link_in_place_of_the_store(rig):
    with pytest.raises(Unmet, match="doesn't build"):
        rig.make('run "moves" { } "mv /nix/store /nix/moved && touch $out"')


def test_links_that_a_host_leaves_on_its_disk_lead_nowhere_else_after_a_reboot(rig):
    client, host = rig.client("client"), rig.booted("host { }")
    swap = "import os; os.rename('/usr', '/old'); os.symlink('/machines/client/disk/usr', '/usr')"
    host.succeed("python3", stdin=swap)
    host.crash()
    host.start()
    host.succeed("touch /usr/from-host")
    client.fail("test -e /usr/from-host")


def test_no_machine_reaches_a_server_outside(rig):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        client = rig.client("client", "192.0.2.9/24")
        client.fail(f"nc -z -w 1 127.0.0.1 {port}")
        assert client.succeed("ls /sys/class/net").split() == ["eth0", "lo"]


@pytest.mark.parametrize(
    ("command", "breach"),
    [
        ("mount -t tmpfs mine /tmp; head -c 400M /dev/zero >/tmp/big; sleep 60", "memory"),
        ("python3 -c 'import time; held = b\"x\" * 400 * 2**20; time.sleep(60)'", "memory"),
        ("for _ in {1..70}; do sleep 60 & done; wait", "processes"),
    ],
)
def test_a_rig_is_ended_at_its_limits(workshop, namespaces, command, breach):
    with OpenRig(workshop, memory_mib=300, processes=60) as rig, pytest.raises((Unjudged, Unmet)):
        rig.client("greedy").succeed(command)
    assert rig.end.breach == breach


@pytest.mark.parametrize("keepers_too", [False, True])
def test_nothing_is_left_after_the_harness_is_killed(workshop, namespaces, keepers_too):
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", HARNESS], stdin=-1, stdout=-1, cwd=root) as harness:
        assert harness.stdout.readline() == b"up\n"
        family = psutil.Process(harness.pid).children(recursive=True)
        places = {
            Path(f"/proc/{each.pid}/cgroup").read_text().partition("0::")[2]
            for each in family
            if each.is_running()
        }
        (name,) = {part.strip() for place in places for part in place.split("/") if part.startswith(PREFIX)}
        (cgroup,) = cgroup_parent().rglob(name)
        keepers = [each.pid for each in family[:2] if keepers_too and "keeper" in each.cmdline()]
        for pid in (*keepers, harness.pid):
            os.kill(pid, signal.SIGKILL)

    def has_ended(process):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE

    wait_until(lambda: all(map(has_ended, family)))
    assert len(keepers) == 2 * keepers_too
    if keepers_too:
        with OpenRig(workshop) as rig:
            rig.client("next")
    wait_until(lambda: not cgroup.exists())
