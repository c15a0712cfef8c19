"""Fill a package's output path with Debian's build of the same program."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from ..layout import TOOLS
from .catalogue import Recipe, catalogue
from .plan import StoreDerivation

GUEST = Path("/usr/inside/guest")
PROGRAM = re.compile(r"(/nix/store/[\w+.?=-]+)/(s?bin|libexec)/(\w[\w.+-]*)(?![\w.+/-])")


def graft(package: StoreDerivation, output: Path) -> None:
    # NixOS insists on this folder in each package that a module lists for systemd-tmpfiles.
    (output / "lib/tmpfiles.d").mkdir(parents=True, exist_ok=True)
    if any(package.outputs.get(name) == str(output) for name in catalogue().empty_outputs):
        return
    if recipe := catalogue().recipe(package.pname):
        _follow(recipe, output)
    else:
        # The names by which a script is likeliest to look for it on its PATH.
        for name in {package.pname, str(package.attrs.get("NIX_MAIN_PROGRAM") or package.pname)}:
            _link(output / "bin" / name, GUEST / "missing")
    if (output / "bin").is_dir():
        _link(output / "sbin", Path("bin"))


def _follow(recipe: Recipe, output: Path) -> None:
    for place, text in recipe.files.items():
        (output / place).parent.mkdir(parents=True, exist_ok=True)
        (output / place).write_text(text)
    for place, source in recipe.links.items():
        if "*" in source:
            for found in Path("/usr").glob(source):
                _link(output / place / found.name, found)
        else:
            _link(output / place, Path("/usr", source))
    for name in recipe.recorded:
        _link(output / "bin" / name, GUEST / "recorder")
    for name in recipe.debian:
        for program in catalogue().programs[name]:
            _link(output / "bin" / program, TOOLS / program)
    for place, source in recipe.copies.items():
        for name in recipe.debian if "{debian}" in source else [""]:
            _copy(Path("/usr", source.format(debian=name)), output / place)
    for folder, names in recipe.masked.items():
        for name in names:
            _link(output / folder / name, Path(os.devnull))


def _copy(source: Path, target: Path) -> None:
    """A copy belongs to the host's root, as ssh and others demand of their configuration."""
    if source.is_symlink() and source.readlink().is_absolute():
        _link(target, source.readlink())
    elif source.is_symlink() and "/" not in str(source.readlink()).removeprefix("../"):
        # One unit's other name, or its place in a `.wants`.
        _link(target, source.readlink())
    elif source.is_dir():
        for child in source.iterdir():
            _copy(child, target / child.name)
    elif source.exists() and not os.path.lexists(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)


def _link(path: Path, target: Path) -> None:
    if not os.path.lexists(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(target)


def stub_named_programs(built: Iterable[StoreDerivation], grafts: Iterable[str]) -> None:
    """Where a derivation names a program that a graft lacks, put one that says so when it is run."""
    named = {call.groups() for derivation in built for call in PROGRAM.finditer(derivation.text)}
    outputs = set(grafts)
    for output, folder, name in named:
        if output in outputs:
            if folder == "sbin":
                (Path(output) / "bin").mkdir(exist_ok=True)
                _link(Path(output, "sbin"), Path("bin"))
            _link(Path(output, folder, name), GUEST / "missing")


def is_setuid_wrapper(derivation: StoreDerivation) -> bool:
    return derivation.name.startswith("security-wrapper-") and derivation.is_package


def wrapped_program(wrapper: StoreDerivation) -> Path:
    return Path(re.findall(r'SOURCE_PROG="([^"]+)"', str(wrapper.attrs["CFLAGS"]))[0])


def graft_setuid_wrapper(wrapper: StoreDerivation, output: Path) -> None:
    """NixOS compiles a launcher, and makes a copy of it setuid. Here the program itself gets copied."""
    program = wrapped_program(wrapper).resolve()
    _link(output / "bin/security-wrapper", program if program.is_relative_to("/usr") else GUEST / "missing")
