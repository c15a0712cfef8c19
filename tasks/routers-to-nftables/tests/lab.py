"""A router, and a client that plays every host on each of its links."""

import json
from pathlib import Path

from traffic import Traffic
from wire import HERE, ROUTER, THERE

from kit.files import fixture
from kit.rig import rig


class Lab:
    def __init__(self, name, site, system, *, iptables=True):
        self.traffic = Traffic(site)
        self.packets = self.traffic.packets()
        networks = {link: f"{name} {link}" for link in (ROUTER, *self.traffic.links)}
        self.router = rig.host(name, Path(system), networks)
        self.client = rig.client(f"{name}-hosts", network=networks[ROUTER])
        for link in self.traffic.links:
            self.client.add_interface(link, networks[link])
        self.client.succeed("; ".join(f"ip link set dev {link} up" for link in networks))
        self.router.succeed("; ".join(f"ip link set dev {link} address {THERE}" for link in networks))
        self.router.succeed(
            f"ip link set dev {ROUTER} up; python3 -IS - &>/dev/null", stdin=fixture("relay.py")
        )
        if not iptables:
            self.router.succeed("for it in /usr/rig/xtables-*-multi; do mount --bind /usr/rig/true $it; done")
        self.router.start()

    def replay(self, count=None):
        """The fate of each packet, or of the first few."""
        self.router.wait_for_jobs()
        links = " ".join(f"--interface={link}:routable" for link in self.traffic.links)
        self.router.succeed(f"/usr/lib/systemd/systemd-networkd-wait-online --timeout=50 {links}")
        lines = [
            f"neigh replace {host} dev {link} lladdr {HERE}\n" for host, link in self.traffic.neighbours()
        ]
        self.router.succeed("ip -batch - && conntrack --flush", stdin="".join(lines))
        return json.loads(self.client.script("wire.py", stdin=json.dumps(self.packets[:count])))

    def differences(self, fates):
        """Each packet that fares otherwise than it did, with its fates before and now."""
        compared = zip(self.packets, fates, self.replay(len(fates)), strict=False)
        return [(packet, was, now) for packet, was, now in compared if was != now]

    def discard(self):
        self.router.discard()
        self.client.discard()
