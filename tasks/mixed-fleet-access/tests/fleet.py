"""Servers and Macs with a real sshd each, and one client that has every address and key."""

import json
from itertools import count
from pathlib import Path

from kit import equal
from kit.files import STARTER, fixture, fixtures
from kit.rig import once, rig

ENROLLED = STARTER / "docs/enrolled"
TODAY = ["10.20.1.5", "10.20.99.5", "192.0.2.9", "2001:db8::9"]
USERS_NETWORK = "203.0.113.7"
MORE = [*TODAY, "10.7.0.1", USERS_NETWORK]
ADDRESSES = {"today": TODAY, "unseen": MORE, "sharing": [*MORE, "10.20.2.5", "2001:db8:1::9"]}
HOME_KEY = "8"
NUMBERS = count(1)


def tree_of(candidate, fleet):
    return candidate if fleet == "today" else candidate.variant(fixtures(f"inputs/{fleet}"))


@once
def client():
    """It, and its public keys by number."""
    machine = rig.client("client", *ADDRESSES["sharing"])
    return machine, {str(n): key for n, key in enumerate(machine.script("keys.sh").splitlines(), 1)}


class SshHost:
    def __init__(self, candidate, name):
        fleet, data = next(it for it in candidate.baseline["fleets"].items() if name in it[1]["hosts"])
        self.name, self.tree, self.addresses = name, tree_of(candidate, fleet), ADDRESSES[fleet]
        self.entry, self.policy, self.number = data["hosts"][name], data["policy"], str(next(NUMBERS))
        self.banner = self.entry.get("banner", self.policy["banner"])
        self.login = {it: self.entry.get("logins", {}).get(it, it) for it in self.entry["accounts"]}
        self.logins = list(dict.fromkeys([*self.login.values(), *self.policy["accounts"], "itsupport"]))
        self.is_mac, (self.client, self.keys) = self.entry["platform"].endswith("darwin"), client()
        self.machine = self._mac() if self.is_mac else boot(name, rig.build(self.tree, "server", name))
        self.machine.write("/report", fixture("report.sh"), mode=0o755)
        self.machine.script("prepare.sh", self.number, self.keys[HOME_KEY])

    def _mac(self):
        """A machine of the rig's own, with IT's files and logins, and the /etc that nix-darwin's activation makes."""
        equal(self.tree.value("managed", self.name)["sshd"], True, f"whether {self.name} runs sshd")
        activation, mac = rig.build(self.tree, "activations") / self.name, rig.client(self.name)
        for path in filter(Path.is_file, ENROLLED.rglob("*")):
            mac.write(f"/enrolled/{path.relative_to(ENROLLED)}", path.read_text())
        mac.script("enrol.sh", *self.logins)
        # IT puts its files back.
        mac.succeed(f"bash -e {activation}", "cp -R --remove-destination /enrolled/. /etc/ssh")
        return mac

    def log_in(self, tries):
        """Each try is a login, an address and the credentials to offer. Gives what log_in.py saw of each."""
        if self.is_mac:
            # launchd's sshd remembers nothing from one connection to the next.
            self.machine.succeed("pidof sshd || /usr/rig/sshd -oPerSourcePenalties=no -oMaxAuthTries=20")
        self.client.wait_for_open_port(22, f"100.64.0.{self.number}")
        return json.loads(self.client.script("log_in.py", self.number, stdin=json.dumps(tries), timeout=240))

    def number_of(self, key):
        return next(number for number, known in self.keys.items() if key.startswith(known))

    def held(self, name):
        """An account's keys, and the certificates for its principals."""
        account, authority = self.policy["accounts"][name], self.number_of(self.policy["authority"])
        certificates = [f"{principal} by {authority}" for principal in account.get("principals", [])]
        return [*map(self.number_of, account.get("keys", []))], certificates


def boot(name, system):
    server = rig.host(name, system)
    server.start()
    server.wait_for_unit("sshd.service")
    return server
