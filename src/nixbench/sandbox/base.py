"""The tools and settings that every job starts with, laid out once for each harness process."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nixbench.errors import HostError
from nixbench.sandbox.job import Job, Mount, View
from nixbench.sandbox.programs import Needs, which
from nixbench.sources.pins import pins
from nixbench.toolchain import Toolchain
from nixbench.toolchain.unpacked import NIX_PROGRAMS

HERE = Path(__file__).parent
OPT = Path("/opt/nixbench")
SYSTEM_PATH = "/usr/bin:/bin:/run/current-system/sw/bin"
REQUIRED = "sh bash env cat cp find xargs diff cmp sed grep awk tar gzip".split()  # noqa: SIM905
COREUTILS = """
    [ base32 base64 basename chmod cksum comm csplit cut date dd df dirname du echo expand expr false fmt fold head
    id install join kill link ln ls md5sum mkdir mkfifo mktemp mv nice nl nohup nproc od paste printenv printf pwd
    readlink realpath rm rmdir seq sha1sum sha256sum sha512sum shuf sleep sort split stat stdbuf sync tac tail tee
    test timeout touch tr true truncate tsort tty uname unexpand uniq unlink wc whoami yes
""".split()  # noqa: SIM905


@dataclass(frozen=True)
class Base:
    opt: Mount
    """Holds `stdenv`, the tools that a build has, and `bin`: Nix, git, Python and bubblewrap."""
    etc: Path
    mounts: tuple[Mount, ...]
    view: View


def lay_out_base(folder: Path, toolchain: Toolchain, *, isolated: bool) -> Base:
    opt = Mount(folder / "opt", OPT)
    seen = OPT if isolated else opt.source
    for name in ("bin", "stdenv", "packages", "kit", "sources"):
        (opt.source / name).mkdir(parents=True)
    for name in ("enter.sh", "listen.py", "register_sources.sh"):
        shutil.copyfile(HERE / name, opt.source / name)
    needs = Needs()

    def link(place: str, name: str, program: Path) -> None:
        if toolchain.unpacked and toolchain.is_unpacked(program):
            toolchain.unpacked.write_launcher(
                opt.source / place / name, OPT / "packages" if isolated else None
            )
        else:
            needs.add_program(real := program.resolve())
            (opt.source / place / name).symlink_to(real)

    for name in (*REQUIRED, *COREUTILS):
        if program := _system_tool(name, required=name in REQUIRED):
            link("stdenv", name, program)
    for name in NIX_PROGRAMS:
        sibling = toolchain.nix.with_name(name)
        link("bin", name, sibling if sibling.exists() else toolchain.nix)
    if toolchain.bwrap:
        link("bin", "bwrap", toolchain.bwrap)
    if git := _system_tool("git", required=True):
        link("bin", "git", git)
    # The interpreter under a virtual environment: new enough for the kit, and without the harness's packages.
    link("bin", "python3", Path(getattr(sys, "_base_executable", sys.executable)))

    etc = _lay_out_etc(folder / "etc", seen, isolated=isolated)
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755)
    mounts = (Mount(toolchain.unpacked.root, OPT / "packages"),) if toolchain.unpacked else ()
    return Base(opt, etc, mounts, needs.view(toolchain.nix) if isolated else View())


def _system_tool(name: str, *, required: bool) -> Path | None:
    # macOS's own tools are not GNU's, so there the user's come first.
    found = shutil.which(name, path=SYSTEM_PATH) if sys.platform == "linux" else None
    program = Path(found) if found else which(name)
    if program is None and required:
        raise HostError(f"{name} is not on PATH; install it with your package manager")
    return program


def _lay_out_etc(etc: Path, opt: Path, *, isolated: bool) -> Path:
    shutil.copytree(HERE / "etc", etc, copy_function=shutil.copyfile)
    etc.chmod(0o755)
    (etc / "nix").chmod(0o755)
    places = {name: {"type": "path", "path": str(opt / "sources" / name)} for name in pins()}
    (etc / "nix/flakes.json").write_text(flake_registry(places))
    with (etc / "nix/nix.conf").open("a") as conf:
        conf.write(f"flake-registry = {Path('/etc') if isolated else etc}/nix/flakes.json\n")
    if isolated:
        for name in ("ld.so.cache", "os-release", "protocols", "services", "resolv.conf"):
            if os.access(f"/etc/{name}", os.R_OK):
                shutil.copyfile(f"/etc/{name}", etc / name)
        if Path("/etc/alternatives").is_dir():
            (etc / "alternatives").mkdir()
        (etc / "ssl/certs").mkdir(parents=True)
        for bundle in ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"):
            if os.access(bundle, os.R_OK):
                shutil.copyfile(bundle, etc / "ssl/certs/ca-certificates.crt")
    return etc


def flake_registry(places: Mapping[str, Mapping[str, str]]) -> str:
    """The text of a registry in which each name leads to that flake reference."""
    flakes = [{"from": {"type": "indirect", "id": name}, "to": place} for name, place in places.items()]
    return json.dumps({"version": 2, "flakes": flakes}, indent=2) + "\n"


def environment(opt: Path, home: Path, job: Job, rest_of_path: str) -> dict[str, str]:
    folders = (job.search_first, opt / "bin", opt / "stdenv", rest_of_path, job.search_last)
    path = os.pathsep.join(str(folder) for folder in folders if folder)
    return {
        "PATH": path,
        "NIXBENCH_PATH": path,
        "HOME": str(home),
        "USER": "agent",
        "SHELL": str(opt / "stdenv/bash"),
        "NIX_BUILD_SHELL": str(opt / "stdenv/bash"),
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "TERM": "dumb",
        "PAGER": "cat",
    }


def register_sources(opt: Path, source_store: Path, env: Mapping[str, str]) -> None:
    """Run `register_sources.sh` where no sandbox's first process does."""
    done = subprocess.run(
        ["sh", opt / "register_sources.sh", source_store], env=env, capture_output=True, check=False
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise HostError(
            f"{env['NIX_STORE_DIR']}: the sources can't be put there: {said}; run `nixbench doctor`"
        )


def private_nix(etc: Path, folder: Path) -> dict[str, str]:
    """Variables that keep Nix's store and state in a folder, where there is no sandbox to give it its own /nix."""
    return {
        "NIX_CONF_DIR": str(etc / "nix"),
        "NIX_USER_CONF_FILES": os.devnull,
        "NIX_REMOTE": "local",
        "NIX_STORE_DIR": str(folder / "nix/store"),
        "NIX_STATE_DIR": str(folder / "nix/var/nix"),
        "NIX_LOG_DIR": str(folder / "nix/var/log"),
    }
