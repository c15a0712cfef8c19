"""The folders that the rig and each of its machines have in common, and the rig's own root."""

import os
import resource
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from . import linux

IDS = 65536
"""A machine's ids are the rig's from 1 on, so its root is not the rig's."""
MAIL = Path("/mail")
"""Only under User-Mode Linux: see uml_service.py."""
TOOLS = Path("/usr/rig")
PYTHON = [str(TOOLS / "python3"), "-I", "-S", "/usr/inside/main.py"]
FROM_PACKAGES = ("lib", "lib64", "libexec", "share", "rig", "packaged")
DEVICES = ("null", "zero", "full", "random", "urandom", "tty")
STREAMS = {"fd": "", "stdin": "/0", "stdout": "/1", "stderr": "/2"}
ENVIRONMENT = {"PATH": str(TOOLS), "LANG": "C.UTF-8", "HOME": "/root"}


def add_devices(dev: Path, devices: Mapping[str, Path]) -> None:
    linux.mount("tmpfs", dev, "mode=755,size=16m", linux.NOSUID)
    for name, source in devices.items():
        (dev / name).touch()
        linux.bind(source, dev / name, writable=True)
    for name, number in STREAMS.items():
        (dev / name).symlink_to(f"/proc/self/fd{number}")


def add_kernel_folders(root: Path) -> None:
    """They show the namespaces of the process that mounts them."""
    flags = linux.NOSUID | linux.NODEV | linux.NOEXEC
    for kind, place in (("proc", "proc"), ("sysfs", "sys"), ("cgroup2", "sys/fs/cgroup")):
        linux.mount(kind, root / place, flags=flags)


def open_sources(programs: Path, code: Path, trees: Mapping[str, str]) -> dict[str, Path]:
    """What the rig takes from outside, by its place in the rig.

    Each is opened, since it may lie under the new root's mount point, or out of reach of the rig's own user.
    """
    sources = {f"usr/{name}": programs / "usr" / name for name in FROM_PACKAGES} | {"usr/inside": code}
    sources |= {f"nix/store/{name}": Path(tree) for name, tree in trees.items()}
    sources |= {f"dev/{name}": Path("/dev", name) for name in DEVICES}
    return {place: Path(f"/proc/self/fd/{os.open(path, os.O_PATH)}") for place, path in sources.items()}


def lay_out_rig(root: Path, sources: Mapping[str, Path], memory_mib: int) -> None:
    """One file system in memory holds the Nix store and every disk."""
    os.umask(0o022)
    linux.mount("tmpfs", root, f"mode=755,size={memory_mib}m,nr_inodes=1m", linux.NODEV)
    for place, source in sources.items():
        if not place.startswith("dev/"):
            (root / place).mkdir(parents=True)
            linux.bind(source, root / place)
    for name in ("lib", "lib64", "rig"):
        (root / name).symlink_to(f"usr/{name}")
    for name in ("tmp", "nix"):
        (root / name).mkdir(exist_ok=True)
    add_devices(root / "dev", {name: sources[f"dev/{name}"] for name in DEVICES})
    add_kernel_folders(root)


def start_server(patience: float, processes: int) -> NoReturn:
    most = resource.getrlimit(resource.RLIMIT_NPROC)[1]
    processes = processes if most < 0 else min(most, processes)
    resource.setrlimit(resource.RLIMIT_NPROC, (processes, processes))
    os.execve(PYTHON[0], [*PYTHON, "server", str(patience)], ENVIRONMENT)
