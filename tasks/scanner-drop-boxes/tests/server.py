"""A booted scan server, and a client that has every address of interest."""

import json
from ipaddress import ip_address, ip_network
from pathlib import Path
from shlex import quote

from kit import require
from kit.rig import rig

HERE = Path(__file__).parent
ADDRESS = {4: "100.64.0.1", 6: "fd64::1"}
OUTSIDE = ["203.0.113.9", "2001:db8:ffff::9"]


def edges(networks):
    """The addresses on both sides of each network's ends."""
    return [str(it) for net in map(ip_network, networks) for it in (net[0], net[-1], net[0] - 1, net[-1] + 1)]


def run_script(machine, name, given=None):
    return json.loads(
        machine.succeed(f"python3 -IS -c {quote((HERE / name).read_text())}", stdin=json.dumps(given))
    )


class Server:
    def __init__(self, name, system, office):
        self.name, self.host = name, rig.host(name, system, {"eth0": name})
        self.client = rig.client(f"{name}-client", *OUTSIDE, network=name)
        self.client.succeed("ip -6 route add default dev eth0")
        self.take(office)
        self.host.succeed((HERE / "network.sh").read_text())
        self.host.start()
        # Only what tmpfiles makes of the folders counts.
        self.host.succeed("rm -rf /srv/scans")
        self.apply_rules()

    def take(self, office):
        """Make ready for an inventory's accounts and networks."""
        self.office, scanners = office, office["scanners"]
        self.allowed = {
            name: it.get("from", office["networks"]) for name, it in scanners.items() if not it.get("retired")
        }
        self.networks = office["networks"] + [net for it in scanners.values() for net in it.get("from", [])]
        self.people = [*office["staff"], "ops"]
        self.host.succeed(
            f"bash -es {' '.join([*scanners, *self.people])}", stdin=(HERE / "secrets.sh").read_text()
        )
        lines = [f"address replace {it} dev eth0 {'nodad' * (':' in it)}\n" for it in edges(self.networks)]
        self.client.succeed("ip -batch -", stdin="".join(lines))

    def apply_rules(self):
        """As each boot and each deploy does."""
        self.host.execute("systemd-tmpfiles --create --remove --prefix=/srv")

    def admits(self, user, address):
        return any(ip_address(address) in ip_network(net) for net in self.allowed.get(user, []))

    def visit(self, visits):
        """The replies to each of these visits of visit.py. The client makes them, unless they come from loopback."""
        local = ip_address(visits[0]["address"]).is_loopback
        self.host.wait_for_unit("vsftpd.service")
        servers = [it["address"] if local else ADDRESS[ip_address(it["address"]).version] for it in visits]
        given = [{"server": to, "password": it["user"]} | it for to, it in zip(servers, visits, strict=True)]
        return run_script(self.host if local else self.client, "visit.py", given)

    def as_scanners(self, commands, **more):
        """Each scanner that can connect gives `commands(name, box)`. Lists each scanner, box, command and reply."""
        boxes = {name: self.office["scanners"][name]["box"] for name, nets in self.allowed.items() if nets}
        visits = [
            {"user": name, "address": edges(self.allowed[name])[0], "commands": commands(name, box), **more}
            for name, box in boxes.items()
        ]
        found = []
        for (name, box), visit, (login, *replies) in zip(
            boxes.items(), visits, self.visit(visits), strict=True
        ):
            require(replies, f"{self.name}: the FTP login of {name} from {visit['address']} is {login}")
            found += [(name, box, *pair) for pair in zip(visit["commands"], replies, strict=True)]
        return found

    def upload(self, day):
        """Each scanner puts a scan into the day's folder, which the first of a box makes."""

        def commands(name, _):
            return ["CWD /inbox", f"MKD {day}", f"STOR /inbox/{day}/{name}-{len(before)}.pdf"]

        before = self.scans()
        uploads, after = self.as_scanners(commands), self.scans()
        for name, box, command, reply in uploads[2::3]:
            arrived = reply.startswith("226") and f"/srv/scans/{box}{command[5:]}" in after
            require(arrived, f"{self.name}: `{command}` by {name} puts no scan in the box {box}: {reply}")

    def scans(self):
        """The mode, size and checksum of each."""
        listing = self.host.succeed(r"find /srv/scans -type f -printf '%m %s ' -exec md5sum {} \;")
        return {path: facts for facts, path in (line.split("  ", 1) for line in listing.splitlines())}
