"""Build derivations. Standard input is `nix-store --export` of those that the store lacks, and of their files.

The exit code is 0, 1 if a build failed, or LACKING if the failure may be the rig's.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from . import graft
from .catalogue import catalogue
from .plan import BuildPlan, StoreDerivation, plan, read

LACKING = 3
# What Nix says of each derivation that builds, and of each that merely depends on one that failed.
NOISE = re.compile(
    r"building '.*\n|  /nix/store/.*\.drv\n|error: Cannot build .*\n +Reason: \d+ dependenc.*\n( .*\n)*"
)
# Nothing checks a graft's content, so all have this hash.
NO_HASH = "0" * 64


def main(*roots: str) -> int:
    _register([str(path) for path in Path("/nix/store").glob("*-source") if path.is_mount()])
    if os.fstat(0).st_size:
        subprocess.run(["nix-store", "--import"], stdout=subprocess.DEVNULL, check=True)
    needed = plan(list(roots))
    if downloads := sorted({package.name for package in needed.grafted.values() if _is_bare(package)}):
        users = {drv.name for drv in needed.built if any(read(path).name in downloads for path in drv.inputs)}
        print(f"it needs the download {', '.join(downloads)}, for {', '.join(sorted(users)) or 'itself'}")
        return LACKING
    _graft(needed)
    done = subprocess.run(
        ["nix-store", "--realise", "--no-build-output", *roots],
        capture_output=True,
        errors="replace",
        check=False,
    )
    if done.returncode == 0:
        return 0
    print(NOISE.sub("", done.stderr), file=sys.stderr)
    failed = re.findall(r"Cannot build '(\S+\.drv)'\.\s+Reason: builder failed", done.stderr)
    lacks = {path: _lacking_inputs(read(path)) for path in failed}
    if lacks and all(lacks.values()):
        print("; ".join(f"{read(path).name} is built with {names}" for path, names in lacks.items()))
        return LACKING
    print(", ".join(read(path).name for path in failed if not lacks[path]))
    return 1


def _is_bare(package: StoreDerivation) -> bool:
    return package.is_download and not catalogue().recipe(package.pname)


def _graft(needed: BuildPlan) -> None:
    wrappers = {path: drv for path, drv in needed.grafted.items() if graft.is_setuid_wrapper(drv)}
    packages = {path: drv for path, drv in needed.grafted.items() if path not in wrappers}
    for wrapper in wrappers.values():
        for drv in map(read, wrapper.inputs):
            program = graft.wrapped_program(wrapper)
            packages |= {
                path: drv for path in drv.outputs.values() if program.is_relative_to(path) and drv.is_package
            }
    new = [path for path in (*packages, *wrappers) if not Path(path).exists()]
    for path in new:
        if path in wrappers:
            graft.graft_setuid_wrapper(wrappers[path], Path(path))
        else:
            graft.graft(packages[path], Path(path))
    graft.stub_named_programs(needed.built, packages)
    _register(new)


def _register(paths: list[str]) -> None:
    """Tell Nix that these are there, and refer to nothing."""
    if paths:
        entries = "".join(f"{path}\n{NO_HASH}\n1\n\n0\n" for path in paths)
        subprocess.run(["nix-store", "--load-db"], input=entries, text=True, check=True)


def _lacking_inputs(derivation: StoreDerivation) -> str:
    inputs = map(read, derivation.inputs)
    names = {drv.name for drv in inputs if drv.is_package and not catalogue().recipe(drv.pname)}
    return ", ".join(sorted(names))
