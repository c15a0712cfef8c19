"""What systemd would start on a station, and in which order."""

import re
from typing import NamedTuple

from kit.systemd import Unit
from kit.written import scripts

SLEEPS = ("suspend", "hibernate", "hybrid-sleep", "suspend-then-hibernate")
PHASES = {
    "start": ("ExecCondition", "ExecStartPre", "ExecStart", "ExecStartPost"),
    "stop": ("ExecStop", "ExecStopPost"),
}
# Stock units that an answer may extend. The others are too costly to read, and have no bearing.
RELEVANT = re.compile(
    r"network|firewall|resolvconf|sleep|suspend|hibernate|post-boot|multi-user|hook-|sensor-feed"
)
NETWORKD = "systemd-networkd.service"


class Run(NamedTuple):
    """A unit's commands of one phase, and the transaction that they belong to."""

    unit: str
    phase: str
    cause: str


def reach(edges, *starts):
    found, todo = set(), list(starts)
    while todo:
        here = todo.pop()
        new = {to for source, to in edges if source == here} - found
        found |= new
        todo += new
    return found


def device_unit(interface):
    return "sys-subsystem-net-devices-" + interface.replace("-", "\\x2d") + ".device"


class Station:
    def __init__(self, tree, name, entry, stock):
        self.tree, self.name, self.entry = tree, name, entry
        self.networkd = entry["backend"] == "networkd"
        links = tree.value("links", name)
        self.raw = tree.value("texts", name, [u for u in links if u not in stock or RELEVANT.search(u)])
        self.masked = set(tree.value("masked", name))
        self._texts = {}
        self.pulls = {(other, unit) for unit, others in links.items() for other in others}
        self.pulls |= {("multi-user.target", "basic.target"), ("basic.target", "sysinit.target")}
        self.pulls.add((NETWORKD, "network.target"))
        self.after = {
            ("network.target", "network-pre.target"),
            ("network-online.target", "network.target"),
            ("basic.target", "sysinit.target"),
            ("multi-user.target", "basic.target"),
        }
        if self.networkd:
            self.after |= {(NETWORKD, "network-pre.target"), ("network.target", NETWORKD)}
        for sleep in SLEEPS:
            chain = {
                (f"{sleep}.target", f"systemd-{sleep}.service"),
                (f"systemd-{sleep}.service", "sleep.target"),
            }
            self.pulls |= chain
            self.after |= chain
        self.units = {}
        for unit in self.raw:
            self._load(unit)
        for unit in {to for _, to in self.pulls}:
            self._load(unit)
        for rule in tree.value("udev", name).splitlines():
            for interface in entry["interfaces"]:
                if f'=="{interface}"' in rule:
                    for wanted in re.findall(r'SYSTEMD_WANTS\}\+?="([^"]*)"', rule):
                        self.pulls |= {(device_unit(interface), unit) for unit in wanted.split()}
        # A target waits for what it wants, unless it is told the opposite.
        for target, unit in self.pulls:
            known = unit in self.units and self.flag(unit, "Unit", "DefaultDependencies", default=True)
            if (
                target.endswith(".target")
                and target != "sleep.target"
                and known
                and (unit, target) not in self.after
            ):
                self.after.add((target, unit))
        self.pulls = {edge for edge in self.pulls if not self.masked & set(edge)}
        self.boot = self.started_by("multi-user.target")

    def _load(self, name):
        template = re.sub(r"@.*\.", "@.", name)
        sources = [source for source in dict.fromkeys([template, name]) if source in self.raw]
        if name in self.units or not sources:
            return
        instance = name.partition("@")[2].rpartition(".")[0]
        unit = self.units[name] = Unit(
            *(self.raw[source]["text"].replace("%i", instance) for source in sources)
        )
        self.raw[name] = self.raw[sources[-1]] | {"drvs": [d for s in sources for d in self.raw[s]["drvs"]]}
        self.after |= {(name, other) for other in unit.words("Unit", "After")}
        self.after |= {(other, name) for other in unit.words("Unit", "Before")}
        self.pulls |= {
            (name, o) for key in ("Wants", "Requires", "BindsTo", "Upholds") for o in unit.words("Unit", key)
        }
        if name.endswith(".service") and self.flag(name, "Unit", "DefaultDependencies", default=True):
            self.after.add((name, "basic.target"))
        if name.startswith("systemd-networkd-wait-online"):
            self.after.add((name, NETWORKD))

    def get(self, unit, section, key):
        return self.units[unit].last(section, key) if unit in self.units else None

    def flag(self, unit, section, key, *, default=False):
        value = self.get(unit, section, key)
        return default if value is None else value in ("true", "yes", "1", "on")

    def started_by(self, *units):
        return (set(units) | reach(self.pulls, *units)) - self.masked

    def earlier(self, unit, among):
        """Ordering holds only through units that have a job in the transaction."""
        return reach({edge for edge in self.after if edge[1] in among}, unit)

    def expand(self, text, drvs):
        found = scripts(self.tree, text, drvs)
        for _ in range(3):
            for path in [path for path in found if path in text]:
                text = text.replace(path, "\n" + found.pop(path) + "\n", 1)
        return re.sub(r"(?m)^\s*#.*$", "", text)

    def text(self, unit, phase):
        """The commands of a phase, with the scripts that they run in place."""
        if unit not in self.units:
            return ""
        if (unit, phase) not in self._texts:
            lines = [line for key in PHASES[phase] for line in self.units[unit].all("Service", key)]
            self._texts[unit, phase] = self.expand("\n".join(lines), self.raw[unit]["drvs"])
        return self._texts[unit, phase]

    def stays_active(self, unit):
        return self.flag(unit, "Service", "RemainAfterExit")

    def _asked_for(self, text, cause):
        """The runs that a script's calls of systemctl bring about, each time that it is run."""
        runs = []
        for verb, rest in re.findall(
            r"""systemctl["']?(?: +--\S+)* +["']?(start|restart)\b([^\n;&|]*)""", text
        ):
            words = [word.strip("\"'") for word in rest.split() if not word.startswith("-")]
            named = [word if re.search(r"\.(service|target)$", word) else word + ".service" for word in words]
            for unit in self.started_by(*named):
                self._load(unit)
                if self._runs_again(unit) or (verb == "restart" and unit in named):
                    runs.append(Run(unit, "start", cause + rest))
        return runs

    def _runs_again(self, unit):
        return not self.stays_active(unit) or (
            self.flag(unit, "Unit", "StopWhenUnneeded") and unit not in self.boot
        )

    def starting(self, units, cause):
        """What runs when these units are started. A oneshot that doesn't remain stops at once."""
        runs = [Run(unit, "start", cause) for unit in units]
        runs += [
            Run(unit, "stop", cause)
            for unit in units
            if self.get(unit, "Service", "Type") == "oneshot" and not self.stays_active(unit)
        ]
        return runs + [
            more for run in runs for more in self._asked_for(self.text(run.unit, run.phase), run.unit)
        ]

    def sleep(self, kind):
        """What runs on the way down, and what runs on every waking."""
        sleeper = f"systemd-{kind}.service"
        units = self.started_by(f"{kind}.target")
        late = {unit for unit in units if sleeper in self.earlier(unit, units)}
        down = self.starting(units - late - self.boot, "sleep")
        up = self.starting([unit for unit in late if self._runs_again(unit)], "waking")
        for unit in units - self.boot:
            stopped = self.stays_active(unit) and self.flag(unit, "Unit", "StopWhenUnneeded")
            if stopped and (unit in late or unit in self.earlier(sleeper, units)):
                up += [Run(unit, "stop", "waking"), *self._asked_for(self.text(unit, "stop"), unit)]
                for follower in self.units[unit].words("Unit", "OnSuccess"):
                    up += self._asked_for(f"systemctl start {follower}", unit)
        for script in self.tree.value("sleepScripts", self.name):
            text = self.expand(script["text"], script["drvs"])
            (up if re.search(r"\bpost\b", text) else down).extend(self._asked_for(text, "system-sleep"))
        return down, up

    def having(self, runs, mark):
        return sorted({run for run in runs if mark in self.text(run.unit, run.phase)})
