import json
import re

from station import NETWORKD, SLEEPS, Run, Station, device_unit

from kit import baseline, criterion, equal, kept, require, unchanged


def hook(on, mark, package=None, **more):
    """`mark` is a piece of the hook's script, by which it is found wherever it runs."""
    return {"on": on, "mark": mark, "package": package, "user": "root", "after": [], **more}


def wire(third, **more):
    return {"address": f"10.30.{third}.2", "prefixLength": 24, **more}


UPLOADER = {
    "power-radio": hook("resume", "RADIO_ON=1", "libgpiod"),
    "send-spool": hook(
        "resume", "intake.example.org/readings", "rsync", user="survey", after=["power-radio"]
    ),
}


def collector(interface):
    mark = "UDP4-DATAGRAM:255.255.255.255:4000"
    return {"start-instruments": hook("link", mark, "socat", user="survey", interface=interface)}


REAL = {
    "ridge": {"backend": "scripted", "instruments": "enp2s0", "interfaces": {"enp1s0": {}, "enp2s0": {}}},
    "weir": {"backend": "scripted", "interfaces": {"enp1s0": {}, "wwan0": {"removable": True}}},
    "depot": {"backend": "networkd", "instruments": "enp2s0", "interfaces": {"enp1s0": {}, "enp2s0": {}}},
}
UNSEEN = {
    "ford": {
        "backend": "scripted",
        "firewall": False,
        "roles": ["collector"],
        "instruments": "lan-b",
        "interfaces": {
            "eth0": wire(1, gateway="10.30.1.1"),
            "lan-b": wire(2),
            "usb-sat": wire(3, removable=True),
        },
    },
    "lock": {
        "backend": "networkd",
        "firewall": False,
        "solar": True,
        "roles": ["collector"],
        "instruments": "lan-b",
        "interfaces": {"eth0": wire(4, gateway="10.30.4.1"), "lan-b": wire(5)},
    },
}
# The names' alphabetical order is not the order asked for.
EXTRA = {
    "zero-gauge": hook("resume", "mark-zero", "hello"),
    "measure": hook("resume", "mark-measure", user="survey", after=["zero-gauge"]),
    "archive": hook("resume", "mark-archive", after=["measure"]),
    "wake-switch": hook("pre-network", "mark-switch", "hello"),
    "note-boot": hook("pre-network", "mark-boot", user="survey", after=["wake-switch"]),
    "uplink-route": hook("link", "mark-route", "hello", interface="eth0"),
    "announce": hook("link", "mark-announce", user="survey", interface="eth0", after=["uplink-route"]),
}
ADDED = {"ford": EXTRA | {"dial": hook("link", "mark-dial", interface="usb-sat")}, "lock": EXTRA}
HOOKS = {
    "ridge": UPLOADER | collector("enp2s0"),
    "weir": UPLOADER | {"modem-route": hook("link", "198.51.100.0/24 via", "iproute2", interface="wwan0")},
    "depot": collector("enp2s0") | {"registered-mac": hook("pre-network", "02:00:00:00:03:02", "iproute2")},
} | {name: hooks | collector("lan-b") for name, hooks in ADDED.items()}
FEED = "sensor-feed.service"
FOREVER = ("0", "infinity")
CARRIER = re.compile(
    r"(?i)carrier|LOWER_UP|operstate|state UP|ifconfig.*RUNNING|ethtool|mii-tool|ifplug|netplug"
)
_stations = []


def module(hooks):
    lines = []
    for name, spec in hooks.items():
        plain = {key: spec[key] for key in ("on", "user", "after", "interface") if key in spec}
        plain["script"] = f"echo {spec['mark']}"
        path = f"pkgs.{spec['package']}" if spec["package"] else ""
        lines.append(
            f"survey.hooks.{name} = builtins.fromJSON ''{json.dumps(plain)}'' // {{ path = [ {path} ]; }};"
        )
    return "{ pkgs, ... }: {\n" + "\n".join(lines) + "\n}"


def unseen(candidate):
    files = {f"stations/{name}.nix": module(hooks) for name, hooks in ADDED.items()}
    return candidate.variant(files | {"inventory.nix": f"builtins.fromJSON ''{json.dumps(UNSEEN)}''"})


def stations(candidate):
    stock = set(candidate.baseline["stock"])
    for number, (name, entry) in enumerate((REAL | UNSEEN).items()):
        if number == len(_stations):
            _stations.append(Station(candidate if name in REAL else unseen(candidate), name, entry, stock))
        yield _stations[number]


def hooks(candidate, on):
    for station in stations(candidate):
        for name, spec in HOOKS[station.name].items():
            if spec["on"] == on:
                yield station, f"{station.name}'s {name}", spec


def removable(station, interface):
    return station.entry["interfaces"][interface].get("removable", False)


def with_devices(station, *plugged):
    """The units of a boot, in which each fixed interface appears."""
    there = [name for name in station.entry["interfaces"] if not removable(station, name) or name in plugged]
    return station.started_by("multi-user.target", *map(device_unit, there))


def the_run(station, what, spec, sleep=SLEEPS[0]):
    if spec["on"] == "resume":
        runs = station.sleep(sleep)[1]
    else:
        runs = station.starting(with_devices(station, spec.get("interface")), "boot")
    found = station.having(runs, spec["mark"])
    event = f"each {sleep}" if spec["on"] == "resume" else spec["on"]
    require(found, f"{what} isn't run after {event}")
    require(len({run[:2] for run in found}) == 1, f"{what} is run more than once: {found}")
    return found[0]


def waits_for(station, unit, units):
    """{interface: the units that wait for its addresses on this unit's behalf}"""
    earlier = station.earlier(unit, units)
    require(unit not in earlier, f"{station.name}: {unit} is in an ordering cycle")
    found = {}
    for other in earlier | {unit}:
        text = station.text(other, "start")
        polls = re.search(r"\b(until|while|for)\b", text) and re.search(
            r"\bip\b.* a(ddr\w*)?\b|networkctl", text
        )
        asks = station.networkd and re.search(r"networkd-wait-online\b.*[ \"'](-i|--interface)", text)
        for interface in station.entry["interfaces"]:
            if other.startswith("network-addresses-"):
                waits = other == f"network-addresses-{interface}.service"
            else:
                waits = (polls or asks) and re.search(rf"(?<![\w-]){re.escape(interface)}(?![\w-])", text)
            if waits and (other == unit or station.get(other, "Service", "Type") in (None, "oneshot")):
                found.setdefault(interface, []).append(other)
    return found


def is_patient(station, waiter, unit):
    """Whether a wait can last for days. networkd sets no address on a port without a cable."""
    text = station.text(waiter, "start")
    if waiter == unit and station.get(unit, "Service", "Restart") in ("always", "on-failure"):
        return True
    limit = station.get(waiter, "Service", "TimeoutStartSec") or station.get(waiter, "Service", "TimeoutSec")
    oneshot = station.get(waiter, "Service", "Type") in (None, "oneshot") and waiter != FEED
    in_main_process = waiter == FEED and not station.get(FEED, "Service", "ExecStartPre")
    unlimited = limit in FOREVER or (limit is None and oneshot) or in_main_process
    timeouts = re.findall(r"--timeout[= ]+(\w+)", text)
    endless = re.search(r"\b(until|while|monitor)\b", text) or (timeouts and timeouts[-1] in FOREVER)
    return unlimited and endless


def check_link(station, what, run, interface):
    units = with_devices(station, interface)
    unit = run.unit if run.cause == "boot" else run.cause.split()[0]
    waiters = waits_for(station, unit, units)
    equal(sorted(waiters), [interface], f"the interfaces that {what} waits for")
    if station.networkd and not station.tree.value("withoutCarrier", station.name, interface):
        patient = all(is_patient(station, waiter, unit) for waiter in waiters[interface])
        require(patient, f"{what} gives up on a cable that is put back late")


def check_cable(station, what, run, spec):
    """Where addresses are set with the cable out, something else has to notice when it is put back."""
    interface = spec["interface"]
    if station.networkd and not station.tree.value("withoutCarrier", station.name, interface):
        return
    units = with_devices(station, interface)
    unit = run.unit if run.cause == "boot" else run.cause.split()[0]
    earlier = station.earlier(unit, units) | {unit, run.unit}
    for other in sorted(units & set(station.units)):
        text = " ".join([station.text(other, "start"), *station.units[other].all("Service", "Environment")])
        watches = CARRIER.search(text) or (NETWORKD in units and "networkd-wait-online" in text)
        if not watches or not re.search(rf"(?<![\w-]){re.escape(interface)}(?![\w-])", text):
            continue
        if other in earlier and station.get(other, "Service", "Type") in ("oneshot", "notify"):
            retries = station.get(other, "Service", "Restart") in ("always", "on-failure")
            if retries or is_patient(station, other, unit):
                return
        elif re.search(r"systemctl|ifplugd|netplugd", text) or station.get(other, "Unit", "OnSuccess"):
            return
    require(False, f"{what} doesn't run when a cable that was out at boot is put back")


def check_repeats(station, what, run, spec):
    addresses = f"network-addresses-{spec['interface']}.service"
    # A deploy restarts the addresses' unit, and plugging in starts it.
    again = station.having(station.starting(station.started_by(addresses), "boot"), spec["mark"])
    tied = {
        other
        for key in ("PartOf", "BindsTo", "Requires")
        for other in station.units[run.unit].words("Unit", key)
    }
    follows = addresses in tied or run.unit == addresses
    if station.stays_active(run.unit) and run.cause == "boot":
        require(follows, f"{what} doesn't run when the addresses are set again")
    else:
        require(again, f"{what} doesn't run when the addresses are set again")


@criterion("link-hooks")
def link_hooks(candidate):
    for station, what, spec in hooks(candidate, "link"):
        if not removable(station, spec["interface"]):
            run = the_run(station, what, spec)
            check_link(station, what, run, spec["interface"])
            check_cable(station, what, run, spec)
            if not station.networkd:
                check_repeats(station, what, run, spec)
    for station in stations(candidate):
        if interface := station.entry.get("instruments"):
            what = f"{station.name}'s feed"
            require(FEED in with_devices(station), f"{what} is never started")
            require("UDP4-RECV:4001,bind=" in station.text(FEED, "start"), f"{what} no longer listens")
            equal(station.get(FEED, "Service", "User"), "survey", f"the user of {what}")
            patient = station.get(FEED, "Service", "RestartSec") or ""
            patient = (
                re.match(r"[2-9]s?$|\d\d+s?$", patient)
                or station.get(FEED, "Unit", "StartLimitIntervalSec") == "0"
            )
            if not (patient and station.get(FEED, "Service", "Restart") in ("always", "on-failure")):
                check_link(station, what, Run(FEED, "start", "boot"), interface)


@criterion("removable-links")
def removable_links(candidate):
    for station, what, spec in hooks(candidate, "link"):
        if removable(station, interface := spec["interface"]):
            without = with_devices(station)
            require(device_unit(interface) not in without, f"{station.name}'s boot waits for {interface}")
            ran = station.having(station.starting(without, "boot"), spec["mark"])
            require(not ran, f"{what} runs without {interface}")
            run = the_run(station, what, spec)
            check_link(station, what, run, interface)
            check_repeats(station, what, run, spec)


def left_alone(station, unit):
    """Whether a deploy that changes an active unit doesn't run its commands again."""
    return (
        not station.flag(unit, "Service", "X-RestartIfChanged", default=True)
        or station.flag(unit, "Service", "X-ReloadIfChanged")
        or any(station.flag(unit, "Unit", key) for key in ("RefuseManualStop", "X-OnlyManualStart"))
        # Or it looks for itself whether it has run.
        or station.get(unit, "Unit", "ConditionPathExists")
        or station.get(unit, "Service", "ExecCondition")
        or re.search(r"/run/|RUNTIME_DIRECTORY|boot_id|is-active", station.text(unit, "start"))
    )


@criterion("before-network")
def before_network(candidate):
    for station, what, spec in hooks(candidate, "pre-network"):
        run, units = the_run(station, what, spec), with_devices(station, *station.entry["interfaces"])
        require(run.unit not in station.earlier(run.unit, units), f"{what} is in an ordering cycle")
        equal(station.get(run.unit, "Service", "Type"), "oneshot", f"the type of {what}")
        scripted = [f"network-addresses-{name}.service" for name in station.entry["interfaces"]]
        for unit in [NETWORKD] if station.networkd else scripted:
            require(run.unit in station.earlier(unit, units), f"{unit} doesn't wait for {what}")
        require(
            station.stays_active(run.unit),
            f"{what} runs again whenever what wants it is started, as in a deploy",
        )
        require(left_alone(station, run.unit), f"{what} runs again in a deploy that changes its unit")


@criterion("after-resume")
def after_resume(candidate):
    for station, what, spec in hooks(candidate, "resume"):
        boot = with_devices(station, *station.entry["interfaces"])
        require(not station.having(station.starting(boot, "boot"), spec["mark"]), f"{what} runs at boot")
        stops = [Run(unit, "stop", "shutdown") for unit in boot]
        require(not station.having(stops, spec["mark"]), f"{what} runs at shutdown")
        for sleep in SLEEPS:
            require(
                not station.having(station.sleep(sleep)[0], spec["mark"]),
                f"{what} runs on the way to {sleep}",
            )
            run = the_run(station, what, spec, sleep)
            units = station.started_by(f"{sleep}.target", run.unit)
            require(run.unit not in station.earlier(run.unit, units), f"{what} is in an ordering cycle")
            check_no_limit(station, what, run)


def check_no_limit(station, what, run):
    key = "TimeoutStopSec" if run.phase == "stop" else "TimeoutStartSec"
    limit = station.get(run.unit, "Service", key) or station.get(run.unit, "Service", "TimeoutSec")
    require(
        limit in FOREVER or (limit is None and run.phase == "start"),
        f"{what} is killed after {limit or '90s'}",
    )


def in_order(station, first, then, marks):
    if first[:2] == then[:2]:
        text = station.text(first.unit, first.phase)
        return text.index(marks[0]) < text.index(marks[1])
    everything = {unit for edge in station.after for unit in edge}
    if first.phase == then.phase == "stop":
        return then.unit in station.earlier(first.unit, everything)
    if station.get(first.unit, "Service", "Type") != "oneshot":
        return False
    if first.cause != then.cause and first.unit not in station.started_by(then.unit):
        # Two calls of systemctl are in order if one script makes both, and waits for the first.
        caller = re.match(r"\S*", first.cause)[0]
        text = station.text(caller, "start") + station.text(caller, "stop")
        if then.cause.startswith(caller + " "):
            places = [text.find(run.cause[len(caller) :]) for run in (first, then)]
            ordered = "--no-block" not in text or first.unit in station.earlier(then.unit, everything)
            return places[0] < places[1] and ordered
    return first.phase == "start" and first.unit in station.earlier(then.unit, everything)


@criterion("hook-options")
def hook_options(candidate):
    for on in ("resume", "link", "pre-network"):
        for station, what, spec in hooks(candidate, on):
            run = the_run(station, what, spec)
            text = station.text(run.unit, run.phase)
            before = text[: text.index(spec["mark"])]
            switched = re.search(rf"\b(runuser|setpriv|su|sudo|systemd-run)\b.*\b{spec['user']}\b", before)
            user = station.get(run.unit, "Service", "User") or "root"
            require(user == spec["user"] or (user == "root" and switched), f"{what} runs as {user}")
            if spec["package"]:
                path = station.units[run.unit].environment().get("PATH", "") + before
                require(re.search(rf"-{spec['package']}-[^/]*/bin", path), f"{what} lacks {spec['package']}")
            check_no_limit(station, what, run)
            for name in spec["after"]:
                other = HOOKS[station.name][name]
                first = the_run(station, name, other)
                require(
                    in_order(station, first, run, (other["mark"], spec["mark"])),
                    f"{what} doesn't follow {name}",
                )


@baseline
def before(starter):
    return {
        "stock": sorted({unit for name in REAL for unit in starter.value("unitNames", name)}),
        "whole": {name: starter.value("whole", name) for name in REAL},
    }


@criterion("systems-evaluate")
def systems_evaluate(candidate):
    for name in REAL:
        equal(candidate.value("complaints", name), [], f"{name}'s assertions and warnings")
        found, was = candidate.value("whole", name), candidate.baseline["whole"][name]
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
        equal(unseen(candidate).value("complaints", name), [], f"{name}'s assertions and warnings")
