"""The same packets go through the booted starter and the booted candidate, and the kernel decides their fates."""

import json
import re
from pathlib import Path

from traffic import Traffic
from wire import HERE, ROUTER, THERE

from kit import baseline, criterion, kept, require, unchanged
from kit.rig import once, rig

TODAY = ("harbour", "island", "lighthouse")
UNSEEN = ("overlapping", "notation", "bare")


@criterion("to-the-router")
def to_the_router(candidate):
    """Compares the fates of packets to and from today's routers."""
    check(candidate, TODAY, "router")


@criterion("through-the-router")
def through_the_router(candidate):
    """Compares the fates of those between links that neither system rewrites."""
    check(candidate, TODAY, "through")


@criterion("translated")
def translated(candidate):
    """Compares the fates of those that either system rewrites."""
    check(candidate, TODAY, "translated")


@criterion("switch-and-stop")
def switch_and_stop(candidate):
    """Switches the running starter to the candidate, then reloads, stops and starts the firewall."""
    old, system = candidate.baseline["harbour"], rig.build(candidate, "system", "harbour")
    # The baseline's builds are usually at hand, which saves evaluating the starter.
    first = (
        rig.build(candidate.starter, "system", "harbour") if rig.lacking([old["system"]]) else old["system"]
    )
    site = Site("switched", old["site"], Path(first))
    site.router.start()
    site.router.switch(system, check=False)
    for verb in (None, "reload", "stop", "start"):
        if verb:
            site.router.succeed(f"systemctl {verb} nftables.service")
        for _, packet, was, now in site.differences(old["fates"][:4000]):
            harmless = verb == "stop" and (forwarded(was) or not forwarded(now) or packet.link == ROUTER)
            require(harmless, f"after the {verb or 'switch'}, {story('harbour', packet, was, now)}")
    site.discard()


@criterion("overlapping-entries")
def overlapping_entries(candidate):
    """Compares all fates at a site whose entries overlap."""
    check(candidate, UNSEEN[:1])


@criterion("every-notation")
def every_notation(candidate):
    """Compares all fates at a site that is written in every allowed way, and at one with no entries."""
    check(candidate, UNSEEN[1:])


@criterion("systems-intact")
def intact(candidate):
    """Evaluates today's routers as they are deployed, and compares them with the starter's."""
    for name in TODAY:
        candidate.value("complete", name)
        found, old = candidate.value("outline", name), candidate.baseline[name]["outline"]
        for key in ("stateVersion", "links"):
            unchanged(found[key], old[key], f"{name}'s {key}")
        for key in ("users", "fileSystems"):
            kept(found[key], old[key], f"{name}'s {key}")
        units = {unit: by for unit, by in old["units"].items() if unit != "firewall.service"}
        kept(found["units"], units, f"{name}'s units")


@baseline
def before(starter):
    found = {}
    for name in (*TODAY, *UNSEEN):
        site = Site(name, starter.value("site", name), rig.build(starter, "system", name))
        site.router.start()
        site.router.wait_for_unit("firewall.service")
        found[name] = {"site": site.traffic.site, "system": str(site.router.system), "fates": site.replay()}
        found[name]["outline"] = starter.value("outline", name)
        site.discard()
    return found


@rig.scene
def boot(candidate, name="harbour"):
    site = Site(name, candidate.baseline[name]["site"], rig.build(candidate, "system", name))
    # An iptables command that is left does nothing.
    site.router.succeed("for tool in /usr/rig/xtables-*-multi; do mount --bind /usr/rig/true $tool; done")
    site.router.start()
    return site


class Site:
    """A router, and a client that plays every host on each of its links."""

    def __init__(self, name, entry, system):
        self.traffic = Traffic(entry)
        self.packets = self.traffic.packets()
        networks = {link: f"{name} {link}" for link in (ROUTER, *self.traffic.links)}
        self.router = rig.host(name, system, networks)
        self.client = rig.client(f"{name}-hosts", network=networks.pop(ROUTER))
        for link, network in networks.items():
            self.client.add_interface(link, network)
        self.client.succeed("ip -batch -", stdin="".join(f"link set dev {link} up\n" for link in networks))
        addresses = "".join(f"link set dev {link} address {THERE}\n" for link in (ROUTER, *networks))
        self.router.succeed("ip -batch -", stdin=f"{addresses}link set dev {ROUTER} up\n")
        self.client.write("/wire.py", Path(__file__).with_name("wire.py").read_text())
        self.router.succeed(
            "python3 -IS - &>/dev/null", stdin=Path(__file__).with_name("relay.py").read_text()
        )

    def replay(self, count=None):
        self.router.wait_for_jobs()
        links = " ".join(f"--interface={link}:routable" for link in self.traffic.links)
        self.router.succeed(f"/usr/lib/systemd/systemd-networkd-wait-online --timeout=50 {links}")
        lines = [
            f"neighbour replace {host} dev {link} lladdr {HERE}\n" for host, link in self.traffic.neighbours()
        ]
        self.router.succeed("ip -batch - && conntrack --flush", stdin="".join(lines))
        return json.loads(self.client.succeed("python3 -IS /wire.py", stdin=json.dumps(self.packets[:count])))

    def differences(self, fates):
        """Each packet that fares otherwise than it did, with the kind of traffic that it is."""
        for packet, was, now in zip(self.packets, fates, self.replay(len(fates)), strict=False):
            if was != now:
                own = (
                    ROUTER in (packet.link, self.traffic.link_of(packet.target)) or packet.source == "0.0.0.0"
                )
                yield (
                    "translated" if "rewritten" in was + now else "router" if own else "through",
                    packet,
                    was,
                    now,
                )

    def discard(self):
        self.router.discard()
        self.client.discard()


@once
def differences(candidate, name):
    site = boot(candidate, name)
    site.router.wait_for_unit("nftables.service")
    found = list(site.differences(candidate.baseline[name]["fates"]))
    site.discard()
    return found


def check(candidate, names, only=None):
    for name in names:
        for group, packet, was, now in differences(candidate, name):
            require(only not in (None, group), story(name, packet, was, now))


def forwarded(fate):
    return re.search(r"(passed to|rewritten for) (?!the router)", fate)


def story(name, packet, was, now):
    link = "the router" if packet.link == ROUTER else packet.link
    return f"at {name}, {packet} from {link}. Before: {was}. Now: {now}"
