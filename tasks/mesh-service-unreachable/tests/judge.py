import re
from functools import cache

from kit import criterion, equal, require, same_items
from kit.starting import Launch
from kit.system_files import PULLING, SystemFiles
from kit.systemd import Unit, truthy

# Address, port and interface, as in inputs/inventory.nix. queue-north is a worker too.
SPOOLS = {
    "queue-north": ("172.20.3.4", 911, "tun-dc.7"),
    "queue-south": ("172.20.3.5", 7400, "wg0"),
    "queue": ("172.20.3.45", 7911, "wg0"),
}
WORKERS = {"packer": "wg3", "queue-north": "tun-dc.7"}
HOSTS = (*SPOOLS, "packer", "bastion")
# The spools whose units are read; reading takes a process for each file.
READ = {name: SPOOLS[name] for name in ("queue-north", "queue-south")}
ONLINE = "network-online.target"
TARGET_ORDER = {("network-pre.target", "network.target"), ("network.target", ONLINE)}
TARGET_ORDER |= {("sysinit.target", "basic.target"), ("basic.target", "multi-user.target")}
PROGRAMS = {"spool": "spoold", "spool-probe": "probe", "worker": "worker"}


def unseen(candidate):
    return candidate.variant({"inventory.nix": (candidate.inputs / "inventory.nix").read_text()})


@cache
def host(candidate, name):
    return SystemFiles(unseen(candidate), "host", name)


def resolved(system, name):
    if re.fullmatch(r"[\d.]+", name):
        return name
    lines = (line.partition("#")[0].split() for line in system.text("/etc/hosts").splitlines())
    return next((line[0] for line in lines if name in line[1:]), name)


def addresses(system, unit, variable):
    """What the variable names that a unit's program gets."""
    launch = Launch(system, f"{unit}.service", online=True)
    variables = launch.given_to(f"/opt/spool/bin/{PROGRAMS[unit]}")[1]
    require(variable in variables, f"{unit} doesn't get {variable}")
    entries = (entry.strip().rpartition(":") for entry in variables[variable].split(","))
    return [f"{resolved(system, name)}:{port}" for name, _, port in entries]


def require_mesh(system, unit, interface):
    mesh = f"mesh-{interface}.service"
    by_target = ONLINE in system.units.get(mesh, []) and any(
        ONLINE in system.unit(unit).words("Unit", key) for key in PULLING
    )
    require(
        by_target or system.pulls_in(unit, mesh) or system.starts_at_boot(mesh), f"{unit} runs without {mesh}"
    )


def implied(system, units, written):
    """The order that systemd adds: a service follows basic.target, and a target follows what it pulls in."""
    usual = [
        name for name, unit in units.items() if truthy(unit.last("Unit", "DefaultDependencies") or "yes")
    ]
    pairs = {("basic.target", name) for name in usual if name.endswith(".service")}
    pairs |= {("sysinit.target", name) for _, name in pairs}
    pulled = {(name, puller) for name in usual for puller in system.units.get(name, [])}
    pulled |= {
        (name, puller) for puller in usual for key in PULLING for name in units[puller].words("Unit", key)
    }
    return pairs | {
        (name, target)
        for name, target in unaliased(pulled)
        if target.endswith(".target")
        and name in usual
        and (target in usual or target not in units)
        and (target, name) not in written | pairs
    }


def unaliased(pairs):
    return {
        tuple("multi-user.target" if name == "default.target" else name for name in pair) for pair in pairs
    }


def ordering(candidate, name):
    """Each pair of a host's units of which the first starts before the second, directly or through others."""
    pairs = set(TARGET_ORDER)
    units = {unit: Unit(text) for unit, text in unseen(candidate).value("units", name).items()}
    for unit, file in units.items():
        pairs |= unaliased((other, unit) for other in file.words("Unit", "After"))
        pairs |= unaliased((unit, other) for other in file.words("Unit", "Before"))
    pairs |= implied(host(candidate, name), units, pairs)
    while more := {(first, last) for first, one in pairs for other, last in pairs if one == other} - pairs:
        pairs |= more
    return pairs


def may_bind_low_ports(unit):
    is_root = unit.last("Service", "User") in (None, "root") and not truthy(
        unit.last("Service", "DynamicUser")
    )
    return is_root or "CAP_NET_BIND_SERVICE" in unit.words("Service", "AmbientCapabilities")


@criterion("listens-on-mesh")
def listens_on_mesh(candidate):
    for name, (address, port, _) in READ.items():
        system = host(candidate, name)
        equal(addresses(system, "spool", "SPOOL_LISTEN"), [f"{address}:{port}"], f"what {name} binds")
        require(
            port >= 1024 or may_bind_low_ports(system.unit("spool.service")), f"{name} may not bind {port}"
        )
        require(system.starts_at_boot("spool.service"), "the spool doesn't start at boot")
    for name in HOSTS:
        wanted = [name, "mesh.example.org", f"{name}.mesh.example.org"]
        equal(unseen(candidate).value("names", name), wanted, "the host's name, domain and full name")
        for unit, role in (("spool", SPOOLS), ("spool-probe", SPOOLS), ("worker", WORKERS)):
            equal(
                f"{unit}.service" in host(candidate, name).units, name in role, f"whether {name} has {unit}"
            )
    host(candidate, "queue-north").require_built()


@criterion("firewall-admits-mesh")
def firewall_admits_mesh(candidate):
    for name, (_, port, interface) in SPOOLS.items():
        opened = host(candidate, name).open_ports().get(interface, [])
        require(f"{port}/tcp" in opened, f"{name} doesn't open {port} on {interface}")


@criterion("nothing-else-opened")
def nothing_else_opened(candidate):
    for name in HOSTS:
        _, port, mesh = SPOOLS.get(name, (None, None, None))
        host(candidate, name).require_plain_firewall()
        opened = [
            (where, each) for where, ports in host(candidate, name).open_ports().items() for each in ports
        ]
        more = [each for each in opened if each != (mesh, f"{port}/tcp")]
        same_items(more, [("*", "51820/udp")], f"what else {name} opens")


@criterion("waits-for-address")
def waits_for_address(candidate):
    for name, (address, _, interface) in READ.items():
        system, unit = host(candidate, name), f"mesh-{interface}.service"
        mesh = Launch(system, unit, online=True)
        equal(mesh.given_to("/opt/mesh/bin/join")[0], [interface, address], f"the arguments of {unit}")
        equal(mesh.unit.last("Service", "Type"), "oneshot", f"the type of {unit}, which must finish first,")
        require(
            truthy(mesh.unit.last("Service", "RemainAfterExit")), f"{unit} runs again for each that wants it"
        )
        order = ordering(candidate, name)
        require((unit, "spool.service") in order, f"{name}'s spool may start before {unit}")
        cycle = sorted(first for first, last in order if first == last)
        require(not cycle, f"on {name}, {cycle} wait for one another")
        require_mesh(system, "spool.service", interface)


@criterion("probe-and-clients")
def probe_and_clients(candidate):
    spools = {name: f"{address}:{port}" for name, (address, port, _) in SPOOLS.items()}
    for name in READ:
        system = host(candidate, name)
        equal(addresses(system, "spool-probe", "SPOOL_TARGET"), [spools[name]], f"what {name} probes")
        system.timer("spool-probe.service")
        probe = system.unit("spool-probe.service")
        tied = probe.words("Unit", "Requisite") + probe.words("Unit", "BindsTo")
        require(
            "spool.service" not in tied, "the probe doesn't run, and so doesn't page, once the spool is down"
        )
        require(not truthy(probe.last("Service", "RemainAfterExit")), "the probe runs only once")
    for name, interface in WORKERS.items():
        system = host(candidate, name)
        same_items(addresses(system, "worker", "SPOOL_SERVERS"), spools.values(), f"the spools on {name}")
        require(system.starts_at_boot("worker.service"), f"nothing starts {name}'s worker")
        equal(system.unit("worker.service").last("Service", "Restart"), "always", "the worker's Restart")
        require_mesh(system, "worker.service", interface)
