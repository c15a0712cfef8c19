"""The stations are booted, and real systemd and udev start their hooks as cables, modems, deploys and sleeps come."""

import re

from station import KNOWN, TESTS, Station

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

REAL, UNSEEN = list(KNOWN["stations"]), ["ford", "lock"]
SLEEPS = ["suspend-then-hibernate", "suspend", "hibernate", "hybrid-sleep", "suspend-then-hibernate"]
LIMITS = {"activating": "TimeoutStartUSec", "deactivating": "TimeoutStopUSec", "active": "RuntimeMaxUSec"}


@criterion("link-hooks")
def link_hooks(candidate):
    """Boots with all cables in, then with each out for days, and deploys new addresses."""
    for name in REAL + UNSEEN:
        station = plain(candidate, name)
        check_links(station, station.present, "at boot")
        station.check_feed()
    for name in UNSEEN:
        for out, other in (("lan-b", "eth0"), ("eth0", "lan-b")):
            station = boot(candidate, name, f"without-{out}", unplugged=[out])
            check_links(station, [other], f"while {out}'s cable is out")
            station.host.succeed("/probe/days-pass")
            station.host.unblock(out)
            check_links(station, [out], "when its cable is put back after days")
            station.check_feed()
            station.host.discard()
    check_rerun(deployed(candidate), ["eth0", "lan-b"])
    deployed(candidate).check_feed()


@criterion("removable-links")
def removable_links(candidate):
    """Boots without the modem, plugs it in twice, and deploys a new address for it."""
    for name in ("weir", "ford"):
        station = plain(candidate, name)
        (link,) = station.removable
        device = link.replace("-", r"\x2d") + ".device"
        require(device not in station.jobs_at_boot, f"{station.name}'s boot waits for {link}")
        station.host.wait_for_unit("multi-user.target")
        for _ in range(2):
            times = count(station, station.on("link", link)[0]) + 1
            station.host.add_interface(link, "modem")
            check_links(station, [link], f"each time that {link} is plugged in", times)
            station.host.remove_interface(link)
    check_rerun(deployed(candidate), ["usb-sat"])


@criterion("before-network")
def before_network(candidate):
    """Looks at the interfaces as each hook ends, and counts its runs after a deploy that changes it."""
    for station in [*(plain(candidate, name) for name in ["depot", *UNSEEN]), deployed(candidate)]:
        hooks = station.on("pre-network")
        runs = [run for run in station.wait_for(hooks, "at boot") if run.hook in hooks]
        equal(sorted(run.hook for run in runs), sorted(hooks), f"what has run on {station.name} in one boot")
        for run in runs:
            early = [link for link in station.present if "UP" in run.links[link]["flags"]]
            require(not early, f"{station.name} sets up {early} before {run.hook} has finished")


@criterion("after-resume")
def after_resume(candidate):
    """Sleeps in each way, and reboots. Each waking must run each hook once, and nothing else may."""
    for name in ["ridge", "weir", *UNSEEN]:
        station, runs = woken(candidate, name)
        hooks = station.on("resume")
        order = ["hook" if run.hook in hooks else run.hook for run in runs]
        equal(
            order, ["asleep", *["hook"] * len(hooks)] * len(SLEEPS), f"the order of events on {station.name}"
        )
        for run in runs:
            check_no_limit(station, run)
    station = boot(candidate, "lock", "rebooted")
    station.host.wait_for_unit("multi-user.target")
    station.host.reboot(wait=False)
    early = [run.hook for run in station.runs() if run.hook in station.on("resume")]
    require(not early, f"{station.name} runs {early} at boot or at shutdown")
    station.host.discard()


@criterion("hook-options")
def hook_options(candidate):
    """Reads the user, the PATH, the time limit and the order of every hook's first run."""
    for name in REAL + UNSEEN:
        station = woken(candidate, name)[0]
        hooks = station.on("pre-network") + station.on("link", *station.present) + station.on("resume")
        runs = station.wait_for(hooks, "at all")
        order = [run.hook for run in runs]
        for hook in hooks:
            spec, run = station.hooks[hook], runs[order.index(hook)]
            equal(run.user, spec.get("user", "root"), f"the user of {hook} on {station.name}")
            require(
                f"-{spec.get('package', 'spies')}" in run.path,
                f"{hook} on {station.name} has the PATH {run.path}",
            )
            check_no_limit(station, run)
            for first in spec.get("after", []):
                require(
                    order.index(first) < order.index(hook),
                    f"{station.name} runs {hook} before {first} has finished",
                )


@criterion("systems-evaluate")
def systems_evaluate(candidate):
    """Evaluates the stations as they are deployed, and compares them with the starter's."""
    for name in REAL:
        equal(candidate.value("complaints", name), [], f"{name}'s assertions and warnings")
        found, was = candidate.value("whole", name), candidate.baseline[name]
        unchanged(found["same"], was["same"], f"{name}'s settings")
        for key in ("tcpPorts", "udpPorts", "firewall", "fileSystems", "stateVersion"):
            unchanged(found["outline"][key], was["outline"][key], f"{name}'s {key}")
        units = {
            unit: by
            for unit, by in was["outline"]["units"].items()
            if not re.match("hook-|sensor-feed", unit)
        }
        kept(found["outline"], was["outline"] | {"units": units}, name)
        candidate.value("complete", name)
    for name in UNSEEN:
        equal(
            unseen(candidate).value("unseenComplaints", name, KNOWN["unseen"]),
            [],
            f"{name}'s assertions and warnings",
        )


@baseline
def before(starter):
    for name in REAL + UNSEEN:
        build(starter, name)
    return {name: starter.value("whole", name) | {"entry": starter.value("entry", name)} for name in REAL}


@rig.scene
def todays_stations(candidate):
    for name in REAL:
        plain(candidate, name)


def unseen(candidate, host="2"):
    """The tree with other stations, whose addresses end in this number."""
    return candidate.variant(
        {"inventory.nix": (TESTS / "inventory.nix").read_text().replace('.2"', f'.{host}"')}
    )


def build(candidate, name):
    if name in REAL:
        return rig.build(candidate, "system", name)
    return rig.build(unseen(candidate), "unseenSystem", name, KNOWN["unseen"], "first")


def boot(candidate, name, label, **cables):
    entry = candidate.baseline[name]["entry"] if name in REAL else unseen(candidate).value("entry", name)
    return Station(name, entry, build(candidate, name), label, **cables)


@once
def plain(candidate, name):
    return boot(candidate, name, "wired")


@once
def deployed(candidate):
    """`ford` with its modem, after a deploy that changes every address and the pre-network hooks' scripts."""
    station, later = boot(candidate, "ford", "deployed", removable=True), unseen(candidate, "3")
    station.host.wait_for_unit("multi-user.target")
    station.runs()
    station.host.switch(rig.build(later, "unseenSystem", "ford", KNOWN["unseen"], "second"), check=False)
    station.interfaces = later.value("entry", "ford")["interfaces"]
    return station


@once
def woken(candidate, name):
    """The station after each kind of sleep, with those sleeps and its resume hooks' runs."""
    station = plain(candidate, name)
    hooks = station.on("resume")
    for number, sleep in enumerate(SLEEPS if hooks else [], 1):
        station.host.succeed(f"touch /probe/hurry; systemctl start {sleep}.target")
        station.wait_for(hooks, f"after each {sleep}", number)
        station.host.wait_until_fails(f"systemctl is-active {sleep}.target")
        station.host.succeed("rm /probe/hurry")
    return station, [run for run in station.runs() if run.hook in ("asleep", *hooks)]


def count(station, hook):
    return [run.hook for run in station.runs()].count(hook)


def check_links(station, links, when, times=1):
    """Their hooks run, and none of them has ever run without its cable and an address."""
    hooks = station.on("link", *links)
    for run in station.wait_for(hooks, when, times):
        if run.hook in hooks:
            name = station.hooks[run.hook]["interface"]
            link = run.links.get(name, {"flags": [], "addr_info": []})
            ready = "LOWER_UP" in link["flags"] and any(a["family"] == "inet" for a in link["addr_info"])
            require(ready, f"{station.name} runs {run.hook} while {name} lacks its cable or its address")


def check_rerun(station, links):
    check_links(station, links, "again after a deploy that changes its address", 2)
    last = {run.hook: run for run in station.runs()}
    for link in links:
        for hook in station.on("link", link):
            found = [a["local"] for a in last[hook].links[link]["addr_info"] if a["family"] == "inet"]
            equal(
                found, [station.interfaces[link]["address"]], f"{link}'s addresses at the last run of {hook}"
            )


def check_no_limit(station, run):
    if run.hook != "asleep":
        # systemd-sleep gives its scripts a limit of its own.
        own = re.match("systemd-(suspend|hibernate|hybrid)", run.unit["Id"]) and "90s"
        limit = own or run.unit[LIMITS[run.unit["ActiveState"]]]
        require(
            limit == "infinity", f"on {station.name}, {run.unit['Id']} would cut {run.hook} off after {limit}"
        )
