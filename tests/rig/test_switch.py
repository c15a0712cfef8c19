"""The rig's choice of units in a switch, on the kinds of case that NixOS tests its own with.

One host has a unit for each case and switches once, and what its units then did is read from their log.
"""

import json

import pytest

from nixbench.kit import Unmet

LOG = "/usr/rig/bash -c 'echo %n {} >>/run/actions'"


def service(*lines, unit=(), reload="reload"):
    verbs = {"ExecStart": "start", "ExecStop": "stop", "ExecReload": reload}
    actions = [f"{key}={LOG.format(verb)}" for key, verb in verbs.items() if verb]
    return "\n".join(
        ["[Unit]", *unit, "[Service]", "Type=oneshot", "RemainAfterExit=yes", *actions, *lines, ""]
    )


PLAIN, CHANGED = service(), "Environment=A=1"
ANEW, RESTARTED = ["stop", "activate", "start"], ["activate", "stop", "start"]
RELOADED, UNTOUCHED = ["activate", "reload"], ["activate"]
# Each has the service before, the service after, and what happens to it around the activation.
CASES = {
    "same": (PLAIN, PLAIN, UNTOUCHED),
    "added": (None, PLAIN, ["activate", "start"]),
    "removed": (PLAIN, None, ["stop", "activate"]),
    "removed-but-kept": (service(unit=["X-StopOnRemoval=false"]), None, UNTOUCHED),
    "changed": (PLAIN, service(CHANGED), ANEW),
    "setting-dropped": (service(CHANGED), PLAIN, ANEW),
    "only-spacing": (service(CHANGED), service("# A note", "Environment = A=1"), UNTOUCHED),
    "described": (PLAIN, service(unit=["Description=New", "OnFailure=same.service"]), UNTOUCHED),
    "installed": (PLAIN, service("[Install]", "WantedBy=basic.target"), UNTOUCHED),
    "new-section": (PLAIN, service("[X-Test]", "A=1"), ANEW),
    "not-stopped": (PLAIN, service(CHANGED, "X-StopIfChanged=false"), RESTARTED),
    "not-restarted": (PLAIN, service(CHANGED, "X-RestartIfChanged=false"), UNTOUCHED),
    "refuses-stop": (PLAIN, service(CHANGED, unit=["RefuseManualStop=yes"]), UNTOUCHED),
    "only-by-hand": (PLAIN, service(CHANGED, unit=["X-OnlyManualStart=yes"]), UNTOUCHED),
    "reloads": (PLAIN, service(CHANGED, "X-ReloadIfChanged=true"), RELOADED),
    "restart-trigger": (service(unit=["X-Restart-Triggers=a"]), service(unit=["X-Restart-Triggers=b"]), ANEW),
    "reload-trigger": (
        service(unit=["X-Reload-Triggers=a"]),
        service(unit=["X-Reload-Triggers=b"]),
        RELOADED,
    ),
    "reload-trigger-added": (PLAIN, service(unit=["X-Reload-Triggers=a"]), RELOADED),
    "reload-trigger-dropped": (service(unit=["X-Reload-Triggers=a"]), PLAIN, UNTOUCHED),
    "reload-trigger-and-more": (PLAIN, service(CHANGED, unit=["X-Reload-Triggers=a"]), ANEW),
    "new-reload": (service(reload="old"), PLAIN, RELOADED),
    "reload-dropped": (PLAIN, service(reload=None), UNTOUCHED),
    "asked-to-restart": (PLAIN, PLAIN, RESTARTED),
    "asked-to-reload": (PLAIN, PLAIN, RELOADED),
    "behind-socket": (PLAIN, service(CHANGED), ["stop", "activate"]),
    "beside-socket": (PLAIN, service(CHANGED, "X-NotSocketActivated=true"), ANEW),
    "behind-path": (PLAIN, service(CHANGED), ANEW),
}
OTHERS = {
    "stopped": ["activate", "start"],
    "template@changed": ANEW,
    "template@same": UNTOUCHED,
    "template@removed": ["stop", "activate"],
    "of-target": ANEW,
}
ACTIVATION = """
echo activate activate >>/run/actions
mkdir -p /run/nixos
echo asked-to-restart.service >/run/nixos/activation-restart-list
echo asked-to-reload.service >/run/nixos/activation-reload-list
"""


def generation(rig, side):
    """0 is before, and 1 is after."""
    units = {f"{name}.service": case[side] for name, case in CASES.items() if case[side]}
    idle = {f"{name}.service": units.pop(f"{name}.service") for name in ("behind-socket", "behind-path")}
    units |= {
        f"{name}.socket": f"[Socket]\nListenStream=/run/{name}\n"
        for name in ("behind-socket", "beside-socket")
    }
    units["behind-path.path"] = "[Path]\nPathExists=/run/never\n"
    units["clock.timer"] = f"[Timer]\nUnit=same.service\nOnActiveSec={1 + side}y\n"
    units["stopped.service"] = service(unit=[f"X-Reload-Triggers={side}"])
    units["group.target"] = "[Unit]\nX-StopOnReconfiguration=true\nWants=of-target.service\n"
    idle |= {
        "template@.service": PLAIN,
        "of-target.service": service(unit=["PartOf=group.target", "Before=group.target"]),
    }
    for instance, value in {"changed": side, "same": 0, "removed": None if side else 0}.items():
        if value is not None:
            units[f"template@{instance}.service.d/overrides.conf"] = f"[Service]\nEnvironment=A={value}\n"
    fstab = (
        f"tmpfs /resized tmpfs size={1 + side}m\n"
        + ("tmpfs /new" if side else "tmpfs /old")
        + " tmpfs defaults\n"
    )
    settings = {"units": units, "idle": idle, "fstab": fstab, "activation": ACTIVATION if side else ""}
    return rig.make("{ json }: host (builtins.fromJSON json)", "--argstr", "json", json.dumps(settings))


@pytest.fixture(scope="module")
def switched(shared_rig):
    host = shared_rig.host("switched", generation(shared_rig, 0))
    host.start()
    host.succeed("systemctl start behind-socket behind-path", "systemctl stop stopped", "touch /resized/kept")
    host.succeed(": >/run/actions")
    host.switch(generation(shared_rig, 1))
    return host, [line.split() for line in host.succeed("cat /run/actions").splitlines()]


@pytest.mark.parametrize(
    ("name", "expected"), [*((n, case[2]) for n, case in CASES.items()), *OTHERS.items()]
)
def test_what_a_switch_does_to_a_service(switched, name, expected):
    assert [verb for unit, verb in switched[1] if unit in (f"{name}.service", "activate")] == expected


def test_sockets_timers_and_mounts_follow_a_switch(switched):
    host = switched[0]
    host.wait_for_unit("behind-socket.socket")
    assert "2y" in host.get_unit_property("clock.timer", "TimersMonotonic")
    host.succeed("mountpoint /new", "test -e /resized/kept", "findmnt /resized | grep size=2048k")
    host.fail("mountpoint /old")


def test_a_failed_switch_is_unmet_and_the_host_can_go_back(shared_rig):
    host = shared_rig.booted("host { }", "failing")
    good = host.system
    bad = shared_rig.make(
        'host { units."bad.service" = "[Service]\\nType=oneshot\\nExecStart=/usr/rig/false"; }'
    )
    with pytest.raises(Unmet, match=r"exited 4: .*failed: bad\.service"):
        host.switch(bad)
    with pytest.raises(Unmet, match="exited 2"):
        host.switch(shared_rig.make('host { activation = "exit 1"; }'))
    host.switch(good)
    host.reboot()
    assert host.succeed("readlink /run/current-system") == f"{good}\n"


def test_a_check_that_fails_stops_a_switch_unless_it_is_forced(shared_rig):
    host = shared_rig.booted("host { }", "inhibited")
    first, second = host.system, shared_rig.make('host { activation = "true"; }')
    host.write("/run/inhibited", "")
    assert host.try_switch(second).code == 1
    assert host.succeed("readlink /run/current-system") == f"{first}\n"
    host.succeed(f"NIXOS_NO_CHECK=1 {second}/bin/switch-to-configuration switch")
    assert host.succeed("readlink /run/current-system") == f"{second}\n"


def test_a_switch_goes_on_when_a_users_manager_has_just_ended(shared_rig):
    host = shared_rig.booted("host { }", "logged-out")
    host.write("/run/user/0/systemd/private", "")
    host.switch(shared_rig.make('host { units."new.service" = "[Service]\\nExecStart=/usr/rig/sleep inf"; }'))
    host.wait_for_unit("new.service")
