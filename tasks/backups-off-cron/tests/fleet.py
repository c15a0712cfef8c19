"""A booted host whose jobs' programs only record what they are given."""

import json
import re
from pathlib import Path
from shlex import join, quote

from kit import require
from kit.rig import rig

HERE = Path(__file__).parent
DEFAULTS = {"lock": "repository", "environment": {}, "secrets": {}, "paused": False}
# More than a year of a daily job.
MOMENTS = 400


class BackupHost:
    def __init__(self, name, system, entry, label=None):
        self.name, self.machine = name, rig.host(label or name, system, {})
        self.jobs = {key: DEFAULTS | job for key, job in entry["jobs"].items()}
        self.variables = {key for job in self.jobs.values() for key in job["environment"] | job["secrets"]}
        self.variables |= set(entry["environment"])
        secrets = {path for job in self.jobs.values() for path in job["secrets"].values()}
        self.machine.write("/program", (HERE / "program.sh").read_text(), mode=0o755)
        self.machine.succeed((HERE / "prepare.sh").read_text(), stdin="".join(f"{s}\n" for s in secrets))
        self.machine.start()
        names = self.machine.succeed(
            f"systemd-escape --template=backup@.service -- {join(self.jobs)}"
        ).split()
        self.units = dict(zip(self.jobs, names, strict=True))
        self.at_boot = self._show("'*.timer' " + join(names))
        # From here on only the judge starts jobs, whatever the time.
        self.machine.succeed("systemctl stop '*.timer'", "systemctl stop 'backup@*'")

    def _show(self, units):
        found = {}
        for block in self.machine.succeed(f"systemctl show -- {units}").split("\n\n"):
            unit = dict(line.partition("=")[::2] for line in block.splitlines())
            found[unit["Id"]] = unit | {"events": re.findall(r"\{ OnCalendar=(.*) ; next", block)}
        return found

    def timers(self, job):
        """The running timers that start a job."""
        units = self.at_boot.values()
        return [it for it in units if it.get("Unit") == self.units[job] and it["ActiveState"] == "active"]

    def moments(self, events):
        """The first moments that these calendar events match on this host, in UTC."""
        ask = f"systemd-analyze calendar --base-time=2027-01-01 --iterations={MOMENTS} -- {join(events)}"
        text = self.machine.succeed(ask) if events else ""
        return sorted(set(re.findall(r"(?m)(\S+ \S+) UTC$", text)))[:MOMENTS]

    def working(self):
        """The jobs whose commands run and end by themselves."""
        plain = (key for key, job in self.jobs.items() if not re.search("^true$|hold|detach", job["command"]))
        return [key for key in plain if not self.jobs[key]["paused"]]

    def forget_calls(self):
        self.machine.succeed(
            "rm -rf /run/calls; install -d -m 777 /run/calls; install -m 666 /dev/null /run/calls/log"
        )

    def calls(self, job):
        """Those so far, once the job's steps have let go of its lock."""
        lock = f"/run/backup-locks/{self.jobs[job]['lock']}"
        return list(
            map(json.loads, self.machine.succeed(f"flock {lock} cat /run/calls/log", timeout=30).splitlines())
        )

    def run(self, job, prefix=""):
        """Start it by hand. Whether it succeeded, and its calls."""
        self.forget_calls()
        unit = self.units[job]
        require(self.at_boot[unit]["LoadState"] == "loaded", f"{self.name} has no {unit}")
        code, _ = self.machine.execute(f"{prefix} systemctl start --wait -- {quote(unit)}", timeout=30)
        return code == 0, self.calls(job)

    def run_by_cron(self, job, crontab):
        """The starter's. Of its crontab, this leaves the variables and one line of the job, due at once."""
        self.forget_calls()
        line = next(line for line in crontab if line.endswith(" " + self.jobs[job]["command"]))
        lines = [other for other in crontab[: crontab.index(line)] if re.match(r"\w+=", other)]
        lines.append(re.sub(r"^.*?(?= \w+ exec 9<)", "@reboot", line))
        code = self.machine.succeed((HERE / "cron.sh").read_text(), stdin="\n".join(lines) + "\n", timeout=30)
        return int(code) == 0, self.calls(job)
