"""The starter's routers and the candidate's live through the same stories, and must treat the same traffic alike.

The arguments of `expect` are only signs that the starter has settled. All that it then does is what is expected.
"""

from pathlib import Path

from bench import CandidateBench, StarterBench

from kit import baseline, criterion, require, unchanged
from kit.outlines import intact
from kit.rig import rig

ROUTERS = ("border", "core", "labgw")
SERVERS = ("ns1", "files", "bastion", "www")
# What a router is known by is what its users and its operators rely on. Its other units are the answer's to rearrange.
KEPT_UNITS = r"^(?!sshd\.|pickup-|nftables\.|dnsmasq\.)(.*\.(service|target|socket|timer|path|slice|mount))$"
REPLACED = rf"{KEPT_UNITS}|dhcpcd|resolv|^(uplink|nullroute|labnet)$"

ON_RESEARCH, ON_CABLE = "told: uplink=research", "told: uplink=cable"
LEASED, NO_LEASE, RENUMBERED = (
    r"told: .* cable=203\.0\.113\.57",
    "told: .* cable=none",
    r"told: .* cable=203\.0\.113\.99",
)
USUAL = {
    "border": (ON_RESEARCH, LEASED, "eeee::7: nren0"),
    "core": ("example.com: resolves", "eeee::7: xfer0"),
    "labgw": (r"limno\.example\.org: resolves to 10\.20\.1\.53",),
}
OTHER_NAMES = r"limno\.example\.org: resolves to 10\.20\.1\.54", "found in .wing"
NEW_ROUTER = {"fe80::1": 0, "fe80::2": 1800}

BY_HAND = {
    "border": (
        "nullroute add 198.51.100.240/28 scans",
        "nullroute add 2001:db8:abba::/48 spam",
        "uplink prefer cable",
    ),
    "labgw": ("labnet off massspec", "labnet off field"),
}
UNDONE = {
    "border": ("nullroute del 198.51.100.240/28", "uplink auto"),
    "labgw": ("labnet on massspec", "labnet on field"),
}
HELD = USUAL | {"border": (ON_CABLE, LEASED, "eeee::7: nren0")}

STORIES = {}


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the hosts as they are deployed, and compares them with the starter's."""
    unchanged(
        candidate.value("inventory", "today"), candidate.baseline["inventories"]["new"], "the inventory"
    )
    for name in ROUTERS:
        candidate.value("complete", name)
        intact(
            candidate.value("outline", name), candidate.baseline["outlines"][name], name, replaced=REPLACED
        )
    for name in SERVERS:
        unchanged(candidate.value("network", name), candidate.baseline["networks"][name], f"{name}'s network")


def story(name, *routers):
    """Makes a story part of a criterion, for each of these routers."""

    def register(tell):
        if name not in STORIES:
            criterion(name)(lambda candidate: retell(name, candidate))
        STORIES.setdefault(name, []).extend((router, tell) for router in routers)
        return tell

    return register


@story("same-at-boot", *ROUTERS)
def plain_boot(bench):
    bench.boot("new")
    bench.expect(*USUAL[bench.name])


@story("cables", "core")
def switches_come_back_late(bench):
    bench.boot("new", dead=["cls0", "radio0", "east0", "west0", "guest0"])
    bench.expect("eeee::7: xfer0")
    bench.plug("cls0", "radio0", "east0", "west0", "guest0")
    bench.expect(*USUAL["core"], "in VXLAN")
    bench.pull("radio0")
    bench.pull("cls0")
    bench.expect(r"10\.20\.48\.\d+: srv0")


@story("cables", "border")
def uplinks_are_unplugged(bench):
    bench.boot("new", dead=["nren0"])
    bench.expect(ON_CABLE, LEASED)
    bench.plug("nren0")
    bench.pull("isp0")
    bench.expect(ON_RESEARCH, NO_LEASE, "eeee::7: nren0")
    bench.plug("isp0")
    bench.expect(*USUAL["border"])


@story("cables", "labgw")
def trolley_and_adapter(bench):
    bench.boot("new", dead=["up0", "old0"], absent=["usb0"])
    bench.expect("vendor.example.com: resolves", names=False)
    bench.plug("up0", "old0")
    bench.attach_adapter()
    bench.expect(*USUAL["labgw"], ": usb0")
    bench.detach_adapter()
    bench.attach_adapter()
    bench.expect(*USUAL["labgw"], ": usb0")


@story("uplinks-and-leases", "border")
def providers_have_a_bad_day(bench):
    bench.boot("new")
    bench.expect(*USUAL["border"])
    bench.happened("the beacons fall silent", deaf=["nren0"])
    bench.expect(ON_CABLE, LEASED)
    bench.restart_networkd()
    bench.offer("other-router")
    bench.expect(ON_CABLE, r"isp0 to 203\.0\.113\.3,")
    bench.offer("renumbered")
    bench.expect(ON_CABLE, RENUMBERED)
    bench.happened("the beacons answer, and another IPv6 router takes over", deaf=[], routers=NEW_ROUTER)
    bench.expect(ON_RESEARCH, RENUMBERED, "nren0 to fe80::2")


@story("uplinks-and-leases", "labgw")
def name_server_moves(bench):
    bench.boot("new")
    bench.expect(*USUAL["labgw"])
    bench.offer("other-names")
    bench.expect(*OTHER_NAMES)


@story("runbook", "labgw", "border")
def set_by_hand(bench):
    bench.boot("new")
    bench.router.wait_for_jobs()
    bench.run(*BY_HAND[bench.name])
    bench.expect(*HELD[bench.name])
    bench.restart_networkd()
    if bench.name == "labgw":
        bench.detach_adapter()
        bench.attach_adapter()
    bench.expect(*HELD[bench.name])
    bench.run(UNDONE[bench.name][0])
    bench.expect(*HELD[bench.name])
    bench.reboot()
    bench.expect(*USUAL[bench.name])


@story("live-switch", "labgw", "border", "core")
def deployed_at_a_bad_moment(bench):
    bench.boot("old")
    bench.router.wait_for_jobs()
    bench.run(*BY_HAND.get(bench.name, ()))
    bench.expect(*HELD[bench.name])
    bench.switch("new")
    bench.expect(*HELD[bench.name])
    if bench.name in UNDONE:
        bench.run(*UNDONE[bench.name])
        bench.expect(*USUAL[bench.name])


@story("rollback", *ROUTERS)
def rolled_back(bench):
    bench.boot("new")
    bench.router.wait_for_jobs()
    bench.run(*BY_HAND.get(bench.name, ()))
    bench.expect(*HELD[bench.name])
    bench.switch("old")
    bench.expect(*HELD[bench.name])
    bench.run(*UNDONE.get(bench.name, ()))
    if bench.name == "border":
        bench.offer("renumbered")
        bench.happened("another IPv6 router takes over", routers=NEW_ROUTER)
        bench.expect(ON_RESEARCH, RENUMBERED, "nren0 to fe80::2")
    elif bench.name == "labgw":
        bench.offer("other-names")
        bench.expect(*OTHER_NAMES)


@story("later-deploy", "core", "border", "labgw")
def a_month_later(bench):
    bench.boot("old")
    bench.switch("new")
    if bench.name == "border":
        bench.run(BY_HAND["border"][0])
    bench.expect(*USUAL[bench.name])
    bench.switch("later")
    bench.expect(*USUAL[bench.name])
    if bench.name == "border":
        bench.run("uplink prefer cable")
        bench.expect(*HELD["border"])


def retell(name, candidate):
    for router, tell in STORIES[name]:
        require(candidate.value("usesNetworkd", router), f"{router} doesn't set networking.useNetworkd")
        record = candidate.baseline["records"][f"{tell.__name__} {router}"]
        with CandidateBench(
            router, systems(candidate, router), record, candidate.baseline["inventories"]
        ) as bench:
            tell(bench)


def systems(candidate, router):
    def generation(name):
        if name != "old":
            return rig.build(candidate, "system", router, "today" if name == "new" else name)
        # The baseline's builds are usually at hand, which saves evaluating the starter.
        old = candidate.baseline["systems"][router]
        return rig.build(candidate.starter, "system", router, "today") if rig.lacking([old]) else Path(old)

    return generation


@baseline
def before(starter):
    def generations(router):
        return lambda name: rig.build(starter, "system", router, "later" if name == "later" else "today")

    records = {}
    for stories in STORIES.values():
        for router, tell in stories:
            with StarterBench(router, generations(router)) as bench:
                tell(bench)
            records[f"{tell.__name__} {router}"] = bench.record
    return {
        "records": records,
        "systems": {router: str(generations(router)("old")) for router in ROUTERS},
        "inventories": {
            "new": starter.value("inventory", "today"),
            "later": starter.value("inventory", "later"),
        },
        "outlines": {name: starter.value("outline", name) for name in ROUTERS},
        "networks": {name: starter.value("network", name) for name in SERVERS},
    }
