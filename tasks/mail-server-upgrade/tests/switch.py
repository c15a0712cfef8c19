"""A model of switch-to-configuration: what a deployment over pin 14 does to a host's mail server."""

from kit.machine import Machine
from kit.service import Service
from kit.systemd import Unit, truthy

OLD = "stalwart-mail.service"
ROOT = {"home": "/", "shell": "/bin/sh"}
# systemd has these for as long as a unit runs.
TRACES = ("/run/systemd/units/invocation:{}", "/sys/fs/cgroup/system.slice/{}", "/run/credentials/{}")
LISTS = ("/run/nixos/activation-restart-list", "/run/nixos/start-list", "/run/nixos/restart-list")
SYSTEMCTL = """#!/bin/sh
verb= units= state=inactive
for word; do case $word in
  -* | ActiveState) ;;
  *) if [ -z "$verb" ]; then verb=$word; else units="$units ${word%.service}.service"; fi ;;
esac; done
for unit in $units; do [ -e "ROOT/sys/fs/cgroup/system.slice/$unit" ] && state=active; done
case $verb in
  is-active | status) echo $state; [ $state = active ] ;;
  show) case " $* " in *" --value "* | *" -P"*) echo $state ;; *) echo ActiveState=$state ;; esac ;;
  start | restart | reload-or-restart) echo $units >> ROOT/run/nixos/start-list ;;
esac
"""
PROCESS = """#!/bin/sh
ls ROOT/sys/fs/cgroup/system.slice | grep -q '^stalwart' && echo 1234
"""
PROGRAMS = {"systemctl": SYSTEMCTL, "pgrep": PROCESS, "pidof": PROCESS}


class Switch(Machine):
    places = ("/var/lib", "/run", "/sys/fs/cgroup", "/etc/systemd")

    def __init__(self, candidate, name):
        super().__init__(candidate, name)
        self.tried = set()
        self.names = {
            n: unit for unit, found in self.facts["units"].items() for n in (unit, *found["aliases"])
        }

    def fixtures(self):
        old = (f"{top}/etc/systemd/system/{OLD}" for top in ("", "/run/current-system"))
        return dict.fromkeys(
            (*old, *LISTS, "/var/lib/stalwart-mail/.keep", "/sys/fs/cgroup/system.slice/init"), ""
        )

    def fakes(self, package):
        wanted = package.startswith(("systemd", "procps", "system-path"))
        return {name: text.replace("ROOT", str(self.root)) for name, text in PROGRAMS.items() if wanted}

    def shell(self, script):
        """Whether a script of the host's succeeds."""
        script = self.moved(f"PATH=/run/current-system/sw/bin\n{script}")
        return self.candidate.run(["bash", "-c", script, "-", self.inside("/new"), "switch"]).code == 0

    def mark(self, command, *units):
        self.shell(f"{command} {' '.join(trace.format(unit) for unit in units for trace in TRACES)}")

    def leaves_serving(self, serving):
        """Whether the server runs after the switch, given whether it did before. None if the switch is refused."""
        self.tried.clear()
        self.mark("rm -rf", *self.names)
        self.shell("".join(f": > {path}\n" for path in LISTS))
        if serving:
            self.mark("mkdir -p", OLD)
        if not all(self.shell(f"set -euo pipefail\n{check}") for check in self.facts["checks"]):
            return None
        # An active unit is stopped. It is started again if the new system has its name.
        again = [OLD] if serving and OLD in self.names else []
        if again and not truthy(self.parsed(OLD).last("Service", "X-RestartIfChanged") or "yes"):
            return True
        self.mark("rm -rf", OLD)
        for script in self.facts["activation"]:
            self.shell(script)
        wanted = [
            n
            for n, unit in self.facts["units"].items()
            if any(w.endswith(".target") for w in unit["wantedBy"])
        ]
        # Those that say they come before another go first.
        waiting = sorted(again + wanted, key=lambda name: not self.parsed(name).words("Unit", "Before"))
        served = False
        while waiting := [
            n for n in waiting + self.asked() if n in self.names and self.names[n] not in self.tried
        ]:
            served |= self.launch(waiting.pop(0))
        return served

    def asked(self):
        return self.candidate.run(["cat", *map(self.inside, LISTS)]).stdout.split()

    def parsed(self, name, *more):
        return Unit(self.facts["units"][self.names[name]]["text"], *more)

    def launch(self, name):
        """Start a unit and those that it pulls in. Whether the server is among them."""
        if name not in self.names or (name := self.names[name]) in self.tried:
            return False
        self.tried.add(name)
        unit = self.parsed(name)
        pulled = [n for key in ("Wants", "Requires", "BindsTo", "Upholds") for n in unit.words("Unit", key)]
        pulled += [n for n, other in self.facts["units"].items() if name in other["wantedBy"]]
        served = True in [self.launch(other) for other in pulled]
        if not self.allowed(unit) or not self.execute(name, "ExecCondition"):
            return served
        if "--config=" not in (unit.last("Service", "ExecStart") or ""):
            self.execute(name, "ExecStartPre", "ExecStart", "ExecStartPost")
            return served
        self.mark("mkdir -p", *(alias for alias, real in self.names.items() if real == name))
        return True

    def allowed(self, unit):
        """Whether its conditions on paths hold. What is in the store exists."""
        results = {True: [], False: []}
        for key in ("ConditionPathExists", "ConditionPathIsDirectory", "AssertPathExists"):
            for condition in unit.all("Unit", key):
                path = condition.lstrip("|!")
                exists = "/store/" in path or self.shell(f"[ -e {path} ]")
                results[condition[0] == "|"].append(exists != condition.lstrip("|").startswith("!"))
        return all(results[False]) and any(results[True] or [True])

    def execute(self, name, *keys):
        lines = [f"ExecStart={line}\n" for key in keys for line in self.parsed(name).all("Service", key)]
        only = self.parsed(name, "[Service]\nType=oneshot\nExecStartPre=\nExecStart=\n" + "".join(lines))
        return (
            not lines
            or self.candidate.run(["bash", "-c", Service(self, name, only, ROOT).script()]).code == 0
        )
