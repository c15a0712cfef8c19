"""One router on a bench. A story is told twice: the starter's bench records what it sees, and the candidate's must match."""

import json
import random
import re
import time
import tomllib
from ipaddress import ip_address, ip_network
from socket import AF_INET

from kit import require
from kit.errors import Unjudged, Unmet
from kit.files import fixture
from kit.rig import rig

PLACES = tomllib.loads(fixture("places.toml"))
SECONDS = 45
"""The starter settles within ten, and the prompt allows ten more. The rest is for a busy machine."""
OPERATORS_PATH = "PATH=/run/wrappers/bin:/run/current-system/sw/bin"


def traffic(place):
    seeded = random.Random(2605)
    targets = [
        str(net[seeded.randrange(2, net.num_addresses - 1) if net.num_addresses > 1 else 0])
        for net in map(ip_network, place["targets"])
    ]
    pings = [
        ("ping", cable, source, target, size | ({"to": to[0]} if to else {}))
        for cable, source, *to in place["senders"]
        for target in targets
        for size in ({}, {"size": 1500})[: 1 + (source in place["large"])]
        if (":" in source) == (":" in target) and source != target
    ]
    return [
        {
            "name": " ".join(
                [f"{kind} on {cable} {source} > {target}", *(f"{key}={it}" for key, it in more.items())]
            ),
            "kind": kind,
            "cable": cable,
            "source": source,
            "target": target,
            **more,
        }
        for kind, cable, source, target, more in pings + place["others"]
    ]


class Bench:
    def __init__(self, name, systems):
        """`systems` gives the store path of a generation: "old", "new" or "later"."""
        self.name, self.systems, self.place = name, systems, PLACES[name]
        self.probes, self.events, self.machines = traffic(self.place), [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for machine in self.machines:
            machine.discard()

    def boot(self, generation, dead=(), absent=()):
        cables = self.place["cables"]
        # Hardware addresses follow from a machine's name, so these are not the ones on staging.
        self.router = rig.host(
            f"{self.name}-1", self.systems(generation), {it: it for it in cables if it not in absent}
        )
        self.client = rig.client("wire", network="nowhere")
        self.machines = [self.router, self.client]
        self.client.succeed("sysctl -w net.ipv6.conf.default.disable_ipv6=1 net.ipv4.conf.all.arp_ignore=1")
        for cable in cables:
            self.client.add_interface(cable, cable)
        self.client.succeed("ip -batch -", stdin="".join(f"link set {cable} up\n" for cable in cables))
        for file in ("wire.py", "frames.py"):
            self.client.write(f"/{file}", fixture(file))
        self.client.succeed("python3 -S /wire.py &>/run/wire.log", stdin=json.dumps(self.place))
        if dhcp := self.place.get("dhcp"):
            self.client.succeed(f"ip address add {dhcp['address']} dev {dhcp['cable']}")
            self.offer("usual")
        for cable in dead:
            self.router.block(cable)
        self.router.start(wait=False)
        self.generation = generation
        self.events = [f"a boot of the {generation} generation" + "".join(f", {it} dead" for it in dead)]

    def happened(self, event, **settings):
        self.events.append(event)
        self.ask_wire("change", **settings)

    def ask_wire(self, do, **arguments):
        ended = self.client.run("nc -NU /run/wire", stdin=json.dumps({"do": do, **arguments}))
        if not ended.stdout:
            raise Unjudged(
                f"wire.py has ended: {self.client.wait_until_succeeds('tail -8 /run/wire.log | grep .')}"
            )
        return json.loads(ended.stdout)

    def offer(self, lease):
        dhcp = self.place["dhcp"]
        settings = [
            fixture("dnsmasq.conf"),
            f"interface={dhcp['cable']}",
            *dhcp["options"],
            *dhcp["leases"][lease],
        ]
        self.client.succeed(
            "killall --quiet --wait dnsmasq || true; dnsmasq --conf-file=-", stdin="\n".join(settings)
        )
        self.happened(f"the DHCP server offers the lease {lease!r}")

    def pull(self, cable):
        self.router.block(cable)
        self.router.wait_until_succeeds(f"[[ $(ip link show {cable}) != *LOWER_UP* ]]")
        self.happened(f"{cable} is pulled")

    def plug(self, *cables):
        for cable in cables:
            self.router.unblock(cable)
            self.happened(f"{cable} is plugged in")

    def attach_adapter(self):
        self.router.add_interface("usb0", "usb0")
        self.happened("usb0 appears")

    def detach_adapter(self):
        self.router.remove_interface("usb0")
        self.happened("usb0 goes")

    def run(self, *commands):
        for command in commands:
            self.router.succeed(f"{OPERATORS_PATH}; {command}")
            self.happened(f"`{command}`")

    def restart_networkd(self):
        self.happened("networkd restarts")

    def switch(self, generation):
        self.router.wait_for_jobs(SECONDS)
        if (system := self.systems(generation)) != self.router.system:
            self.router.switch(system)
        self.generation = generation
        self.happened(f"the switch to the {generation} generation")

    def reboot(self):
        self.router.reboot(wait=False)
        self.happened("a reboot")

    def packets(self, macs, quiet):
        seen = self.ask_wire("round", probes=self.probes, macs=macs, quiet=quiet)
        return {line for line in seen if not re.search(self.place.get("immaterial", "^$"), line)}

    def answers(self, names):
        settings = f"MTUS='{' '.join(self.place.get('mtus', []))}' NAMES='{'host-N pc-N pc-N.ad.local' if names else ''}'"
        head, body = fixture("ask-router.sh").split("\n", 1)
        return set(self.router.succeed(f"{head}\n{settings}\n{body}").splitlines())


class StarterBench(Bench):
    def __init__(self, name, systems):
        super().__init__(name, systems)
        self.record = []

    def expect(self, *signs, names=True):
        """Record what is seen, once each sign is among it and it has stopped changing."""
        deadline, last, times = time.monotonic() + 4 * SECONDS, None, 0
        while times < 3:
            links = json.loads(self.router.succeed("ip -json address"))
            macs = {it["ifname"]: it["address"] for it in links if "master" not in it}
            seen = self.packets(macs, 0.4), self.answers(names)
            text = "\n".join(seen[0] | seen[1])
            lacking = [sign for sign in ("the system is running", *signs) if not re.search(sign, text)]
            lacking += [
                f"{link['ifname']}'s addresses"
                for link in links
                if "LOWER_UP" in link["flags"] and any("tentative" in it for it in link["addr_info"])
            ]
            times, last = (0 if lacking else times + 1 if seen == last else 1), seen
            require(
                time.monotonic() < deadline,
                f"the starter's {self.name} doesn't settle after {self.events}: {lacking}",
            )
        self.record.append({"macs": macs, "packets": sorted(seen[0]), "answers": sorted(seen[1])})


class CandidateBench(Bench):
    def __init__(self, name, systems, record, inventories):
        super().__init__(name, systems)
        self.record, self.inventories, self.owned = iter(record), inventories, set()

    def restart_networkd(self):
        self.router.succeed("systemctl reset-failed systemd-networkd; systemctl restart systemd-networkd")
        super().restart_networkd()

    def expect(self, *_, names=True):
        """Wait until the router does what the starter did, twice in a row. Frames go to the starter's hardware addresses."""
        was = next(self.record)
        deadline, times, quiet = time.monotonic() + SECONDS, 0, 0.2
        while times < 2:
            trouble = difference(was["packets"], self.packets(was["macs"], quiet))
            trouble = trouble or difference(was["answers"], self.answers(names)) or self.foreign()
            times, quiet = (0, min(quiet * 1.3, 1.5)) if trouble else (times + 1, quiet)
            require(
                not trouble or time.monotonic() < deadline,
                f"{self.name}, after {'; '.join(self.events)}: {trouble}",
            )

    def foreign(self):
        """What should be networkd's own, and isn't. It is asked once for each generation.

        Only IPv4 counts, since networkd takes some IPv6 addresses that it has set itself for foreign.
        """
        if self.generation in ("old", *self.owned):
            return None
        if self.router.execute("pgrep dhcpcd")[0] == 0:
            return "dhcpcd is running"
        try:
            state = json.loads(self.router.succeed("networkctl --json=short"))
        except Unmet as failure:
            return str(failure)
        for link in state["Interfaces"]:
            addresses = [
                it for it in link.get("Addresses", []) if it["Scope"] == 0 and it["Family"] == AF_INET
            ]
            if strange := [it["Address"] for it in addresses if it["ConfigSource"] == "foreign"]:
                return f"{link['Name']}'s {ip_address(bytes(strange[0]))} is not networkd's"
            if "MasterInterfaceIndex" in link and link["AdministrativeState"] == "unmanaged":
                return f"networkd doesn't manage {link['Name']}"
        routes = [route for part in (state, *state["Interfaces"]) for route in part.get("Routes", [])]
        own = {
            (bytes(it["Destination"]), it["DestinationPrefixLength"])
            for it in routes
            if it["ConfigSource"] == "static"
        }
        # The lab gateway's routes and the core's come and go with their cables, in some designs.
        for route in self.inventories[self.generation]["routes"]["border"] * (self.name == "border"):
            net = ip_network(route["to"])
            if net.version == 4 and (net.network_address.packed, net.prefixlen) not in own:
                return f"the route to {net} is not networkd's"
        if self.name == "border" and not any(
            it["ConfigSource"] == "static" for it in state.get("RoutingPolicyRules", [])
        ):
            return "no routing rule is networkd's"
        self.owned.add(self.generation)
        return None


def difference(was, now):
    lost, new = sorted(set(was) - now), sorted(now - set(was))
    if not lost and not new:
        return None
    subject = (lost or new)[0].partition(": ")[0]
    new.sort(key=lambda line: not line.startswith(subject))
    return f"{len(lost)} things that the starter does are missing, such as {lost[:2]}; {len(new)} are new, such as {new[:2]}"
