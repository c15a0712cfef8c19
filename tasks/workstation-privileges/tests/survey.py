"""Runs on a host. Prints what the nightly audit collects, and who can start each helper with root's rights."""

import filecmp
import grp
import json
import os
import pwd
import re
import stat
import subprocess
from pathlib import Path

WRAPPERS = Path("/run/wrappers/bin")
RULES = Path("/etc/polkit-1/rules.d")


def starts(path, user):
    ids = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": groups[user.pw_name]}
    try:
        subprocess.run([path, "--version"], capture_output=True, check=False, **ids)
    except OSError:
        return False
    is_genuine = filecmp.cmp(path, f"/usr/rig/{path.name}")
    return is_genuine and path.owner() == "root" and path.stat().st_mode & stat.S_ISUID


def facts(path):
    """Capabilities and ACLs are attributes."""
    attributes = {name: os.getxattr(path, name).hex() for name in os.listxattr(path)}
    return [path.owner(), path.group(), stat.filemode(path.stat().st_mode), attributes]


shadow = dict(line.split(":")[:2] for line in Path("/etc/shadow").read_text().splitlines())
users = [pwd.getpwnam(name) for name in shadow]
groups = {user.pw_name: os.getgrouplist(user.pw_name, user.pw_gid) for user in users}
found = {
    "groups": {name: sorted(grp.getgrgid(gid).gr_name for gid in gids) for name, gids in groups.items()},
    "all groups": [group.gr_name for group in grp.getgrall()],
    "passwords": [name for name, field in shadow.items() if field.startswith("$")],
    "wrappers": {path.name: facts(path) for path in WRAPPERS.glob("*")},
    "rules": {path.name: re.sub(r"(?m)^\s*//.*|\s", "", path.read_text()) for path in RULES.glob("*")},
}
for helper in ("pkexec", "fusermount", "fusermount3"):
    found[helper] = [user.pw_name for user in users if user.pw_uid and starts(WRAPPERS / helper, user)]
print(json.dumps(found))
