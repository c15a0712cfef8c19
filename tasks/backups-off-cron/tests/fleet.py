"""A booted host whose jobs' programs only record what they are given."""

import json
import re
from contextlib import contextmanager
from shlex import join, quote

from kit.files import fixture
from kit.rig import once, rig

MOMENTS = 400  # More than a year of a daily job.
FORGET_CALLS = "rm -rf /run/calls; install -d -m 777 /run/calls; install -m 666 /dev/null /run/calls/log"


class BackupHost:
    def __init__(self, name, system, jobs):
        self.name, self.jobs, self.machine = name, jobs, rig.host(name, system, {})
        # The jobs whose commands do something, and end by themselves.
        plain = (key for key, job in jobs.items() if not re.search("^true$|hold|detach", job["command"]))
        self.working = [key for key in plain if jobs[key]["schedules"]]
        secrets = {path for job in jobs.values() for path in job["secrets"].values()}
        for script in ("program.sh", "flock.sh"):
            self.machine.write(f"/{script}", fixture(script), mode=0o755)
        self.machine.script("prepare.sh", stdin="".join(f"{s}\n" for s in secrets))
        self.machine.start()
        names = self.machine.succeed(f"systemd-escape --template=backup@.service -- {join(jobs)}").split()
        self.units, self.at_boot = dict(zip(jobs, names, strict=True)), {}
        for block in self.machine.succeed(f"systemctl show -- '*.timer' {join(names)}").split("\n\n"):
            unit = dict(line.partition("=")[::2] for line in block.splitlines())
            self.at_boot[unit["Id"]] = unit | {"events": re.findall(r"\{ OnCalendar=(.*) ; next", block)}
        # From here on only the judge starts jobs. One that happened to be due must let go of its lock first.
        self.machine.succeed("systemctl stop '*.timer'", "systemctl stop 'backup@*'")
        self.machine.succeed("for lock in /run/backup-locks/*; do flock $lock true; done")

    def timers(self, job):
        """The running timers that start a job."""
        units = self.at_boot.values()
        return [it for it in units if it.get("Unit") == self.units[job] and it["ActiveState"] == "active"]

    @once
    def moments(self, *events):
        """The first moments that these calendar events match on this host, in UTC."""
        ask = f"systemd-analyze calendar --base-time=2027-01-01 --iterations={MOMENTS} -- {join(events)}"
        text = self.machine.succeed(ask) if events else ""
        return sorted(set(re.findall(r"(?m)(\S+ \S+) UTC$", text)))[:MOMENTS]

    def lock(self, job):
        return f"/run/backup-locks/{self.jobs[job]['lock']}"

    def calls(self, job):
        """Those so far, once the job's steps have let go of its lock."""
        log = self.machine.succeed(f"flock {self.lock(job)} cat /run/calls/log")
        return list(map(json.loads, log.splitlines()))

    def run(self, job, prefix=""):
        """Start it by hand. Whether it succeeded, and its calls."""
        start = f"{FORGET_CALLS}; {prefix} systemctl start --wait -- {quote(self.units[job])}"
        return self.machine.execute(start, timeout=30)[0] == 0, self.calls(job)

    @contextmanager
    def holding(self, *jobs):
        """Start these jobs by hand, and keep them in their first step meanwhile."""
        self.machine.succeed(FORGET_CALLS, f"systemctl start --no-block -- {join(map(self.units.get, jobs))}")
        self.machine.wait_until_succeeds(f"cd /run/calls; ls {join(jobs)}", 30)
        yield
        self.machine.succeed("touch /run/calls/release")

    def run_by_cron(self, job):
        """The starter's. Of its crontab, this leaves the variables and one line of the job, due at once."""
        crontab = self.machine.succeed(FORGET_CALLS, "cat /etc/static/crontab").splitlines()
        line = next(line for line in crontab if line.endswith(" " + self.jobs[job]["command"]))
        lines = [other for other in crontab[: crontab.index(line)] if re.match(r"\w+=", other)]
        lines.append(re.sub(r"^.*?(?= \w+ exec 9<)", "@reboot", line))
        code = self.machine.script("cron.sh", stdin="\n".join(lines) + "\n")
        return int(code) == 0, self.calls(job)
