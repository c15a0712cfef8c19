"""This machine's tools, laid out in a namespace as on NixOS: all in /nix/store, and no /usr/lib or /lib."""

import hashlib
import os
import shutil
import site
import subprocess
import sys
import sysconfig
from pathlib import Path

from nixbench.sandbox.base import COREUTILS, REQUIRED
from nixbench.toolchain import find_toolchain
from nixbench.toolchain.unpacked import NIX_PROGRAMS
from tests.support.bench import CHECKOUT

PATCHELF = Path(sys.executable).with_name("patchelf")
SYSTEM_BIN = "/run/current-system/sw/bin"
BECOME_USER = (
    "import os, sys\n"
    "if not os.geteuid(): os.setgroups([]); os.setgid(4242); os.setuid(4242)\n"
    "os.execvp(sys.argv[1], sys.argv[1:])"
)


class NixosHost:
    def __init__(self, root):
        self.root, self.references, self.binds = root, {}, []
        toolchain = find_toolchain()
        self._bwrap = toolchain.bwrap
        system = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"))
        glibc = self._libraries("glibc", system)
        names = (*REQUIRED, *COREUTILS, "git")
        found = {name: shutil.which(name, path="/usr/bin:/bin") for name in names}
        self.tools = self._programs("tools", {name: path for name, path in found.items() if path}, glibc)
        for name, program in (("nix", toolchain.nix), ("bwrap", toolchain.bwrap)):
            libraries = glibc
            if toolchain.is_unpacked(program):
                program = toolchain.unpacked.root / "usr/bin" / name
                libraries = self._libraries("newer-glibc", toolchain.unpacked.root / "usr/lib" / system.name)
            self._programs(name, dict.fromkeys(NIX_PROGRAMS if name == "nix" else [name], program), libraries)
        self._python(glibc)

    def add(self, name, *references):
        """A new store path."""
        path = Path("/nix/store", hashlib.md5(name.encode()).hexdigest().replace("e", "x") + f"-{name}")
        self.references[path] = references
        self.on_disk(path).mkdir(parents=True, exist_ok=True)
        return path

    def on_disk(self, path):
        return self.root / str(path).lstrip("/")

    def _libraries(self, name, folder):
        path = self.add(name)
        self.binds += ["--ro-bind", folder, path / "lib"]
        return path, next(folder.glob("ld-linux*")).name

    def _programs(self, name, programs, libraries):
        path, (glibc, loader) = self.add(name, libraries[0]), libraries
        folder, copies = self.on_disk(path / "bin"), {}
        folder.mkdir()
        self.on_disk(SYSTEM_BIN).mkdir(parents=True, exist_ok=True)
        for program, source in programs.items():
            if source in copies:
                (folder / program).symlink_to(copies[source].name)
            else:
                copies[source] = Path(shutil.copy(source, folder / program))
            (self.on_disk(SYSTEM_BIN) / program).symlink_to(path / "bin" / program)
        search = ["--force-rpath", "--set-rpath", f"{path}/lib:{glibc}/lib"]
        subprocess.run([PATCHELF, *search, *copies.values()], check=True)
        subprocess.run([PATCHELF, "--set-interpreter", glibc / "lib" / loader, *copies.values()], check=True)
        return path

    def _python(self, glibc):
        path = self._programs("python", {"python3": sys._base_executable}, glibc)
        library = Path(sysconfig.get_path("stdlib"))
        home = self.on_disk(path / "lib" / library.name)
        unused = shutil.ignore_patterns("test", "site-packages", "config-*", "idlelib", "*.opt-?.pyc")
        shutil.copytree(library, home, ignore=unused, ignore_dangling_symlinks=True)
        shared = [shutil.copy(found, home.parent) for found in library.parent.glob("libpython*.so.*")]
        subprocess.run([PATCHELF, "--remove-rpath", *shared, *home.glob("lib-dynload/*.so")], check=True)

    def run(self, script):
        """Run a shell script as an ordinary user, who has `nixbench` and a home folder."""
        lines = (
            f"{path}\n{'0' * 64}\n1\n\n{len(needs)}\n" + "".join(f"{need}\n" for need in needs)
            for path, needs in self.references.items()
        )
        for name in ("nix/var/nix/daemon-socket", "home/user", "tmp"):
            (self.root / name).mkdir(parents=True, exist_ok=True)
        (self.root / "nix/var/nix/daemon-socket/socket").touch()
        if not os.geteuid():
            subprocess.run(["chown", "-hR", "4242:4242", self.root], check=True)
        argv = [self._bwrap, "--die-with-parent", "--bind", "/proc", "/proc", "--dev", "/dev"]
        argv += ["--dir", "/bin", "--dir", "/usr", "--dir", "/usr/bin"]
        argv += [
            word
            for name in ("nix", "run", "home", "tmp")
            for word in ("--bind", self.root / name, f"/{name}")
        ]
        argv += [
            *self.binds,
            "--ro-bind",
            CHECKOUT,
            "/checkout",
            "--ro-bind",
            site.getsitepackages()[0],
            "/packages",
        ]
        argv += [
            "--symlink",
            self.tools / "bin/sh",
            "/bin/sh",
            "--symlink",
            self.tools / "bin/env",
            "/usr/bin/env",
        ]
        start = 'set -e; nix-store --load-db; cd; nixbench() { python3 -m nixbench "$@"; }; '
        argv += [f"{SYSTEM_BIN}/python3", "-c", BECOME_USER, "sh", "-c", start + script]
        env = {"PATH": SYSTEM_BIN, "HOME": "/home/user", "PYTHONPATH": "/checkout/src:/packages"}
        return subprocess.run(
            argv, input="".join(lines), env=env, capture_output=True, text=True, timeout=200, check=False
        )
