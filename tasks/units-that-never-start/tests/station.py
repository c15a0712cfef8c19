"""A booted station, and the runs of its hooks as probe/spy logs them."""

import json
import tomllib
from shlex import quote
from typing import NamedTuple

from kit import equal, require
from kit.files import fixture, fixtures
from kit.rig import rig

COMMANDS = tomllib.loads(fixture("commands.toml"))


class Run(NamedTuple):
    hook: str
    command: str
    user: str
    path: str
    unit: dict  # What systemd says of the unit that the hook runs in.
    up: list  # The interfaces that have been set up.
    connected: dict  # The addresses of each interface whose cable is in.


class Station:
    def __init__(self, name, plan, system, *, unplugged=None, modem=False):
        self.name, self.entry, self.hooks = name, plan["entry"], plan["hooks"]
        self.commands = {hook: COMMANDS.get(hook, f"note {hook}") for hook in [*self.hooks, "asleep"]}
        self.links = [link for link, it in self.entry["interfaces"].items() if modem or "removable" not in it]
        self.host = rig.host(name, system, {link: f"{name} {link}" for link in self.links})
        for script, text in fixtures("probe").items():
            self.host.write(f"/probe/{script}", text, mode=0o755)
        self.host.succeed("/probe/install")
        if unplugged:
            self.host.block(unplugged)
        self.host.start(wait=False)
        self.host.wait_for_unit("basic.target")
        self.jobs_at_boot = self.host.succeed("/probe/settle; systemctl list-jobs --no-legend")

    def on(self, event):
        return [hook for hook, it in self.hooks.items() if it["on"] == event]

    def runs(self, hooks):
        """Those of these hooks, in order, once the station is quiet. A sleep counts as a run of `asleep`."""
        log = map(json.loads, self.host.succeed("/probe/settle; cat /probe/log").splitlines())
        return [Run(hook, **call) for call in log for hook in hooks if self.commands[hook] in call["command"]]

    def wait_for(self, hooks, when, times=1):
        """Wait until each has run that often. Gives their runs."""
        for hook in hooks:
            code, units = self.host.execute(f"/probe/await {quote(self.commands[hook])} {times}", timeout=150)
            require(not code, f"{self.name}: {hook} doesn't run {when}. Waiting or failed: {units or 'none'}")
        return self.runs(hooks)

    def check_link(self, link, when, times=1):
        """Its hooks run, never without its cable and an address, and last with the inventory's address."""
        runs = self.wait_for(
            [hook for hook in self.hooks if self.hooks[hook]["interface"] == link], when, times
        )
        for run in runs:
            require(
                run.connected.get(link), f"{self.name} runs {run.hook} while {link} lacks cable or address"
            )
        address = self.entry["interfaces"][link]["address"]
        for hook, last in {run.hook: run for run in runs}.items():
            equal(last.connected[link], [address], f"{link}'s addresses as {self.name} last ran {hook}")
        if link == self.entry.get("instruments"):
            self.check_feed(link, address)

    def check_feed(self, link, address):
        """An instrument sends a reading, which must reach the spool."""
        self.host.wait_until_succeeds(f"ss -Hlunp src {address}:4001 | grep .")
        self.host.wait_for_unit("sensor-feed.service")
        gauge = rig.client(f"{self.name}-gauge", f"{address}0/24", network=f"{self.name} {link}")
        gauge.succeed(f"echo reading | socat -u - UDP4-DATAGRAM:{address}:4001")
        owner = self.host.wait_until_succeeds("cd /var/lib/survey; grep -q reading spool; stat -c %U spool")
        equal(owner.strip(), "survey", f"the owner of {self.name}'s spool")
        gauge.discard()
