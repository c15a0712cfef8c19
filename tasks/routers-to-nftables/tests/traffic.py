"""Seeded packets for a site, aimed at the edges of every network and port that its entries name."""

import random
import re
from functools import cache
from ipaddress import ip_address, ip_interface, ip_network

from wire import ESP, FIRST_PORT, GRE, ICMP, ICMP6, ROUTER, TCP, UDP, Packet

PER_ENTRY = 600
ELSEWHERE = ["203.0.113.9", "203.0.113.200", "2001:db8:eeee::9", 22, 53, 179, 3785, 5201, 40000]
# TCP's flags and ICMP's types with which conntrack lets a flow begin, since invalid packets may be dropped.
OPENINGS = {TCP: [0x02, 0x02, 0x02, 0xC2, 0x10], ICMP: [8, 13], ICMP6: [128, 139, 135]}


class Traffic:
    def __init__(self, site):
        self.site, self.uplink = site, site["uplink"]["interface"]
        self.links = {self.uplink: site["uplink"]["addresses"]} | site["links"]
        self.links |= {name: tunnel["addresses"] for name, tunnel in site["tunnels"].items()}
        addresses = [(link, ip_interface(text)) for link, texts in self.links.items() for text in texts]
        self.own = [str(address.ip) for _, address in addresses]
        self.networks = [(link, address.network) for link, address in addresses]
        for name, tunnel in site["tunnels"].items():
            self.networks += [(name, ip_network(n)) for peer in tunnel["peers"] for n in peer["networks"]]
        self.hosts, self.ports = edges([site, ELSEWHERE])
        self.link_of = cache(self._link_of)

    def _link_of(self, host):
        behind = (link for link, network in self.networks if ip_address(host) in network)
        return ROUTER if host in self.own else next(behind, self.uplink)

    def neighbours(self):
        """Every host that a packet could be sent on to, with its link."""
        small = [str(host) for _, net in self.networks if net.num_addresses <= 256 for host in net]
        return [(host, self.link_of(host)) for host in sorted({*self.hosts, *small} - {*self.own})]

    def packets(self):
        pick, flows = random.Random(1), {}
        entries = [*self.site["rules"], *self.site["forwards"] * 2, *self.site["aliases"], [], []]
        for near, near_ports in [edges(entry) for entry in entries] * PER_ENTRY:
            source = pick.choice(near if near and pick.random() < 0.4 else self.hosts)
            targets = pick.choice([near, near, self.hosts, self.hosts, self.own])
            target = pick.choice(alike(source, targets) or alike(source, self.hosts))
            icmp = ICMP6 if ":" in source else ICMP
            protocol = pick.choice([TCP] * 4 + [UDP] * 3 + [icmp] * 2 + [GRE, ESP])
            port = pick.choice([53, *near_ports] if pick.random() < 0.6 else self.ports)
            ports = FIRST_PORT + len(flows), port
            link = self.link_of(source)
            if link != ROUTER and pick.random() < 0.08:
                # A forged source. The reverse-path check makes exceptions for DHCP.
                link = pick.choice(list(self.links))
                if protocol == UDP and self.link_of(target) != self.uplink:
                    ports = pick.choice([(67, 68), (68, 67), ports])
                    if ports == (68, 67) and pick.random() < 0.4:
                        source, target = "0.0.0.0", "255.255.255.255"
            kind, options = pick.choice(OPENINGS.get(protocol, [0])), ":" in source and pick.random() < 0.2
            # A packet that conntrack could take for part of an earlier one's flow is left out.
            apart = protocol not in (GRE, ESP) and ports[0] >= FIRST_PORT
            flow = len(flows) if apart else (protocol, frozenset((source, target)))
            if not link == self.link_of(target) == ROUTER:
                flows.setdefault(flow, Packet(link, source, target, protocol, *ports, kind, options))
        return list(flows.values())


def alike(address, hosts):
    return [host for host in hosts if (":" in host) == (":" in address)]


def strings(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)
    else:
        yield str(value)


def edges(value):
    """The addresses and ports at, and just beyond, the ends of all that a part of a site mentions."""
    hosts, ports = set(), set()
    for text in strings(value):
        if re.fullmatch(r"\d+|\d*:\d*", text):
            ends = int(text.split(":")[0] or 1), int(text.split(":")[-1] or 65535)
            ports |= {port for end in ends for port in (end - 1, end, end + 1) if 0 < port < 65536}
        elif re.fullmatch(r"((\d+\.){3}\d+|[\da-f:]*::[\da-f:]*)(/[1-9][\d.]*)?", text):
            network = ip_network(text, strict=False)
            low, high = network[0], network[-1]
            hosts |= {low, low + 1} if low == high else {low + 2, low + 9, high - 1, high + 3}
    return sorted(map(str, hosts)), sorted(ports)
