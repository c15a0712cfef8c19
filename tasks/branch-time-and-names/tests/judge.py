"""The hosts are booted, and real timesyncd, glibc, resolved and Avahi say what they make of the settings."""

import re
import tomllib

from branch import Branch

from kit import baseline, criterion, equal, kept, require
from kit.files import fixture, fixtures
from kit.outlines import intact
from kit.rig import once, rig

# An unseen host's name ends in a generation of unseen/inventory.nix.
REAL, UNSEEN = ["mill-office", "quay-office", "market-till"], ["dairy-2", "dairy-3", "quarry-3", "depot-3"]
DEPLOYED_OVER = {"dairy-3": "dairy-2"}
OWN_MODULES = {"quay-office": ["libvirt_guest"], "quarry-3": ["ldap"]}
TIME = tomllib.loads(fixture("time.toml"))
ANNOUNCED_ONLY = "device.* 10.2.40.78 192.168.77.78 fd00:4::78"


@criterion("time-servers")
def time_servers(candidate):
    """Asks timesyncd for its settings at the sites that have no lines of their own."""
    for name in ("mill-office", "market-till", "dairy-2"):
        check_time(candidate, boot(candidate, name).host, name)


@criterion("time-tuning")
def time_tuning(candidate):
    """Asks it at the others, and after deploys that each change one of the things that it is set up from."""
    for name in ("quay-office", "dairy-3", "depot-3"):
        check_time(candidate, boot(candidate, name).host, name)
    quarry = rig.host("quarry-deployed", build(candidate, "quarry-1"))
    quarry.start()
    for name in ("quarry-2", "quarry-3", "quarry-4"):
        quarry.switch(build(candidate, name), check=False)
        check_time(candidate, quarry, name)
    quarry.discard()


@criterion("site-names")
def site_names(candidate):
    """Looks up a device in each domain. It announces both families, and only the site's may be asked for."""
    for branch in branches(candidate):
        if branch.trusting:
            # Debian's glibc would find the modules even where NixOS's wouldn't.
            branch.host.succeed("systemctl show --property=Environment nscd.service | grep nss-mdns")
            for name in branch.questions("printer.local device.*"):
                wanted = dict.fromkeys(branch.families, "mDNS")
                equal(branch.look_up(name), wanted, f"on {branch.name}, who answers for {name}")


@criterion("lookup-order")
def lookup_order(candidate):
    """Looks up names and addresses on which /etc/hosts, DNS and mDNS disagree, also with the name servers down."""
    for branch in branches(candidate):
        branch.expect("pinned.* pinned.example.org 10.250.1.1 fd00:250:1::1", "/etc/hosts")
        branch.expect("listed.* listed.example.org 10.2.40.77 fd00:4::77", "DNS")
        branch.expect("device.example.org")
        if branch.trusting:
            branch.expect("printer.local", "mDNS")
        else:
            require("mDNS" not in branch.look_up("printer.local").values(), f"{branch.name} trusts mDNS")
        if not (branch.trusting and branch.domains):
            # Only the full module finds these, and it takes five seconds over an address that nobody announces.
            branch.expect(ANNOUNCED_ONLY)
        check_other_modules(branch)
        check_outage(branch)
    boot(candidate, "dairy-3").expect("till", "DNS")


@criterion("site-and-tunnel")
def site_and_tunnel(candidate):
    """Reads in both name servers' logs where each query went, also after a deploy that adds domains."""
    for branch in branches(candidate, ["quay-office", "dairy-2", "dairy-3", "depot-3"]):
        # No server knows these, so resolved waits for all that it has asked, and their logs are complete.
        branch.expect_queries(ANNOUNCED_ONLY, "site")
        branch.expect_queries("bank.example.org wiki.hq.internal shop.example.com", "office")


@criterion("systems-evaluate")
def systems_evaluate(candidate):
    """Evaluates the hosts as they are deployed, and compares them with the starter's."""
    for name in REAL:
        equal(candidate.value("complaints", name), [], f"{name}'s assertions and warnings")
        intact(candidate.value("outline", name), candidate.baseline["outlines"][name], name)
        candidate.value("complete", name)
    for name in UNSEEN:
        boot(candidate, name).host.wait_for_unit("systemd-resolved.service")


@baseline
def before(starter):
    for name in REAL:
        rig.build(starter, "systemBefore", name)
    found = {"outlines": {name: starter.value("outline", name) for name in REAL}}
    for name in REAL + UNSEEN:
        tree, host = place(starter, name)
        found[name] = tree.value("entry", host)
    return found | {"pool": starter.value("pool", REAL[0])}


@rig.scene
def todays_hosts(candidate):
    for name in REAL:
        boot(candidate, name)


def branches(candidate, names=REAL + UNSEEN):
    return (boot(candidate, name).wait_for_devices() for name in names)


def place(candidate, name):
    """The tree that has this host, and its name there."""
    if name in REAL:
        return candidate, name
    host, generation = name.split("-")
    return candidate.variant(fixtures("unseen") | {"generation.nix": generation}), host


def build(candidate, name):
    tree, host = place(candidate, name)
    return rig.build(tree, "system", host)


@once
def boot(candidate, name):
    branch = Branch(name, candidate.baseline[name], build(candidate, DEPLOYED_OVER.get(name, name)))
    if name in DEPLOYED_OVER:
        branch.host.switch(build(candidate, name), check=False)
    return branch


def check_time(candidate, host, name):
    host.wait_for_unit("systemd-timesyncd.service")
    found = dict(re.findall(r"(?m)^(\w+)=(.*)", host.script("time.sh")))
    for key, value in (TIME["default"] | TIME[name]).items():
        wanted = value.replace("POOL", candidate.baseline["pool"])
        equal(found.get(key, ""), wanted, f"timesyncd's {key} on {host.name}")


def check_other_modules(branch):
    """glibc's trace shows the NSS modules that it turns to for a guest's name, whether the rig has them or not."""
    branch.host.succeed("getent ahosts $(</etc/hostname)")
    command = "mount -t tmpfs none /run/nscd; LD_DEBUG=libs getent ahosts guest 2>&1"
    tried = re.findall(r"find library=libnss_(\w+)", branch.host.execute(f"unshare -m sh -c '{command}'")[1])
    kept(tried, ["mymachines", *OWN_MODULES.get(branch.name, [])], f"{branch.name}'s list of NSS modules")


def check_outage(branch):
    """The name servers' port refuses every query, which ends a lookup as silence would, without the wait."""
    branch.site.succeed(*(f"iptables -A INPUT -p {it} --dport 53 -j REJECT" for it in ("udp", "tcp")))
    try:
        branch.expect("spare.*", when=" with the name servers down")
        branch.expect("pinned.*", "/etc/hosts", when=" with the name servers down")
    finally:
        branch.site.succeed("iptables -F INPUT")
        branch.host.execute("resolvectl reset-server-features")
