"""A booted scan server, and a client that has every address of interest."""

import json
from ipaddress import ip_network

from kit import require
from kit.rig import rig

OUTSIDE = ["203.0.113.9", "2001:db8:ffff::9"]


def edges(networks):
    """The addresses on both sides of each network's ends. The first is inside."""
    return [str(it) for net in map(ip_network, networks) for it in (net[0], net[-1], net[0] - 1, net[-1] + 1)]


class Server:
    def __init__(self, name, tree, attribute, office):
        self.name, self.attribute = name, attribute
        self.host = rig.host(name, rig.build(tree, "system", attribute), {"eth0": name})
        self.client = rig.client(f"{name}-client", *OUTSIDE, network=name)
        self.client.succeed("ip -6 route add default dev eth0")
        self.host.script("network.sh")
        self.prepare_for(tree, office)
        self.host.start()
        # Only what tmpfiles makes of the folders counts.
        self.host.execute("rm -rf /srv/scans; systemd-tmpfiles --create --prefix=/srv")

    def prepare_for(self, tree, office):
        """Give the server the passwords for an entry of the inventory, and the client its addresses."""
        self.tree, self.boxes, self.scanners = tree, office["boxes"], office["scanners"]
        self.people = [*office["staff"], "ops"]
        origins = {name: it.get("from", office["networks"]) for name, it in self.scanners.items()}
        self.networks = sorted(set(office["networks"]).union(*origins.values()))
        self.allowed = {name: origins[name] for name, it in self.scanners.items() if not it.get("retired")}
        self.usual = [{"user": name, "address": edges(it)[0]} for name, it in self.allowed.items() if it]
        self.host.script("secrets.sh", *self.scanners, *self.people)
        lines = [f"address replace {it} dev eth0 {'nodad' * (':' in it)}\n" for it in edges(self.networks)]
        self.client.succeed("ip -batch -", stdin="".join(lines))

    def visit(self, visits, machine=None, at_once=1):
        """Each request of these visits, with its reply. See visit.py."""
        # vsftpd goes into the background before it listens.
        self.host.wait_for_unit("vsftpd.service")
        self.host.wait_until_succeeds("ss -Hltn 'sport = 21' | grep .")
        given = json.dumps([*visits])
        return json.loads((machine or self.client).script("visit.py", str(at_once), stdin=given, timeout=240))

    def refuses(self, visits, **how):
        for request, reply in self.visit(visits, **how):
            require(reply.startswith("refused"), f"{self.name}: {request} gets {reply}")

    def sessions(self, commands, on_each_scan=(), **more):
        """A visit by each scanner that can connect. `{user}` stands for its name, and `{}` for a scan in its box."""
        scans = self.scans()
        for visit in self.usual:
            box = f"/srv/scans/{self.scanners[visit['user']]['box']}"
            paths = [path.removeprefix(box) for path in scans if path.startswith(f"{box}/")]
            lines = [command.format(path) for path in paths for command in on_each_scan]
            yield visit | more | {"commands": lines + [command.format(**visit) for command in commands]}

    def upload(self, day, time):
        """Each scanner puts a scan into the day's folder, which the first of a box makes."""
        path = f"/inbox/{day}/{time}-{{user}}.pdf"
        replies, scans = self.visit(self.sessions(["CWD /inbox", f"MKD {day}", f"STOR {path}"])), self.scans()
        for visit, (request, reply) in zip(self.usual, replies[2::3], strict=True):
            scan = f"/srv/scans/{self.scanners[visit['user']]['box']}{path.format(**visit)}"
            require(reply[:3] == "226" and scan in scans, f"{self.name}: {request} makes no {scan}: {reply}")

    def scans(self):
        """The mode, size and checksum of each."""
        listing = self.host.succeed(r"find /srv/scans -type f -printf '%m %s ' -exec md5sum {} \;")
        return {path: facts for facts, path in (line.split("  ", 1) for line in listing.splitlines())}
