from pathlib import Path

from kit import criterion, equal, require, same_items
from kit.starting import Launch
from kit.system_files import SystemFiles
from kit.systemd import truthy

SITE = {
    "sites/delta-2.nix": (Path(__file__).parent / "inputs/site.nix").read_text(),
    "sites/notes.txt": "To do",
}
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
    equal(edge.open_ports(), {"*": ["5433/tcp"]}, "edge's open ports")
    found = edge.candidate.value("site", "edge")
    equal(
        found, ["Europe/Lisbon", ["10.1.0.53"], "edge.harbour.example.org", "25.05"], "edge's site settings"
    )
    edge.require_built()


@criterion("any-tunnels")
def any_tunnels(candidate):
    branch = host(candidate, "branch")
    domain = branch.candidate.value("site", "branch")[2].partition(".")[2]
    has_tunnel(branch, "mail", 2526, f"mail.{domain}:25")
    has_tunnel(branch, "ldap-EU_2", 2527, "ldap.delta-2.desk-delta-2:389")
    for name in ("tunnel-mail", "tunnel-ldap-EU_2"):
        check_account(candidate, "branch", name)
    restart = branch.unit("tunnel-mail.service").last("Service", "Restart")
    equal(restart, "always", "what the host adds to a tunnel's unit")
    opened = [port for port in branch.open_ports().get("*", []) if port != "7001/tcp"]
    same_items(opened, ["443/tcp", "2526/tcp"], "the list of open ports, with the host's own,")


@criterion("disabled-leaves-nothing")
def disabled_leaves_nothing(candidate):
    branch = host(candidate, "branch")
    for name in ("tunnel-retired", "tunnel-draft", "tunnel-old-mail"):
        require(f"{name}.service" not in branch.units, f"the disabled {name} has a unit")
        require(name not in branch.users + branch.groups, f"the disabled {name} has a user or a group")
    require("7001/tcp" not in branch.open_ports().get("*", []), "a disabled tunnel's port is open")


@criterion("metrics-follow-option")
def metrics_follow_option(candidate):
    for name, wanted, own in (("edge", False, []), ("branch", True, ["9100/tcp"]), ("metricsOnly", True, [])):
        system = host(candidate, name)
        equal(METRICS in system.units, wanted, f"whether {name} runs the exporter")
        equal(system.open_ports().get("wg0", []), own + ["9310/tcp"] * wanted, f"{name}'s ports on wg0")
    equal(list(system.open_ports()), ["wg0"], "where a host with only the exporter opens ports")
    wanted = ["-U", "TCP-LISTEN:9310,fork", "OPEN:/proc/net/sockstat"]
    equal(socat_arguments(system, METRICS), wanted, "the exporter's arguments")
    unit = system.unit(METRICS)
    unprivileged = truthy(unit.last("Service", "DynamicUser")) or unit.last("Service", "User") not in (
        None,
        "root",
    )
    require(unprivileged, "the exporter runs as root")


@criterion("any-site")
def any_site(candidate):
    sites = candidate.variant(SITE)
    wanted = ["Africa/Cairo", ["10.3.0.53", "10.9.0.53"], "desk-delta-2.delta-2.example.org", "25.05"]
    equal(sites.value("site", "branch"), wanted, "the settings at a new site")
    equal(sites.value("site", "metricsOnly")[:2], ["Europe/Zurich", ["10.2.0.53"]], "the settings at ridge")
    sites.error("site", "misspelt")
