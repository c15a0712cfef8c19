"""run-job NAME: run one of your jobs now, as cron would. Its output goes to ~/.job-logs/NAME."""

import fcntl
import json
import os
import pwd
import subprocess
import sys
import syslog
from pathlib import Path

member = pwd.getpwuid(os.getuid())
jobs = json.loads(Path(os.environ["JOBS"]).read_text()).get(member.pw_name, {})
if len(sys.argv) != 2 or sys.argv[1] not in jobs:
    sys.exit(f"{__doc__}\nYours are: {', '.join(jobs) or 'none'}")
name, job = sys.argv[1], jobs[sys.argv[1]]

(logs := Path(member.pw_dir, ".job-logs")).mkdir(exist_ok=True)
with (logs / name).open("a") as log:
    try:
        fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit(f"{name} is still running")
    environment = {"HOME": member.pw_dir, "PATH": "/run/wrappers/bin:/run/current-system/sw/bin", "PGHOST": "db1"}
    ended = subprocess.run(
        ["/run/current-system/sw/bin/timeout", f"{job['minutes']}m", "/run/current-system/sw/bin/bash", "-c", job["command"]],
        cwd=member.pw_dir,
        env=environment | job["environment"],
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=log,
    )
syslog.openlog("run-job")
syslog.syslog(f"{member.pw_name}: {name} exited {ended.returncode}")
sys.exit(ended.returncode)
