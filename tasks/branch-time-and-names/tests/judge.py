"""The hosts are booted, and real timesyncd, glibc, resolved and Avahi say what they make of the settings."""

import tomllib

from branch import TESTS, Branch

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

REAL, UNSEEN = ["mill-office", "quay-office", "market-till"], ["dairy", "quarry", "stall", "depot"]
OWN_MODULES = {"quay-office": ["libvirt_guest"], "quarry": ["ldap"]}
TIME = tomllib.loads((TESTS / "time.toml").read_text())


@criterion("time-servers")
def time_servers(candidate):
    """Asks timesyncd for its settings at the sites that have no lines of their own."""
    for name in ("mill-office", "market-till", "stall", "depot"):
        check_time(candidate, boot(candidate, name))


@criterion("time-tuning")
def time_tuning(candidate):
    """Asks it at the sites that have some, and after a deploy that changes them."""
    for name in ("quay-office", "dairy", "quarry"):
        check_time(candidate, boot(candidate, name))
    check_time(candidate, deployed(candidate))


@criterion("site-names")
def site_names(candidate):
    """Looks up a device in each domain. It announces both families, and only the site's may be asked for."""
    for branch in branches(candidate):
        if branch.trusting:
            # Debian's glibc would find the modules even where NixOS's wouldn't.
            branch.host.succeed("systemctl show --property=Environment nscd.service | grep nss-mdns")
            for name in ["printer.local", *(f"device.{domain}" for domain in branch.domains)]:
                wanted = dict.fromkeys(branch.families, "mDNS")
                equal(branch.look_up(name), wanted, f"on {branch.name}, who answers for {name}")


@criterion("lookup-order")
def lookup_order(candidate):
    """Looks up names and addresses on which /etc/hosts, DNS and mDNS disagree, also with the name servers down."""
    for branch in branches(candidate):
        for domain in [*branch.domains, "example.org"]:
            branch.expect(f"pinned.{domain}", "/etc/hosts")
            branch.expect(f"listed.{domain}", "DNS")
        for address in branch.addresses(["10.250.1.1"], ["fd00:250:1::1"]):
            branch.expect(address, "/etc/hosts")
        for address in branch.addresses(["10.2.40.77"], ["fd00:4::77"]):
            branch.expect(address, "DNS")
        branch.expect("device.example.org", None)
        if branch.trusting:
            branch.expect("printer.local", "mDNS")
        else:
            require("mDNS" not in branch.look_up("printer.local").values(), f"{branch.name} trusts mDNS")
            for domain in branch.domains:
                branch.expect(f"device.{domain}", None)
        if not (branch.trusting and branch.domains):
            # Only the full module finds these, and it takes five seconds over an address that nobody announces.
            for address in branch.addresses(["10.2.40.78"], ["fd00:4::78"]):
                branch.expect(address, None)
        branch.host.succeed(f"getent ahosts {branch.name}")
        tried = branch.modules_tried("guest")
        for module in ["mymachines", *OWN_MODULES.get(branch.name, [])]:
            require(module in tried, f"for a guest's name, {branch.name} tries {tried} and not {module}")
        check_outage(branch)
    boot(candidate, "dairy").expect("till", "DNS")


@criterion("site-and-tunnel")
def site_and_tunnel(candidate):
    """Reads in both name servers' logs where each query went, also after a deploy that adds a domain."""
    for branch in [*branches(candidate), deployed(candidate)]:
        if branch.tunnel:
            own = [f"listed.{domain}" for domain in branch.domains]
            for question in own + branch.addresses(["10.2.40.77", "192.168.77.9"], ["fd00:4::77"]):
                equal(branch.servers_asked(question), ["site"], f"whom {branch.name} asks for {question}")
            for question in ("bank.example.org", "wiki.hq.internal", "shop.example.com"):
                equal(branch.servers_asked(question), ["office"], f"whom {branch.name} asks for {question}")


@criterion("systems-evaluate")
def systems_evaluate(candidate):
    """Evaluates the hosts as they are deployed, and compares them with the starter's."""
    for name in REAL:
        equal(candidate.value("complaints", name), [], f"{name}'s assertions and warnings")
        found, was = candidate.value("whole", name), candidate.baseline[name]["whole"]
        unchanged(found["same"], was["same"], f"{name}'s settings")
        settings = {key: value for key, value in was["resolve"].items() if value != []}
        kept(found["resolve"], settings, f"{name}'s resolved.conf")
        for key in ("tcpPorts", "udpPorts", "firewall", "fileSystems", "stateVersion"):
            unchanged(found["outline"][key], was["outline"][key], f"{name}'s {key}")
        kept(found["outline"], was["outline"], name)
        candidate.value("complete", name)
    equal(tree(candidate, "depot").value("complaints", "depot"), [], "depot's assertions and warnings")
    for name in UNSEEN:
        boot(candidate, name).host.wait_for_unit("systemd-resolved.service")


@baseline
def before(starter):
    found = {name: tree(starter, name).value("entry", name) for name in REAL + UNSEEN}
    for name in REAL:
        rig.build(starter, "systemBefore", name)
        found[name]["whole"] = starter.value("whole", name)
    later = tree(starter, "dairy", later=True).value("entry", "dairy")
    return found | {"dairy-deployed": later, "pool": starter.value("pool", REAL[0])}


@rig.scene
def todays_hosts(candidate):
    for name in REAL:
        boot(candidate, name)


def tree(candidate, name, *, later=False):
    if name in REAL:
        return candidate
    folder = TESTS / "unseen"
    files = {str(path.relative_to(folder)): path.read_text() for path in sorted(folder.rglob("*.nix"))}
    return candidate.variant(files if later else files | {"deploy.nix": "{ }"})


@once
def boot(candidate, name):
    return Branch(name, candidate.baseline[name], rig.build(tree(candidate, name), "system", name))


def branches(candidate):
    for name in REAL + UNSEEN:
        branch = boot(candidate, name)
        branch.wait_for_devices()
        yield branch


@once
def deployed(candidate):
    first, second = (
        rig.build(tree(candidate, "dairy", later=later), "system", "dairy") for later in (False, True)
    )
    branch = Branch("dairy-deployed", candidate.baseline["dairy-deployed"], first)
    branch.host.switch(second, check=False)
    return branch


def check_time(candidate, branch):
    branch.host.wait_for_unit("systemd-timesyncd.service")
    lines = branch.host.succeed((TESTS / "time.sh").read_text()).splitlines()
    found = dict(line.partition("=")[::2] for line in lines)
    for key, value in (TIME["default"] | TIME[branch.name]).items():
        wanted = value.replace("POOL", " ".join(candidate.baseline["pool"]))
        equal(found.get(key, ""), wanted, f"timesyncd's {key} on {branch.name}")


def check_outage(branch):
    """The name servers' port refuses every query, which ends a lookup as silence would, without the wait."""
    branch.site.succeed(
        "iptables -A INPUT -p udp --dport 53 -j REJECT; iptables -A INPUT -p tcp --dport 53 -j REJECT"
    )
    try:
        for domain in branch.domains:
            branch.expect(f"spare.{domain}", None, " with the name servers down")
            branch.expect(f"pinned.{domain}", "/etc/hosts", " with the name servers down")
    finally:
        branch.site.succeed("iptables -F INPUT")
        branch.host.execute("resolvectl reset-server-features")
