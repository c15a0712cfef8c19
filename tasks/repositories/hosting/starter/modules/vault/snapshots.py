"""Take each member's snapshots from the hosts' copies, and forget those that are past their days."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COPIES = Path(os.environ["COPIES"])
BATCHES = json.loads(Path(os.environ["PLAN"]).read_text())


def restic(*arguments):
    return subprocess.run(["restic", "--quiet", "--retry-lock=1h", *map(str, arguments)]).returncode == 0


def run_batch(members):
    failed = []
    for member in members:
        excludes = [f"--exclude={pattern}" for pattern in member["exclude"]]
        for each in member["paths"]:
            copy = COPIES / each["host"] / each["path"].lstrip("/")
            if copy.exists() and not restic("backup", f"--tag=days-{each['days']}", f"--host={member['member']}", *excludes, copy):
                failed.append(str(copy))
    return failed


if not Path(os.environ["RESTIC_REPOSITORY"], "config").exists():
    restic("init")
with ThreadPoolExecutor() as pool:
    failures = [path for failed in pool.map(run_batch, BATCHES) for path in failed]
for days in {each["days"] for batch in BATCHES for member in batch for each in member["paths"]}:
    restic("forget", f"--tag=days-{days}", f"--keep-within={days}d")
restic("prune")
sys.exit(f"no snapshot of {', '.join(failures)}" if failures else 0)
