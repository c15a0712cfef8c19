"""Who has a use for each helper: what the starter's real polkit allows, and what docs/using.md adds."""

import json
from itertools import product

from kit.files import fixture

RESTORE = "/opt/lab/restore"


def ask_polkit(host, grants, groups):
    """Each account, program and target that would run, with polkit's result. Root needs no helper."""
    keepers = {name for name in groups if "backups" in groups[name]}
    named = {path + "other" * path.endswith("/") for grant in grants for path in grant["programs"]}
    targets = {name for grant in grants for name in grant["as"] if name in groups} | keepers | {"nobody"}
    pairs = [
        *product(sorted(named - {RESTORE} | {"/other"}), sorted(targets)),
        *product([RESTORE], sorted(keepers)),
    ]
    requests = json.dumps([{"program": program, "user": target} for program, target in pairs])
    host.write("/etc/polkit-1/rules.d/00-ask.rules", f"var REQUESTS = {requests};\n{fixture('ask.rules')}")
    host.succeed("systemctl restart polkit.service")
    for name in groups.keys() - {"root"}:
        account = f"setpriv --reuid {name} --regid $(id -g {name}) --init-groups"
        host.succeed(f"{account} bash -c 'pkcheck --process $$ --action-id org.freedesktop.policykit.exec'")
    for name, *results in map(str.split, host.succeed("cat /dev/shm/results").splitlines()):
        yield from ((name, *pairs[at // 2], result) for at, result in enumerate(results))


def uses(host, seen, purposes):
    """For each helper, the accounts that must be able to start it, and those that may."""
    groups, passwords = seen["groups"], seen["passwords"]
    asked = ask_polkit(host, purposes["grants"], groups) if "10-nixos.rules" in seen["rules"] else ()
    may = [
        it for it in asked if it[3] in ("yes", "auth_admin") or (it[3] == "auth_self" and it[0] in passwords)
    ]
    # A grant that waits for an administrator, where none has a password yet, can be read either way.
    admin = any("wheel" in groups[name] for name in passwords)
    must = [it for it in may if admin or it[3] != "auth_admin"]
    gamers = {name for name in groups if purposes["gamemode"] and "gamemode" in groups[name]}
    mounters = set(purposes["logins"] if purposes["appimage"] else ())
    for name in groups:
        if {"*", name, *(f"@{group}" for group in groups[name])} & set(purposes["mounters"]):
            mounters.add(name)

    def restoring(grants):
        return {target for _, program, target, _ in grants if program == RESTORE}

    optional = mounters | restoring(may) | {mount["account"] for mount in purposes["mounts"]}
    found = {
        "pkexec": (gamers | {it[0] for it in must}, gamers | {it[0] for it in may}),
        "fusermount": (mounters, optional),
        "fusermount3": (mounters | restoring(must), optional),
    }
    return {helper: [sorted(names - {"root"}) for names in pair] for helper, pair in found.items()}
