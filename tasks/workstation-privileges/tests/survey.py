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
HELPERS = ("pkexec", "fusermount", "fusermount3")


def starts(helper, uid, gid, groups):
    path = WRAPPERS / helper
    try:
        subprocess.run(
            [path, "--version"], user=uid, group=gid, extra_groups=groups, capture_output=True, check=False
        )
    except OSError:
        return False
    return (
        path.owner() == "root"
        and bool(path.stat().st_mode & stat.S_ISUID)
        and filecmp.cmp(path, f"/usr/rig/{helper}")
    )


def mount(unit):
    """How its daemon runs. This stops it."""
    pid = ask("systemctl", "show", "--value", "-pMainPID", unit).strip()
    if pid == "0":
        return {"runs": False}
    status = {
        key: rest for key, *rest in map(str.split, Path(f"/proc/{pid}/status").read_text().splitlines())
    }
    uid, gid, groups = int(status["Uid:"][0]), int(status["Gid:"][0]), list(map(int, status["Groups:"]))
    path = re.search(r"(?:^|\0)PATH=([^\0]*)", Path(f"/proc/{pid}/environ").read_text())[1]
    first = next((folder for folder in path.split(":") if Path(folder, "fusermount3").exists()), None)
    helped = (
        first == str(WRAPPERS) and status["NoNewPrivs:"] == ["0"] and starts("fusermount3", uid, gid, groups)
    )
    arguments = Path(f"/proc/{pid}/cmdline").read_text().rpartition("/rclone\0")[2].split("\0")
    ask("systemctl", "stop", unit)
    return {
        "runs": {"as": pwd.getpwuid(uid).pw_name, "arguments": arguments, "capabilities": status["CapAmb:"]},
        "mounts": uid == 0 or helped,
        # Nothing is mounted, so the command fails. systemd has statuses from 126 up for one that it can't start.
        "unmounts": not re.search(r"status=(12[67]|2\d\d)", ask("systemctl", "show", "-pExecStop", unit)),
    }


def ask(*argv):
    return subprocess.run(argv, capture_output=True, text=True, check=False).stdout


shadow = dict(line.split(":")[:2] for line in Path("/etc/shadow").read_text().splitlines())
accounts = {
    name: (it.pw_uid, it.pw_gid, os.getgrouplist(name, it.pw_gid))
    for name in shadow
    for it in [pwd.getpwnam(name)]
}
group_names = {group.gr_gid: group.gr_name for group in grp.getgrall()}
files = [*Path("/etc/polkit-1/rules.d").glob("*"), *Path("/etc").glob("fuse.conf")]
units = Path("/etc/systemd/system").glob("mount-*.service")
found = {
    "groups": {name: sorted(group_names[gid] for gid in ids[2]) for name, ids in accounts.items()},
    "all groups": sorted(group_names.values()),
    "passwords": [name for name, field in shadow.items() if field.startswith("$")],
    "helpers": {
        it: [name for name, ids in accounts.items() if ids[0] and starts(it, *ids)] for it in HELPERS
    },
    "wrappers": {
        path.name: [
            path.owner(),
            path.group(),
            stat.filemode(path.stat().st_mode),
            ask("getcap", path).split()[1:],
        ]
        for path in WRAPPERS.glob("*")
    },
    "files": {path.name: path.read_text() for path in files},
    "mounts": {unit.name: mount(unit.name) for unit in units},
}
print(json.dumps(found))
