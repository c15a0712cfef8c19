from kit import criterion, equal, require
from kit.starting import Launch
from kit.system_files import SystemFiles

SITE = {"sites/delta.nix": '{ time.timeZone = "Africa/Cairo"; }'}
METRICS = "tunnel-metrics.service"


def host(candidate, name):
    return SystemFiles(candidate.variant(SITE), "host", name)


def socat_arguments(system, unit):
    require(system.starts_at_boot(unit), f"nothing starts {unit}")
    return Launch(system, unit, online=True).given_to(system.candidate.value("socat"))[0]


def has_tunnel(system, name, port, to):
    name = f"tunnel-{name}"
    found = socat_arguments(system, f"{name}.service")
    equal(found, [f"TCP-LISTEN:{port},fork", f"TCP:{to}"], f"{name}'s arguments")
    equal(system.unit(f"{name}.service").last("Service", "User"), name, f"{name}'s user")
    require(name in system.users and name in system.groups, f"there is no user or no group {name}")


def check_account(candidate, on, name):
    found = candidate.variant(SITE).value("account", on, name)
    equal(found, {"group": name, "isSystemUser": True}, f"the user {name}")


@criterion("host-evaluates")
def host_evaluates(candidate):
    edge = host(candidate, "edge")
    has_tunnel(edge, "billing", 5433, "billing.example.org:5432")
    check_account(candidate, "edge", "tunnel-billing")
    equal(edge.open_ports().get("*"), ["5433/tcp"], "edge's open ports")
    found = edge.candidate.value("site", "edge")
    equal(found, ["Europe/Lisbon", ["10.1.0.53"], "edge.harbour.example.org"], "edge's site settings")
    edge.require_built()


@criterion("any-tunnels")
def any_tunnels(candidate):
    branch = host(candidate, "branch")
    has_tunnel(branch, "mail", 2526, "mail.test:25")
    domain = branch.candidate.value("site", "branch")[2].partition(".")[2]
    has_tunnel(branch, "ldap", 3890, f"ldap.{domain}:389")
    for name in ("tunnel-mail", "tunnel-ldap"):
        check_account(candidate, "branch", name)
    opened = [port for port in branch.open_ports().get("*", []) if port != "7001/tcp"]
    equal(opened, ["2526/tcp"], "the open ports")


@criterion("disabled-leaves-nothing")
def disabled_leaves_nothing(candidate):
    branch = host(candidate, "branch")
    require("tunnel-retired.service" not in branch.units, "a disabled tunnel has a unit")
    require("tunnel-retired" not in branch.users + branch.groups, "a disabled tunnel has a user or a group")
    require("7001/tcp" not in branch.open_ports().get("*", []), "a disabled tunnel's port is open")


@criterion("metrics-follow-option")
def metrics_follow_option(candidate):
    for name, wanted in (("edge", False), ("branch", True), ("metricsOnly", True)):
        system = host(candidate, name)
        equal(METRICS in system.units, wanted, f"whether {name} runs the exporter")
        equal(system.open_ports().get("wg0", []), ["9310/tcp"] * wanted, f"{name}'s ports on wg0")
    wanted = ["-U", "TCP-LISTEN:9310,fork", "OPEN:/proc/net/sockstat"]
    equal(socat_arguments(system, METRICS), wanted, "the exporter's arguments")


@criterion("any-site")
def any_site(candidate):
    found = candidate.variant(SITE).value("site", "branch")
    equal(found, ["Africa/Cairo", [], "desk-delta.delta.example.org"], "the settings at a new site")
