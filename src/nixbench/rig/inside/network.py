"""Networks are bridges in the rig's own namespace, which has no address and no way out. A cable is a veth pair."""

import hashlib
import subprocess
from contextlib import suppress
from pathlib import Path


class Wiring:
    def __init__(self) -> None:
        # The bridges would otherwise give themselves addresses.
        with suppress(FileNotFoundError):
            Path("/proc/sys/net/ipv6/conf/default/disable_ipv6").write_text("1")
        self._bridges: dict[str, str] = {}
        self._ports: dict[tuple[str, str], str] = {}
        self._made = 0

    def connect(self, machine: str, pid: int, interface: str, network: str) -> None:
        if network not in self._bridges:
            bridge = self._bridges[network] = f"net{len(self._bridges)}"
            _ip("link", "add", bridge, "up", "type", "bridge", "mcast_snooping", "0")
        # A new name each time: the kernel takes a while to remove the ports of a machine that is off.
        self._made += 1
        port = self._ports[machine, interface] = f"port{self._made}"
        address = "02:" + hashlib.sha256(f"{machine} {interface}".encode()).digest()[:5].hex(":")
        peer = ("name", interface, "address", address, "netns", str(pid))
        _ip("link", "add", port, "up", "master", self._bridges[network], "type", "veth", "peer", *peer)

    def set_cable(self, machine: str, interface: str, *, plugged: bool) -> None:
        _ip("link", "set", self._ports[machine, interface], "up" if plugged else "down")

    def disconnect(self, machine: str, interface: str | None = None) -> None:
        """Take away one interface, or all. The machine may have deleted some itself."""
        for key in [key for key in self._ports if key[0] == machine and interface in (None, key[1])]:
            subprocess.run(["ip", "link", "del", self._ports.pop(key)], capture_output=True, check=False)


def _ip(*words: str) -> None:
    done = subprocess.run(["ip", *words], capture_output=True, text=True, check=False)
    if done.returncode:
        raise OSError(f"ip {' '.join(words)}: {done.stderr.strip()}")
