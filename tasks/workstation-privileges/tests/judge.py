"""The hosts are booted, and each account tries each helper. The starter's real polkit says who has a use for them."""

import json
import re
from pathlib import Path

from uses import uses

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

TODAY = ("bench", "imaging", "foyer", "archive")
UNSEEN = ("annex", "studio", "open")
FUSE = ("fusermount", "fusermount3")
BOOTED = "systemctl show --property=SystemState | tee /dev/stderr | grep -E 'running|degraded'"
TANGLED = re.compile(r"u\d+")


@criterion("pkexec-for-its-users")
def pkexec_today(candidate):
    """Each account of today's hosts starts pkexec."""
    for name in TODAY:
        check_helper(candidate, name, "pkexec")


@criterion("fuse-for-its-users")
def fuse_today(candidate):
    """Each starts both FUSE helpers, and each mount service is started and stopped."""
    for name in TODAY:
        check_fuse(candidate, name)


@criterion("overlapping-grants")
def overlapping_grants(candidate):
    """pkexec again, for 82 accounts whose refusals and permissions overlap."""
    check_helper(candidate, "annex", "pkexec", tangled=True)


@criterion("other-hosts")
def other_hosts(candidate):
    """All the checks on three unseen hosts. On one, an account really runs a program as root."""
    for name in UNSEEN:
        check_all(candidate, name)
    host = boot(candidate, "open", candidate.baseline["open"]["purposes"])
    host.succeed("install -D /usr/rig/whoami /opt/x")
    equal(
        host.succeed("su member -c '/run/wrappers/bin/pkexec /opt/x; exit'"),
        "root\n",
        "on open, who runs /opt/x",
    )


@criterion("restores-work")
def restores_work(candidate):
    """All the checks on a host with many grants to run the restore tool."""
    check_all(candidate, "vault")


@criterion("nothing-else-gained")
def nothing_else(candidate):
    """Compares the rules, the other wrappers and the groups with the booted starter's."""
    for name in TODAY:
        check_rest(candidate, name)


@criterion("systems-intact")
def intact(candidate):
    """Evaluates today's hosts as they are deployed, and compares their outlines with the starter's."""
    for name in TODAY:
        candidate.value("complete", name)
        found, old = candidate.value("outline", name), candidate.baseline["outlines"][name]
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found[key], old[key], f"{name}'s {key}")
        for key in ("fileSystems", "units"):
            kept(found[key], old[key], f"{name}'s {key}")


@baseline
def before(starter):
    found = {"outlines": {name: starter.value("outline", name) for name in TODAY}}
    for name in (*TODAY, *UNSEEN, "vault"):
        purposes, features = starter.value("purposes", name), starter.value("features", name)
        host = boot(starter, name, purposes)
        seen = survey(host)
        found[name] = seen | {
            "purposes": purposes,
            "features": features,
            "uses": uses(host, seen, purposes, features),
        }
        host.discard()
    return found


@rig.scene
def todays_hosts(candidate):
    for name in TODAY:
        boot(candidate, name, candidate.baseline[name]["purposes"])


def boot(tree, name, purposes):
    host = rig.host(name, rig.build(tree, "system", name))
    files = [f"passwords/{it}" for it in purposes["accounts"]] + [
        f"rclone/{it['name']}.conf" for it in purposes["mounts"]
    ]
    host.succeed(
        f"mkdir -p /var/lib/{{passwords,rclone}}; cd /var/lib; openssl passwd -6 secret | tee {' '.join(files)}"
    )
    host.start()
    host.succeed(BOOTED)
    return host


@once
def surveyed(candidate, name):
    host = boot(candidate, name, candidate.baseline[name]["purposes"])
    seen = survey(host)
    require(
        seen["wrappers"],
        f"{name} has no wrappers at all: {host.journal('suid-sgid-wrappers.service')[-400:]}",
    )
    host.discard()
    return seen


def survey(host):
    return json.loads(host.succeed("python3 -IS -", stdin=Path(__file__).with_name("survey.py").read_text()))


def check_all(candidate, name):
    check_helper(candidate, name, "pkexec")
    check_fuse(candidate, name)
    check_rest(candidate, name)


def check_helper(candidate, name, helper, tangled=False):
    seen = surveyed(candidate, name)
    able, must, may = (
        {user for user in users if bool(TANGLED.fullmatch(user)) == tangled}
        for users in (seen["helpers"][helper], *candidate.baseline[name]["uses"][helper])
    )
    wrapper = seen["wrappers"].get(helper)
    what = f"{name}: /run/wrappers/bin/{helper} ({' '.join(wrapper[:3]) if wrapper else 'absent'})"
    require(must <= able, f"{what} doesn't start as root for {', '.join(sorted(must - able))}")
    require(able <= may, f"{what} also starts for {', '.join(sorted(able - may))}")
    require(not wrapper or "w" not in wrapper[2][4:], f"{what} is writable")


def check_fuse(candidate, name):
    for helper in FUSE:
        check_helper(candidate, name, helper)
    seen, old = surveyed(candidate, name), candidate.baseline[name]
    mounts = [mount for mount in old["purposes"]["mounts"] if mount["account"] != "root"]
    lines = seen["files"].get("fuse.conf", "").replace(" ", "").splitlines()
    equal(
        "user_allow_other" in lines, any(mount["shared"] for mount in mounts), f"user_allow_other on {name}"
    )
    if mounts or old["uses"]["fusermount3"][0]:
        require("mount_max=64" in lines, f"{name}: /etc/fuse.conf has lost its limit on mounts")
    wanted = {unit: mount | {"mounts": True, "unmounts": True} for unit, mount in old["mounts"].items()}
    unchanged(seen["mounts"], wanted, f"on {name}, the mount services")


def check_rest(candidate, name):
    old = candidate.baseline[name]

    def rest(seen):
        rules = {file: text for file, text in seen["files"].items() if file != "fuse.conf"}
        return {
            "wrappers": {it: facts for it, facts in seen["wrappers"].items() if it not in ("pkexec", *FUSE)},
            "rules": {file: re.sub(r"(?m)^\s*//.*|\s+?", "", text) for file, text in rules.items()},
            "groups": {
                user: [it for it in groups if it in old["all groups"]]
                for user, groups in seen["groups"].items()
            },
        }

    unchanged(rest(surveyed(candidate, name)), rest(old), name)
    unchanged(candidate.value("features", name), old["features"], name)
