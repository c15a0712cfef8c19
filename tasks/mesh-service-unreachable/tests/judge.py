import re
from functools import cache

from kit import criterion, equal, require, same_items
from kit.starting import Launch
from kit.system_files import SystemFiles

# Address, port and interface, as in inputs/inventory.nix. queue-north is a worker too.
SPOOLS = {"queue-north": ("172.20.3.4", 7911, "tun7"), "queue-south": ("172.20.3.5", 7400, "wg0")}
WORKERS = {"packer": "wg3", "queue-north": "tun7"}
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
    require(system.pulls_in(unit, mesh) or system.starts_at_boot(mesh), f"{unit} runs without {mesh}")


@criterion("listens-on-mesh")
def listens_on_mesh(candidate):
    for name, (address, port, _) in SPOOLS.items():
        system = host(candidate, name)
        equal(addresses(system, "spool", "SPOOL_LISTEN"), [f"{address}:{port}"], f"what {name} binds")
        equal(unseen(candidate).value("fqdn", name), f"{name}.mesh.example.org", "the host's name")
        require(system.starts_at_boot("spool.service"), "the spool doesn't start at boot")
    host(candidate, "queue-north").require_built()


@criterion("firewall-admits-mesh")
def firewall_admits_mesh(candidate):
    for name, (_, port, interface) in SPOOLS.items():
        opened = host(candidate, name).open_ports().get(interface, [])
        require(f"{port}/tcp" in opened, f"{name} doesn't open {port} on {interface}")


@criterion("nothing-else-opened")
def nothing_else_opened(candidate):
    for name in (*SPOOLS, "packer"):
        _, port, mesh = SPOOLS.get(name, (None, None, None))
        host(candidate, name).require_plain_firewall()
        opened = [
            (where, each) for where, ports in host(candidate, name).open_ports().items() for each in ports
        ]
        more = [each for each in opened if each != (mesh, f"{port}/tcp")]
        same_items(more, [("*", "51820/udp")], f"what else {name} opens")


@criterion("waits-for-address")
def waits_for_address(candidate):
    for name, (address, _, interface) in SPOOLS.items():
        system, unit = host(candidate, name), f"mesh-{interface}.service"
        mesh = Launch(system, unit, online=True)
        equal(mesh.given_to("/opt/mesh/bin/join")[0], [interface, address], f"the arguments of {unit}")
        equal(mesh.unit.last("Service", "Type"), "oneshot", f"the type of {unit}, which must finish first,")
        after = system.unit("spool.service").words("Unit", "After")
        ordered = unit in after or "spool.service" in mesh.unit.words("Unit", "Before")
        require(ordered, f"{name}'s spool may start before {unit}")
        require_mesh(system, "spool.service", interface)


@criterion("probe-and-clients")
def probe_and_clients(candidate):
    spools = {name: f"{address}:{port}" for name, (address, port, _) in SPOOLS.items()}
    for name, spool in spools.items():
        equal(addresses(host(candidate, name), "spool-probe", "SPOOL_TARGET"), [spool], f"what {name} probes")
        host(candidate, name).timer("spool-probe.service")
    for name, interface in WORKERS.items():
        system = host(candidate, name)
        same_items(addresses(system, "worker", "SPOOL_SERVERS"), spools.values(), f"the spools on {name}")
        require(system.starts_at_boot("worker.service"), f"nothing starts {name}'s worker")
        require_mesh(system, "worker.service", interface)
