"""The hosts are booted, and each account tries each helper. The starter's real polkit says who has a use for them."""

import json
import re
from shlex import quote

from uses import uses

from kit import baseline, criterion, equal, require, unchanged
from kit.files import fixture, fixtures
from kit.outlines import intact
from kit.rig import once, rig

TODAY = ("bench", "imaging", "foyer", "archive")
UNSEEN = ("annex", "studio", "open")
MODULES = {f"hosts/{name}": text for name, text in fixtures("inputs/hosts").items()}
FUSE = ("fusermount", "fusermount3")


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
    """pkexec again, for the accounts u0 to u81, whose refusals and permissions overlap."""
    check_helper(candidate, "annex", "pkexec", tangled=True)


@criterion("other-hosts")
def other_hosts(candidate):
    """All the checks on three unseen hosts. On one, an account really runs a program as root."""
    run = "install -D /usr/rig/whoami /opt/x; su member -c '/run/wrappers/bin/pkexec /opt/x; exit'"
    equal(surveyed(candidate, "open")[0].succeed(run), "root\n", "on open, who runs /opt/x")
    for name in UNSEEN:
        check_all(candidate, name)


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
def systems_intact(candidate):
    """Evaluates today's hosts as they are deployed, and compares their outlines with the starter's."""
    for name, old in candidate.baseline["outlines"].items():
        candidate.value("complete", name)
        intact(candidate.value("outline", name), old, name, replaced="^fuse$", free=("users", "wrappers"))
    unchanged(candidate.value("roster"), candidate.baseline["roster"], "the roster")


@baseline
def before(starter):
    found = {"outlines": {name: starter.value("outline", name) for name in TODAY}}
    for name in (*TODAY, *UNSEEN, "vault"):
        purposes = starter.variant(MODULES).value("purposes", name)
        host, seen = survey(starter, name, purposes)
        found[name] = seen | {"purposes": purposes, "uses": uses(host, seen, purposes)}
        host.discard()
    return found | {"roster": starter.value("roster")}


@rig.scene
def todays_hosts(candidate):
    return [surveyed(candidate, name) for name in TODAY]


def survey(tree, name, purposes):
    """The booted host, and what survey.py finds on it."""
    host = rig.host(name, rig.build(tree.variant(MODULES), "system", name))
    secrets = " ".join(purposes["secrets"])
    host.succeed(f"mkdir -p /var/lib/{{passwords,rclone}}; openssl passwd -6 secret | tee {secrets}")
    host.start()
    host.wait_for_unit("multi-user.target")
    return host, json.loads(host.script("survey.py"))


@once
def surveyed(candidate, name):
    host, seen = survey(candidate, name, candidate.baseline[name]["purposes"])
    require(seen["wrappers"], f"{name} has no wrappers: {host.journal('suid-sgid-wrappers.service')[-400:]}")
    return host, seen


def check_all(candidate, name):
    check_helper(candidate, name, "pkexec")
    check_fuse(candidate, name)
    check_rest(candidate, name)


def check_helper(candidate, name, helper, tangled=False):
    _, seen = surveyed(candidate, name)
    able, must, may = (
        {user for user in users if bool(re.fullmatch(r"u\d+", user)) == tangled}
        for users in (seen[helper], *candidate.baseline[name]["uses"][helper])
    )
    owner, group, mode, attributes = seen["wrappers"].get(helper, ["nobody", "nobody", "absent", {}])
    what = f"{name}: /run/wrappers/bin/{helper} ({owner} {group} {mode})"
    require(must <= able, f"{what} doesn't start as root for {', '.join(sorted(must - able))}")
    require(able <= may, f"{what} also starts for {', '.join(sorted(able - may))}")
    require("w" not in mode[4:], f"{what} is writable")
    require("system.posix_acl_access" not in attributes, f"{what} has an ACL")


def check_fuse(candidate, name):
    """This is the last check that needs the host, so it discards it."""
    for helper in FUSE:
        check_helper(candidate, name, helper)
    host, old = surveyed(candidate, name)[0], candidate.baseline[name]
    shared = [mount["shared"] for mount in old["purposes"]["mounts"] if mount["account"] != "root"]
    lines = host.execute("cat /etc/fuse.conf")[1].replace(" ", "").splitlines()
    equal("user_allow_other" in lines, any(shared), f"user_allow_other on {name}")
    if shared or old["uses"]["fusermount3"][0]:
        require("mount_max=64" in lines, f"{name}: /etc/fuse.conf has lost its limit on mounts")
    for mount in old["purposes"]["mounts"]:
        check_mount(host, f"mount-{mount['name']}.service", mount)
    host.discard()


def check_mount(host, unit, mount):
    rclone, what = host.wait_for_recorded(unit), f"{unit} on {host.name}"
    wanted = ["mount", mount["remote"], mount["where"], *["--allow-other"] * mount["shared"]]
    equal(rclone.arguments, wanted, f"the arguments of {what}")
    equal(host.succeed(f"id -nu {rclone.uid}").strip(), mount["account"], f"the account of {what}")
    if rclone.uid:
        host.fail(f"grep -E '^(CapAmb|NoNewPrivs):.*[1-9a-f]' /proc/{rclone.pid}/status # of {unit}")
    host.write(f"/run/{unit}.sh", fixture("as_mount.sh"))
    host.succeed_as(rclone.pid, f"bash /run/{unit}.sh {quote(rclone.environment['PATH'])}")
    host.stop_job(unit)
    # Nothing is mounted, so the command fails. systemd has statuses from 126 up for one that it can't start.
    stop = host.get_unit_property(unit, "ExecStop")
    require(not re.search(r"status=(12[67]|2\d\d)", stop), f"{what} can't unmount: {stop}")


def check_rest(candidate, name):
    def rest(seen):
        wrappers = {it: facts for it, facts in seen["wrappers"].items() if it not in ("pkexec", *FUSE)}
        groups = {user: [it for it in own if it in old["all groups"]] for user, own in seen["groups"].items()}
        return {"wrappers": wrappers, "rules": seen["rules"], "groups": groups}

    old = candidate.baseline[name]
    unchanged(rest(surveyed(candidate, name)[1]), rest(old), name)
