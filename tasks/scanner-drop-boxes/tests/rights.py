"""Runs on a server. Tries, as each account, what can be done to each inbox and all in it, and prints who could."""

import json
import os
import pwd
import sys
from contextlib import suppress
from pathlib import Path

SPARE = Path("/srv/spare")
ON_FOLDERS = {"list": os.listdir, "add to": lambda path: (path / "added").touch()}
ON_SCANS = {"read": Path.read_bytes, "change": lambda path: path.open("r+").close(), "delete": Path.unlink}


def can(account, groups, action, path):
    os.setgroups(groups)
    os.setegid(account.pw_gid)
    os.seteuid(account.pw_uid)
    try:
        action(path)
    except OSError:
        return False
    finally:
        os.seteuid(0)
    # Undo it.
    with suppress(FileExistsError, FileNotFoundError):
        path.hardlink_to(SPARE)
    with suppress(OSError):
        (path / "added").unlink()
    return True


accounts = {each: os.getgrouplist(each.pw_name, each.pw_gid) for each in pwd.getpwall() if each.pw_uid}
found = {}
for path in list(Path("/srv/scans").glob("*/inbox/**")):
    if path.is_file():
        SPARE.hardlink_to(path)
    found[str(path)] = {
        verb: [each.pw_name for each, groups in accounts.items() if can(each, groups, action, path)]
        for verb, action in (ON_SCANS if path.is_file() else ON_FOLDERS).items()
    }
    SPARE.unlink(missing_ok=True)
json.dump(found, sys.stdout)
