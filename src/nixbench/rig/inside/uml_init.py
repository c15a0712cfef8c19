"""The first process under User-Mode Linux. It lays out the same rig that the keeper does."""

import json
import os
import subprocess
import tty
from pathlib import Path

from . import layout, linux
from .uml_service import MOUNT, PATIENCE

SHARES = Path("/tmp")
# Those that the kernel would not ask for by itself.
MODULES = ("ipv6", "ip_tables", "ip6_tables")
ROOT = SHARES / "root"


def main() -> int:
    if not Path("/dev/null").exists():
        linux.mount("devtmpfs", Path("/dev"), flags=0)
    linux.mount("proc", Path("/proc"))
    linux.mount("tmpfs", SHARES)
    settings = json.loads((_share(".") / "settings.json").read_text())
    trees = {name: str(_share(name)) for name in settings["trees"]}
    sources = layout.open_sources(_share("programs"), _share("inside"), trees)
    sources["modules/lib/modules"] = _share("kernel") / "usr/lib/uml/modules"
    layout.lay_out_rig(ROOT, sources, settings["memory_mib"])
    linux.mount("hostfs", ROOT / layout.MAIL.name, MOUNT.format("mail"))
    line = os.open("/dev/ttyS0", os.O_RDWR | os.O_NOCTTY)
    tty.setraw(line)
    for standard in (0, 1):
        os.dup2(line, standard)
    linux.become_root_folder(ROOT)
    # veth, bridges and nftables are modules, which the kernel loads when a machine first asks.
    Path("/proc/sys/kernel/modprobe").write_text("/usr/inside/modprobe")
    subprocess.run(["/usr/inside/modprobe", "--all", *MODULES], check=True)
    Path("/proc/sys/kernel/unprivileged_bpf_disabled").write_text("1")
    # Debian builds this kernel with the older packet filter alone. iptables can use either, and nft can't.
    linux.bind(layout.TOOLS / "xtables-legacy-multi", layout.TOOLS / "xtables-nft-multi")
    linux.bind(Path("/usr/inside/guest/missing"), layout.TOOLS / "nft")
    layout.start_server(PATIENCE, settings["processes"])


def _share(name: str) -> Path:
    folder = SHARES / f"share-{name}"
    linux.mount("hostfs", folder, MOUNT.format(name), linux.RDONLY | linux.NOSUID | linux.NODEV)
    return folder
