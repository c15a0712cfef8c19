"""The institute's seven hosts, its two providers, and a machine on most of its networks."""

from pathlib import Path

from kit.rig import rig

HOSTS = {
    "border": {"nren0": "nren", "isp0": "cable", "xfer0": "transit", "dmz0": "dmz"},
    "core": {
        "xfer0": "transit",
        "srv0": "servers",
        "mgmt0": "mgmt",
        "radio0": "radio",
        "lab0": "labs",
        "east0": "east",
        "west0": "west",
        "cls0": "cluster",
        "guest0": "guest",
    },
    "labgw": {"up0": "labs", "mic0": "confocal", "mic1": "sem", "ms0": "massspec", "old0": "legacy"},
    "ns1": {"eth0": "servers"},
    "files": {"eth0": "servers", "eth1": "cluster"},
    "bastion": {"eth0": "dmz"},
    "www": {"eth0": "dmz"},
}

# Each one's network, address and gateway.
CLIENTS = {
    "desk": ("east", "10.20.16.50/22", "10.20.16.1"),
    "visitor": ("guest", "10.20.64.5/22", "10.20.64.1"),
    "head": ("cluster", "10.20.32.2/24", "10.20.32.1"),
    "boathouse": ("radio", "10.20.3.2/28", "10.20.3.1"),
    "confocal": ("confocal", "10.20.40.11/24", "10.20.40.1"),
    "icpms": ("massspec", "192.168.1.10/24", "192.168.1.1"),
    "sequencer": ("legacy", "10.20.8.61/24", "10.20.8.1"),
}


def surround():
    here = Path(__file__).parent
    research = rig.client("research", "198.51.100.1/30", "2001:db8:ffff:20::1/64", network="nren")
    research.succeed((here / "research.sh").read_text())
    rig.client("cable", "203.0.113.1/24", network="cable").succeed((here / "cable.sh").read_text())
    for name, (network, address, gateway) in CLIENTS.items():
        client = rig.client(name, address, network=network)
        client.succeed(f"ip route replace default via {gateway}")
        if name == "boathouse":
            client.succeed((here / "boathouse.sh").read_text())


def furnish(host):
    if host.name == "files":
        host.write("/var/lib/secrets/restic", "staging", mode=0o400)
