"""Runs on a server. Tries, as each account, what can be done to each inbox and all in it, and prints who could."""

import json
import os
import pwd
import sys
from pathlib import Path

ON_FOLDERS = {"list": os.listdir, "add to": lambda path: os.close(os.open(path, os.O_TMPFILE | os.O_WRONLY))}
ON_SCANS = {"read": Path.read_bytes, "change": lambda path: path.open("r+").close()}
# To rename a file in its folder takes the same rights as to delete it, and can be undone.
ON_SCANS["delete"] = lambda path: path.rename(f"{path}.deleted").rename(path)


def can(account, action, path):
    os.setgroups(groups[account])
    os.setegid(account.pw_gid)
    os.seteuid(account.pw_uid)
    try:
        action(path)
    except PermissionError:
        return False
    finally:
        os.seteuid(0)
    return True


groups = {each: os.getgrouplist(each.pw_name, each.pw_gid) for each in pwd.getpwall() if each.pw_uid}
found = {str(path): {} for path in Path("/srv/scans").glob("*/inbox/**")}
for path in map(Path, found):
    for verb, action in (ON_SCANS if path.is_file() else ON_FOLDERS).items():
        found[str(path)][verb] = [each.pw_name for each in groups if can(each, action, path)]
json.dump(found, sys.stdout)
