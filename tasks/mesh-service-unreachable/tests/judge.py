from functools import cache

from kit import criterion, equal, require, same_items

# Address, port and interface, as in inputs/inventory.nix. queue-north is a worker too.
SPOOLS = {"queue-north": ("172.20.3.4", 7911, "tun7"), "queue-south": ("172.20.3.5", 7400, "wg0")}


@cache
def host(candidate, name):
    unseen = candidate.variant({"inventory.nix": candidate.read(candidate.inputs / "inventory.nix")})
    return unseen.value("host", name)


def addresses(seen, unit, variable):
    """What a unit's variable names, resolved through the host's /etc/hosts."""
    lines = [[address, *names] for address, names in sorted(seen["hosts"].items())]
    lines += [line.split() for line in seen["extraHosts"].splitlines()]
    found = []
    for entry in seen["units"][unit]["environment"][variable].split(","):
        name, _, port = entry.strip().rpartition(":")
        found.append([next((line[0] for line in lines if name in line[1:]), name), int(port)])
    return found


@criterion("listens-on-mesh")
def listens_on_mesh(candidate):
    for name, (address, port, _) in SPOOLS.items():
        seen = host(candidate, name)
        equal(addresses(seen, "spool", "SPOOL_LISTEN"), [[address, port]], f"what {name} binds")
        equal(seen["fqdn"], f"{name}.mesh.example.org", "the host's name")
        require("multi-user.target" in seen["units"]["spool"]["wantedBy"], "the spool doesn't start at boot")


@criterion("firewall-admits-mesh")
def firewall_admits_mesh(candidate):
    for name, (_, port, interface) in SPOOLS.items():
        opened = host(candidate, name)["interfaces"].get(interface, {}).get("tcp", [])
        require(port in opened, f"{name} doesn't open {port} on {interface}")


@criterion("nothing-else-opened")
def nothing_else_opened(candidate):
    for name in (*SPOOLS, "packer"):
        seen = host(candidate, name)
        _, port, mesh = SPOOLS.get(name, (None, None, None))
        require(seen["enable"], f"{name}'s firewall is off")
        same_items(seen["trustedInterfaces"], ["lo"], f"{name}'s list of trusted interfaces")
        require("accept" not in seen["raw"].lower(), f"{name} has raw rules")
        equal(seen["everywhere"], {"tcp": [], "udp": [51820], "ranges": []}, f"what {name} opens everywhere")
        for interface, rules in seen["interfaces"].items():
            more = (
                [each for each in rules["tcp"] if (each, interface) != (port, mesh)]
                + rules["udp"]
                + rules["ranges"]
            )
            require(not more, f"{name} opens {more} on {interface}")


@criterion("waits-for-address")
def waits_for_address(candidate):
    for name, (_, _, interface) in SPOOLS.items():
        units = host(candidate, name)["units"]
        spool, mesh, unit = units["spool"], units[f"mesh-{interface}"], f"mesh-{interface}.service"
        require(
            unit in spool["after"] or "spool.service" in mesh["before"],
            f"{name}'s spool may start before {unit}",
        )
        require(
            unit in spool["pulls"]
            or {"spool.service", "multi-user.target"} & {*mesh["wantedBy"], *mesh["requiredBy"]},
            f"{name} never starts {unit}",
        )


@criterion("probe-and-clients")
def probe_and_clients(candidate):
    for name, (address, port, _) in SPOOLS.items():
        equal(
            addresses(host(candidate, name), "spool-probe", "SPOOL_TARGET"),
            [[address, port]],
            f"what {name} probes",
        )
        require(host(candidate, name)["units"]["spool-probe"]["timed"], f"no timer runs {name}'s probe")
    for name in ("packer", "queue-north"):
        found = addresses(host(candidate, name), "worker", "SPOOL_SERVERS")
        same_items(found, [spool[:2] for spool in SPOOLS.values()], f"the list of spools on {name}")
