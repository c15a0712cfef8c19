"""The same packets go through the booted starter and the booted candidate, and the kernel decides their fates."""

import re

from lab import Lab
from wire import ROUTER

from kit import baseline, criterion, require
from kit.outlines import intact
from kit.rig import once, rig

TODAY, UNSEEN = ["harbour", "island", "lighthouse"], ["overlapping", "notation", "bare"]
# An answer may do without NixOS's firewall, and so without its options and programs.
FREE = ["firewall", "tcpPorts", "udpPorts", "packages"]
FORWARDED = re.compile(r"(passed to|rewritten for) (?!the router)")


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
    if rig.lacking([first := old["system"]]):
        first = rig.build(candidate.starter, "system", "harbour")
    lab = Lab("switched", old["site"], first)
    lab.router.switch(system, check=False)
    for verb in ("switch", "reload", "stop", "start"):
        if verb != "switch":
            lab.router.succeed(f"systemctl {verb} nftables.service")
        for packet, was, now in lab.differences(old["fates"][:4000]):
            leaks = FORWARDED.search(now) and not FORWARDED.search(was) and packet.link != ROUTER
            require(verb == "stop" and not leaks, f"after the {verb}, {story('harbour', packet, was, now)}")
    lab.discard()


@criterion("overlapping-entries")
def overlapping_entries(candidate):
    """Compares all fates at a site whose entries overlap."""
    check(candidate, ["overlapping"])


@criterion("every-notation")
def every_notation(candidate):
    """Compares all fates at a site that is written in every allowed way, and at one with no entries."""
    check(candidate, ["notation", "bare"])


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates today's routers as they are deployed, and compares them with the starter's."""
    for name in TODAY:
        candidate.value("complete", name)
        found, was = candidate.value("outline", name), candidate.baseline[name]["outline"]
        intact(found, was, name, replaced=r"^firewall\.service$", free=FREE)


@baseline
def before(starter):
    found = {}
    for name in TODAY + UNSEEN:
        site, system = starter.value("site", name), str(rig.build(starter, "system", name))
        lab = Lab(name, site, system)
        lab.router.wait_for_unit("firewall.service")
        found[name] = {"site": site, "system": system, "fates": lab.replay()}
        lab.discard()
    return found | {name: found[name] | {"outline": starter.value("outline", name)} for name in TODAY}


@rig.scene
def boot(candidate, name="harbour"):
    """An iptables command that is left does nothing there."""
    return Lab(name, candidate.baseline[name]["site"], rig.build(candidate, "system", name), iptables=False)


@once
def differences(candidate, name):
    """The first difference in each kind of traffic."""
    lab, found = boot(candidate, name), {}
    lab.router.wait_for_unit("nftables.service")
    for packet, was, now in lab.differences(candidate.baseline[name]["fates"]):
        own = ROUTER in (packet.link, lab.traffic.link_of(packet.target)) or packet.source == "0.0.0.0"
        kind = "translated" if "rewritten" in was + now else "router" if own else "through"
        found.setdefault(kind, story(name, packet, was, now))
    lab.discard()
    return found


def check(candidate, names, only=None):
    for name in names:
        for kind, difference in differences(candidate, name).items():
            require(only not in (None, kind), difference)


def story(name, packet, was, now):
    link = "the router" if packet.link == ROUTER else packet.link
    return f"at {name}, {packet} from {link}. Before: {was}. Now: {now}"
