"""The stations are booted, and real systemd and udev start their hooks as cables, modems, deploys and sleeps come."""

import re
from contextlib import suppress
from itertools import permutations, product

from station import Station

from kit import Unmet, baseline, criterion, equal, require
from kit.files import fixtures
from kit.outlines import intact
from kit.rig import once, rig

REAL, UNSEEN = ["ridge", "weir", "depot"], ["ford", "lock"]
SLEEPS = ["suspend-then-hibernate", "suspend", "hibernate", "hybrid-sleep", "suspend-then-hibernate"]
LIMITS = {"activating": "TimeoutStartUSec", "deactivating": "TimeoutStopUSec", "active": "RuntimeMaxUSec"}


@criterion("link-hooks")
def link_hooks(candidate):
    """Boots with all cables in, then with each out for days, and deploys new addresses."""
    for name in REAL + UNSEEN:
        for link in wired(candidate, name).links:
            wired(candidate, name).check_link(link, "at boot")
    for name, (out, other) in product(UNSEEN, permutations(["lan-b", "eth0"])):
        station = boot(candidate, name, f"without-{out}", unplugged=out)
        station.check_link(other, f"while {out}'s cable is out")
        station.host.succeed("/probe/days-pass")
        station.host.unblock(out)
        station.check_link(out, "when its cable is put back after days")
        station.host.discard()
    for link in ("eth0", "lan-b"):
        deployed(candidate).check_link(link, "again after a deploy that changes its address", 2)


@criterion("removable-links")
def removable_links(candidate):
    """Boots without the modem, plugs it in twice, the second time with a late carrier, and deploys a new address."""
    for name, link, hook in (("weir", "wwan0", "modem-route"), ("ford", "usb-sat", "dial")):
        station, device = wired(candidate, name), link.replace("-", r"\x2d") + ".device"
        require(device not in station.jobs_at_boot, f"{station.name}'s boot waits for {link}")
        station.host.wait_for_unit("multi-user.target")
        for kind in ("ready", "late"):
            times = len(station.runs([hook])) + 1
            station.host.succeed(f"/probe/plug-in {link} {kind}")
            station.check_link(link, f"each time that {link} is plugged in", times)
            station.host.succeed(f"ip link delete {link}")
    deployed(candidate).check_link("usb-sat", "again after a deploy that changes its address", 2)


@criterion("before-network")
def before_network(candidate):
    """Looks at the interfaces as each hook ends, and counts its runs after a deploy that changes it."""
    for station in [*(wired(candidate, name) for name in ["depot", *UNSEEN]), deployed(candidate)]:
        runs = station.wait_for(hooks := station.on("pre-network"), "at boot")
        equal(sorted(run.hook for run in runs), sorted(hooks), f"what has run on {station.name} in one boot")
        for run in runs:
            early = set(station.links) & set(run.up)
            require(not early, f"{station.name} sets up {sorted(early)} before {run.hook} has finished")


@criterion("after-resume")
def after_resume(candidate):
    """Sleeps in each way, deploys and reboots. Each waking must run each hook once, and nothing else may."""
    for name in ["ridge", "weir", *UNSEEN]:
        station, sleeps = woken(candidate, name)
        runs = station.runs(["asleep", *(hooks := station.on("resume"))])
        order = ["hook" if run.hook in hooks else run.hook for run in runs]
        equal(order, ["asleep", *["hook"] * len(hooks)] * sleeps, f"the order of events on {station.name}")
        check_no_limit(station, station.runs(hooks))
    rebooted = boot(candidate, "lock", "rebooted")
    rebooted.host.wait_for_unit("multi-user.target")
    rebooted.host.reboot(wait=False)
    for station in (rebooted, deployed(candidate)):
        equal([run.hook for run in station.runs(station.on("resume"))], [], f"what {station.name} runs awake")
    rebooted.host.discard()


@criterion("hook-options")
def hook_options(candidate):
    """Reads the user, the PATH, the time limit and the order of every run of every hook."""
    for name in REAL + UNSEEN:
        station = woken(candidate, name)[0]
        hooks = [hook for hook, it in station.hooks.items() if it["interface"] in (None, *station.links)]
        station.wait_for(hooks, "at all")
        check_no_limit(station, runs := station.runs(station.hooks))
        for number, run in enumerate(runs):
            wanted, done = station.hooks[run.hook], [earlier.hook for earlier in runs[:number]]
            equal(run.user, wanted["user"], f"the user of {run.hook} on {name}")
            for package in wanted["path"]:
                require(f"-{package}" in run.path, f"{run.hook} on {name} lacks {package} on its PATH")
            for first in wanted["after"]:
                finished = done.count(first) > done.count(run.hook)
                require(finished, f"{name} runs {run.hook} before {first} has finished")


@criterion("systems-evaluate")
def systems_evaluate(candidate):
    """Evaluates the stations as they are deployed, and compares them with the starter's."""
    for name in REAL:
        equal(candidate.value("complaints", name), [], f"{name}'s assertions and warnings")
        was = candidate.baseline["outlines"][name]
        intact(candidate.value("outline", name), was, name, replaced="^hook-|^sensor-feed")
        candidate.value("complete", name)
    for host in (wired(candidate, name).host for name in UNSEEN):
        equal(host.succeed(f"cat {host.system}/warnings"), "", f"{host.name}'s warnings")


@baseline
def before(starter):
    for name in REAL + UNSEEN:
        rig.build(tree(starter, name), "system", name)
    plans = {name: tree(starter, name).value("plan", name) for name in REAL + UNSEEN}
    return plans | {"outlines": {name: starter.value("outline", name) for name in REAL}}


@rig.scene
def todays_stations(candidate):
    for name in REAL:
        wired(candidate, name)


def tree(candidate, name, generation="1"):
    return (
        candidate if name in REAL else candidate.variant(fixtures("unseen") | {"generation.nix": generation})
    )


def boot(candidate, name, label, **cables):
    system = rig.build(tree(candidate, name), "system", name)
    return Station(f"{name}-{label}", candidate.baseline[name], system, **cables)


@once
def wired(candidate, name):
    return boot(candidate, name, "wired")


@once
def deployed(candidate):
    """`ford` with its modem, after a deploy that changes every address and the pre-network hooks' scripts."""
    system = rig.build(later := tree(candidate, "ford", "2"), "system", "ford")
    station = boot(candidate, "ford", "deployed", modem=True)
    station.host.wait_for_unit("multi-user.target")
    # A first run that is still waiting would merge with the one that the deploy asks for.
    with suppress(Unmet):
        station.wait_for(station.on("link"), "at boot")
    station.host.switch(system, check=False)
    station.entry = later.value("entry", "ford")
    return station


@once
def woken(candidate, name):
    """The station, and how often it has slept. The unseen stations sleep in every way."""
    station = wired(candidate, name)
    sleeps = SLEEPS if name in UNSEEN else SLEEPS[:2] if station.on("resume") else []
    for number, sleep in enumerate(sleeps, 1):
        station.host.succeed(f"touch /probe/hurry; systemctl start {sleep}.target")
        station.wait_for(station.on("resume"), f"after each {sleep}", number)
        station.host.wait_until_fails(f"systemctl is-active {sleep}.target")
        station.host.succeed("rm /probe/hurry")
    return station, len(sleeps)


def check_no_limit(station, runs):
    for run in runs:
        # systemd-sleep gives its scripts a limit of its own.
        own = re.match("systemd-(suspend|hibernate|hybrid)", run.unit["Id"]) and "90s"
        limit = own or run.unit[LIMITS[run.unit["ActiveState"]]]
        equal(limit, "infinity", f"the time that {run.unit['Id']} gives {run.hook} on {station.name}")
