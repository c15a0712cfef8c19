"""A booted station, and the runs of its hooks as probe/spy logs them."""

import json
import tomllib
from pathlib import Path
from shlex import quote
from typing import NamedTuple

from kit import equal, require
from kit.rig import rig

TESTS = Path(__file__).parent
KNOWN = tomllib.loads((TESTS / "stations.toml").read_text())


class Run(NamedTuple):
    hook: str
    user: str
    path: str
    links: dict
    """What `ip address` said of each interface at that moment."""
    unit: dict


class Station:
    def __init__(self, name, entry, system, label, *, unplugged=(), removable=False):
        self.name, self.entry, self.interfaces = f"{name}-{label}", entry, entry["interfaces"]
        if name in KNOWN["stations"]:
            hooks = {hook: KNOWN["hooks"][hook] for hook in KNOWN["stations"][name]}
        else:
            hooks = {hook: spec | {"command": f"note {hook}"} for hook, spec in KNOWN["unseen"].items()}
            hooks = {
                hook: spec for hook, spec in hooks.items() if spec.get("interface", "eth0") in self.interfaces
            }
            hooks["start-instruments"] = KNOWN["hooks"]["start-instruments"]
        self.hooks = {hook: {"interface": entry.get("instruments")} | spec for hook, spec in hooks.items()}
        self.removable = [link for link, settings in self.interfaces.items() if settings.get("removable")]
        self.present = [link for link in self.interfaces if removable or link not in self.removable]
        self.host = rig.host(self.name, system, {link: f"{self.name} {link}" for link in self.present})
        for script in (TESTS / "probe").iterdir():
            self.host.write(f"/probe/{script.name}", script.read_text(), mode=0o755)
        self.host.succeed("/probe/install")
        for link in unplugged:
            self.host.block(link)
        self.host.start(wait=False)
        self.host.wait_for_unit("basic.target")
        self.jobs_at_boot = self.host.succeed("/probe/settle; systemctl list-jobs --no-legend")

    def on(self, event, *links):
        """The names of the event's hooks; for `link`, those of these interfaces."""
        hooks = self.hooks.items()
        return [
            hook
            for hook, spec in hooks
            if spec["on"] == event and (event != "link" or spec["interface"] in links)
        ]

    def runs(self):
        """In order, once the station is quiet. A sleep counts as a run of `asleep`."""
        found, commands = (
            [],
            {spec["command"]: hook for hook, spec in self.hooks.items()} | {"note asleep": "asleep"},
        )
        for line in self.host.succeed("/probe/settle; cat /probe/log").splitlines():
            command, user, path, links, unit = line.split("\t")
            facts = (
                {link["ifname"]: link for link in json.loads(links)},
                dict(w.partition("=")[::2] for w in unit.split()),
            )
            found += [Run(hook, user, path, *facts) for known, hook in commands.items() if known in command]
        return found

    def wait_for(self, hooks, when, times=1):
        """Wait until each has run that often. Gives all runs so far."""
        for hook in hooks:
            code, units = self.host.execute(
                f"/probe/await {quote(self.hooks[hook]['command'])} {times}", timeout=150
            )
            require(
                not code, f"{self.name}: {hook} doesn't run {when}. Waiting or failed: {units or 'nothing'}"
            )
        return self.runs()

    def check_feed(self):
        """An instrument sends a reading, which must reach the spool."""
        if link := self.entry.get("instruments"):
            address = self.interfaces[link]["address"]
            self.host.wait_until_succeeds(f"ss -Hlunp src {address}:4001 | grep .")
            self.host.wait_for_unit("sensor-feed.service")
            gauge = rig.client(f"{self.name}-gauge", f"{address}0/24", network=f"{self.name} {link}")
            gauge.succeed(f"echo reading | socat -u - UDP4-DATAGRAM:{address}:4001")
            owner = self.host.wait_until_succeeds(
                "cd /var/lib/survey; grep -q reading spool; stat -c %U spool"
            )
            equal(owner.strip(), "survey", f"the owner of {self.name}'s spool")
            gauge.discard()
