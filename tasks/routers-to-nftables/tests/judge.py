"""The same packets go through the starter's iptables rules and the candidate's nftables ruleset."""

import json
import random
import re
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_interface, ip_network

import iptables
from kernel import LEFT_BY_IPTABLES, Kernel
from nft import Ruleset

from kit import baseline, criterion, kept, require, unchanged

TODAY = ("harbour", "island", "lighthouse")


def rule(path, action="accept", comment="", **lists):
    source, target = path.split(">")
    lists = {key: [int(x) if x.isdigit() else x for x in text.split()] for key, text in lists.items()}
    return {"from": source, "to": target, "action": action, "comment": comment} | lists


def forward(address, port, to, **rest):
    return {"address": f"198.51.100.{address}", "port": port, "to": to} | rest


def tunnel(number, *networks):
    peer = {"publicKey": "D" * 42 + "A=", "networks": networks}
    return {"addresses": [f"10.255.{number}.1/30"], "port": 51820 + number, "peers": [peer]}


def site(uplink, links, **rest):
    return {
        "uplink": {
            "interface": uplink,
            "addresses": ["198.51.100.130/28", "198.51.100.131/28", "2001:db8:ffff:9::2/64"],
            "gateways": ["198.51.100.129", "2001:db8:ffff:9::1"],
        },
        "links": {
            name: [f"10.9.{n}.1/24", f"2001:db8:9:{n}::1/64"] for n, name in enumerate(links.split(), 1)
        },
    } | rest


REQUEST = (
    "Asked for by the pilots' office: \"the tide gauges and the radar must reach the vendor's servers; see the "
    'contract, annex 2" {urgent}, to be looked at again in spring'
)
UNSEEN = {
    "overlapping": site(
        "eth9",
        "lan1 lan10 lan1.5 dmz spare",
        tunnels={"wg0": tunnel(0, "10.8.0.0/16", "2001:db8:8::/48"), "wg01": tunnel(1, "192.168.5.0/24")},
        refuse=True,
        blocked=["192.0.2.0/25", "192.0.2.64/26", "192.0.2.64/26", "2001:db8:bad::/48", "10.9.2.66"],
        zones={
            "all": {"interfaces": ["lan+", "lan1"], "udp": [53, 67], "masquerade": True},
            "lan": {"interfaces": ["lan1"], "tcp": [53, 8080], "captureDns": True},
            "lan-5": {"interfaces": ["lan1.+"], "trusted": True},
            "dmz": {"interfaces": ["dmz"]},
            "vpn": {"interfaces": ["wg+"], "tcp": [9100], "captureDns": True},
            "partner": {"interfaces": ["wg01"], "masquerade": True},
        },
        rules=[
            rule(
                "lan>wan", "reject", protocols="tcp udp", ports="25 6000:6010", **{"except": "10.9.1.16/28"}
            ),
            rule("all>wan", "drop", destinations="203.0.113.0/26 203.0.113.0/27"),
            rule("all>wan", protocols="tcp icmp esp", ports="443 400:500", **{"except": "2001:db8:9:2::/64"}),
            rule("partner>dmz", protocols="tcp", ports="443", destinations="10.9.4.0/28"),
            rule("partner>any", "reject", protocols="udp gre"),
            rule("vpn>all", sources="10.8.1.0/24 2001:db8:8::/64", destinations="10.9.0.0/22"),
            rule("vpn>dmz", protocols="icmp", sources="10.8.0.0/16 2001:db8:8::/48"),
            rule("wan>dmz", "reject", sources="203.0.113.64/27", destinations="10.9.4.10"),
            rule("dmz>vpn", ports="22"),
            rule("lan>all", sources="10.9.1.0/24", destinations="2001:db8:9::/48"),
            rule("wan>router", "drop", sources="203.0.113.0/25"),
            rule("all>router", "reject", protocols="tcp udp", **{"except": "10.9.2.0/25"}),
            rule("dmz>router"),
            rule("vpn>router", protocols="icmp gre"),
        ],
        forwards=[
            forward(130, 8005, "10.9.4.11", sources=["203.0.113.0/25"], toPort=80),
            forward(130, "8000:8010", "10.9.4.10", toPort=8003, hairpin=["10.9.0.0/16", "10.9.4.0/24"]),
            forward(131, "8000:8010", "10.9.4.10", protocols=["tcp", "udp"]),
            forward(131, 53, "10.9.4.12", protocols=["udp", "tcp"], hairpin=["10.9.1.0/25", "10.8.0.0/16"]),
            forward(130, 22, "10.8.1.9", sources=["203.0.113.0/24", "203.0.113.7"]),
            forward(130, 443, "10.9.4.10", sources=["203.0.113.0/26"], hairpin=["0.0.0.0/0"]),
        ],
        aliases=[
            {"interface": "wg01", "inside": "10.9.4.0/24", "outside": "172.30.4.0/24"},
            {"interface": "wg01", "inside": "10.9.0.0/21", "outside": "172.30.0.0/21"},
        ],
    ),
    "notation": site(
        "5g0",
        "10g-a 10g-b vlan br_0",
        tunnels={"6net": tunnel(0, "10.8.0.0/16", "2001:db8:8::/48")},
        blocked=["192.0.2.0/255.255.255.192"],
        zones={
            "10g": {"interfaces": ["10g-+"], "tcp": [8080, 8080], "masquerade": True},
            "log": {"interfaces": ["vlan"], "udp": [514], "captureDns": True},
            "0": {"interfaces": ["br_0", "6net"], "tcp": [53]},
            "unused": {"trusted": True, "masquerade": True, "captureDns": True, "tcp": [23]},
        },
        rules=[
            rule("unused>any"),
            rule("log>unused"),
            rule("10g>wan", "reject", REQUEST, protocols="tcp", ports=":1023"),
            rule("10g>log", comment="$HOME; # \\", protocols="udp", ports="1024: 514:514"),
            rule("log>0", protocols="tcp tcp", ports=":", sources="10.9.3.77/255.255.255.192"),
            rule(
                "0>10g", destinations="10.9.1.9/28 2001:db8:9:2::9/64", **{"except": "10.8.0.0/255.255.128.0"}
            ),
            rule("log>router", protocols="esp udp", ports="60000:"),
            rule("0>any", "reject", sources="::/0"),
        ],
        forwards=[
            forward(130, "7000:7000", "10.9.3.5", toPort=70, sources=["203.0.113.0/255.255.255.128"]),
            forward(130, 7001, "10.9.3.5", protocols=[]),
            forward(131, "7000:7003", "10.9.3.6", toPort=6998, hairpin=["10.9.3.0/255.255.255.0"]),
        ],
        aliases=[
            {"interface": "6net", "inside": "10.9.1.0/255.255.255.0", "outside": "172.30.1.0/255.255.255.0"}
        ],
    ),
    "bare": site("eth0", "eth1"),
}


class Router:
    """A site's addresses and routes."""

    def __init__(self, site):
        uplink = site["uplink"]
        links = {uplink["interface"]: uplink["addresses"]} | site["links"]
        links |= {name: tunnel["addresses"] for name, tunnel in site["tunnels"].items()}
        self.addresses = [(name, ip_interface(text)) for name, texts in links.items() for text in texts]
        self.local = {(a.version, int(a.ip)): name for name, a in self.addresses}
        routes = [(name, address.network) for name, address in self.addresses]
        for name, tunnel in site["tunnels"].items():
            routes += [(name, ip_network(text)) for peer in tunnel["peers"] for text in peer["networks"]]
        routes += [
            (uplink["interface"], ip_network("::/0" if ":" in g else "0.0.0.0/0")) for g in uplink["gateways"]
        ]
        self.routes = sorted(routes, key=lambda route: -route[1].prefixlen)
        self.links, self.route = list(links), cache(self.find)

    def find(self, family, address):
        return next((name for name, net in self.routes if shown(family, address) in net), "")

    def own(self, family, link):
        return next((int(a.ip) for name, a in self.addresses if (name, a.version) == (link, family)), None)

    def kind(self, family, address, link=None):
        if (family, address) == (4, 2**32 - 1):
            return 3
        return 2 if (family, address) in self.local and link in (None, self.local[family, address]) else 1

    def fib(self, p, side, strict):
        if p["iif"] == "lo" or p["saddr"] == 0:
            return p["iif"]
        link = self.route(p["family"], p[side])
        return "" if strict and link != p["iif"] else link

    def send(self, rules, packet):
        """What becomes of a packet, and the rules that decided it."""
        p = packet | {"original " + key: packet[key] for key in ("saddr", "daddr", "sport", "dport")}
        p |= {"router": self, "trace": [], "oif": "", "mark": 0, "ctmark": 0, "direction": 0, "mss": None}
        p |= {"status": 0 if p["state"] in (8, 64) else 14, "pkttype": int(p["saddr"] == 0)}
        family, own = p["family"], not p["iif"]
        verdict = None if own else rules.hook("prerouting", p)
        local = self.kind(family, p["daddr"]) != 1
        if local and not own:
            verdict = verdict or rules.hook("input", p)
        elif not verdict:
            p["oif"] = self.route(family, p["daddr"])
            verdict = rules.hook("output" if own else "forward", p) if p["oif"] else "drop"
            verdict = verdict or rules.hook("postrouting", p)
        if not verdict:
            verdict = f"passed as {ends(p)}" + (f" with the MSS set to {p['mss']}" if p["mss"] else "")
        translated = p["status"] & 48
        return (
            verdict,
            ("router" if local or own else "translated" if translated else "through"),
            tuple(p["trace"]),
        )


def shown(family, address):
    return (IPv4Address if family == 4 else IPv6Address)(address)


def ends(p):
    return " > ".join(f"{shown(p['family'], p[side + 'addr'])} {p[side + 'port']}" for side in "sd")


def strings(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)
    elif value is not None:
        yield str(value)


def edges(value):
    """The addresses and ports at, and just beyond, the ends of all that a part of a site mentions."""
    hosts, ports = set(), set()
    for text in strings(value):
        if re.fullmatch(r"\d+|\d*:\d*", text):
            ends = [
                int(end or default)
                for end, default in zip((text + ":" + text).split(":"), (1, 65535), strict=False)
            ]
            ports |= {port for end in ends for port in (end - 1, end, end + 1) if 0 < port < 65536}
        elif re.fullmatch(r"((\d+\.){3}\d+|[\da-f:]*::[\da-f:]*)(/[\d.]+)?", text):
            net = ip_network(text, strict=False)
            low, high = int(net[0]), int(net[-1])
            if net.prefixlen:
                near = (low, low + 1) if low == high else (low + 2, low + 9, high - 1, high + 3)
                hosts |= {(net.version, host) for host in near}
    return sorted(hosts), sorted(ports)


def packets(site, router, count):
    pick = random.Random(1)
    hosts, ports = edges(
        [site, "203.0.113.9", "203.0.113.200", "2001:db8:eeee::9", 22, 53, 179, 3785, 5201, 40000]
    )
    focuses = [edges(item) for key in ("rules", "forwards", "aliases") for item in site[key]] + [([], [])]
    published = [edges(item) for item in site["forwards"]]
    for _ in range(count):
        near, near_ports = pick.choice(published if published and pick.random() < 0.2 else focuses)
        family, saddr = pick.choice(near if near and pick.random() < 0.4 else hosts)
        targets = pick.choice([near, near, hosts, hosts, sorted(router.local)])
        daddr = pick.choice([a for f, a in targets if f == family] or [a for f, a in hosts if f == family])
        icmp = 1 if family == 4 else 58
        proto = pick.choice([6, 6, 6, 6, 17, 17, 17, icmp, icmp, 47, 50])
        p = {"family": family, "saddr": saddr, "daddr": daddr, "proto": proto, "sport": 0, "dport": 0}
        p |= {"nexthdr": 60 if family == 6 and pick.random() < 0.2 else proto, "flags": 0, "type": 0}
        p |= {"state": 2 if pick.random() < 0.08 else 8, "iif": router.route(family, saddr)}
        if proto in (6, 17):
            p |= {"sport": 33333, "dport": pick.choice([53, *near_ports] if pick.random() < 0.6 else ports)}
        if proto == 6:
            p["flags"] = pick.choice([18, 16] if p["state"] == 2 else [2, 2, 2, 194, 16])
        elif proto == icmp:
            kinds = (
                [(8, 8), (13, 8), (0, 2), (3, 4)] if family == 4 else [(128, 8), (139, 8), (129, 2), (2, 4)]
            )
            local = (family, daddr) in router.local
            p["type"], p["state"] = pick.choice(kinds + [(135, 64)] * (family == 6 and local))
        if (family, saddr) in router.local:
            if (family, daddr) in router.local:
                continue
            p["iif"] = ""
        elif not p["iif"]:
            continue
        elif pick.random() < 0.08:
            p["iif"] = pick.choice(router.links)
            if proto == 17:
                p["sport"], p["dport"] = pick.choice([(67, 68), (68, 67), (33333, p["dport"])])
                if family == 4 and p["sport"] == 68 and pick.random() < 0.4:
                    p["saddr"], p["daddr"] = 0, int(ip_address("255.255.255.255"))
        yield p


def described(name):
    return json.dumps(UNSEEN[name]) if name in UNSEEN else None


def record(starter, name):
    """Packets that show something new, each with what iptables does to it."""
    before = starter.value("before", name, described(name))
    script = starter.folder({"start": iptables.RECORDER + before["script"]}) / "start"
    rules = Ruleset(iptables.translate(starter.run(["bash", "-e", script]).ok()), trusted=True)
    router, seen, cases = Router(before["site"]), set(), []
    for p in packets(before["site"], router, 1500 if len(router.links) < 3 else 20000):
        verdict, group, trace = router.send(rules, p)
        traits = {
            (trace, key, p[key]) for key in ("saddr", "daddr", "dport", "nexthdr", "flags", "type", "sport")
        }
        traits.add((trace, p["iif"], router.route(p["family"], p["daddr"]), p["proto"]))
        if not traits <= seen:
            seen |= traits
            cases.append([p, verdict, group])
    return {"site": before["site"], "cases": cases}


@baseline
def today(starter):
    return {
        "routers": {name: record(starter, name) for name in (*TODAY, *UNSEEN)},
        "outlines": {name: starter.value("outline", name) for name in TODAY},
    }


def replay(candidate, names, only=None):
    for name in names:
        found, old = candidate.value("ruleset", name, described(name)), candidate.baseline["routers"][name]
        require(found["nftables"] and not found["iptables"], f"{name} isn't on nftables alone")
        rules, router = Ruleset(found["text"]), Router(old["site"])
        for p, wanted, group in old["cases"]:
            if only in (None, group) and (verdict := router.send(rules, p)[0]) != wanted:
                details = {key: p[key] for key in ("iif", "proto", "nexthdr", "state", "flags", "type")}
                require(False, f"at {name}, {ends(p)} {details} was: {wanted}, and is: {verdict}")


@criterion("to-the-router")
def to_the_router(candidate):
    replay(candidate, TODAY, "router")


@criterion("through-the-router")
def through_the_router(candidate):
    replay(candidate, TODAY, "through")


@criterion("translated")
def translated(candidate):
    replay(candidate, TODAY, "translated")


@criterion("switch-and-stop")
def switch_and_stop(candidate):
    old, kernel = candidate.baseline["routers"]["harbour"], Kernel(candidate, "harbour")
    router = Router(old["site"])
    cases = [(p, wanted.startswith("passed")) for p, wanted, group in old["cases"] if group == "through"][::5]

    def check(when, stopped=False):
        rules, forwarded = kernel.state()
        for p, passed in cases:
            passes = p["family"] in forwarded and router.send(rules, p)[0].startswith("passed")
            right = passes == passed or (stopped and not passes)
            require(right, f"{when}, harbour {'forwards' if passes else 'stops'} {ends(p)} from {p['iif']}")

    kernel.activate(LEFT_BY_IPTABLES)
    check("after the switch from iptables")
    kernel.systemctl("reload")
    check("after a reload")
    kernel.activate()
    check("after a reboot")
    kernel.systemctl("stop")
    check("with the firewall stopped", stopped=True)
    kernel.systemctl("start")
    check("after a restart")


@criterion("overlapping-entries")
def overlapping_entries(candidate):
    replay(candidate, ["overlapping"])


@criterion("every-notation")
def every_notation(candidate):
    replay(candidate, ["notation", "bare"])


@criterion("systems-intact")
def intact(candidate):
    for name in TODAY:
        candidate.value("complete", name)
        found, old = candidate.value("outline", name), candidate.baseline["outlines"][name]
        for key in ("stateVersion", "links", "forwarding"):
            unchanged(found[key], old[key], f"{name}'s {key}")
        for key in ("users", "fileSystems"):
            kept(found[key], old[key], f"{name}'s {key}")
        units = {unit: by for unit, by in old["units"].items() if unit != "firewall.service"}
        kept(found["units"], units, f"{name}'s units")
