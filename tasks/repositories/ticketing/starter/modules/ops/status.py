"""status.py SETTINGS: write status.txt, and tell the pager what has started or stopped failing."""

import json
import os
import re
import sys
import time
import urllib.request
from pathlib import Path

STATE = Path(os.environ["STATE_DIRECTORY"])
STALE_SECONDS = 900


def failures(url):
    """Each failing check's severity."""
    try:
        with urllib.request.urlopen(url, timeout=5) as response:
            text = response.read().decode()
    except OSError:
        return {"unreachable": "page"}
    ran = re.search(r"^checks_ran_at_seconds (\S+)", text, re.M)
    if not ran or time.time() - float(ran[1]) > STALE_SECONDS:
        return {"checks-not-running": "ticket"}
    return dict(re.findall(r'^check_passed\{check="(.*?)",severity="(.*?)"\} 0$', text, re.M))


def tell_pager(url, action, what):
    key = Path(os.environ["CREDENTIALS_DIRECTORY"], "pager-key").read_text().strip()
    message = json.dumps({"action": action, "what": what}).encode()
    urllib.request.urlopen(urllib.request.Request(url, message, {"Authorization": f"Bearer {key}"}), timeout=10).close()


settings = json.loads(Path(sys.argv[1]).read_text())
found = {host: failures(url) for host, url in settings["hosts"].items()}
lines = [f"{host:10}{', '.join(failing) or 'ok'}\n" for host, failing in found.items()]
(STATE / "status.txt").write_text(time.strftime("%F %T UTC\n\n") + "".join(lines))

urgent = {f"{host}/{check}" for host, failing in found.items() for check in failing if failing[check] == "page"}
record = STATE / "paged.json"
paged = set(json.loads(record.read_text())) if record.exists() else set()
for what in sorted(urgent ^ paged):
    tell_pager(settings["pager"], "trigger" if what in urgent else "resolve", what)
record.write_text(json.dumps(sorted(urgent)))
