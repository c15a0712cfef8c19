"""Start a service of a core task's system from its unit file, as far as that can be done without systemd."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from .checks import require
from .confinement import KIT
from .errors import Unjudged
from .system_files import SystemFiles, in_store
from .systemd import Unit, environment_file, expanded, expanded_words, truthy

# Units of every real system, which the stand-in's don't have.
USUAL = r"(systemd-.*|network-.*|firewall|nftables|nscd|dbus|resolvconf|dhcpcd|nix-daemon)\.service|.*(?<!\.service)"
ONLY_SYSTEMD_KNOWS = ("RootDirectory", "RootImage", "NetworkNamespacePath", "IPAddressDeny", "ExecCondition")
FOLDERS = {
    "STATE_DIRECTORY": ("StateDirectory", "/var/lib"),
    "RUNTIME_DIRECTORY": ("RuntimeDirectory", "/run"),
}
NEEDS_A_HOST = (
    r"not permitted|Read-only file system|invalid (user|group)|Invalid argument|/etc/.*No such file"
)


def require_valid(unit: Unit, name: str, *, online: bool = False, present: Sequence[str] = ()) -> None:
    """Unmet if systemd would refuse the service. `online` ones need the network; `present` are paths that exist.

    A folder among those ends in a slash.
    """
    present = [path.rstrip("/") for path in present]
    kind, starts = unit.last("Service", "Type") or "simple", unit.all("Service", "ExecStart")
    require(len(starts) == 1 or (starts and kind == "oneshot"), f"{name} has {len(starts)} ExecStart lines")
    restart = unit.last("Service", "Restart")
    require(
        kind != "oneshot" or restart not in ("always", "on-success"), f"{name} is a oneshot that restarts"
    )
    families = " ".join(unit.all("Service", "RestrictAddressFamilies")) or "AF_INET"
    cut_off = ("AF_INET" in families.lstrip("~").split()) == families.startswith("~")
    require(
        not (online and (cut_off or truthy(unit.last("Service", "PrivateNetwork")))), f"{name} has no network"
    )
    doubts = [key for key in ONLY_SYSTEMD_KNOWS if unit.all("Service", key)]
    doubts += [f"Type={kind}"] * (kind not in ("simple", "exec", "idle", "oneshot"))
    doubts += [
        f"{key}={value}"
        for key in unit.keys("Unit")
        for value in unit.all("Unit", key)
        if key.startswith(("Condition", "Assert")) and value not in present
    ]
    folder = unit.last("Service", "WorkingDirectory") or "/"
    own = [f"/var/lib/{each}" for each in unit.words("Service", "StateDirectory")]
    doubts += [f"WorkingDirectory={folder}"] * (folder not in ("/", *own, *present) and folder[0] != "-")
    if doubts:
        raise Unjudged(f"only a running system could tell whether {name} starts with {', '.join(doubts)}")


def require_writable(unit: Unit, name: str, path: str) -> None:
    """Unmet if the unit's sandbox keeps it from writing to a folder of root's."""

    def covers(key: str, parent: str = "/") -> bool:
        folders = (PurePosixPath(parent, word.lstrip("-+")) for word in unit.words("Service", key))
        return any(PurePosixPath(path).is_relative_to(folder) for folder in folders)

    dynamic = truthy(unit.last("Service", "DynamicUser"))
    shut = dynamic or unit.last("Service", "ProtectSystem") == "strict" or covers("ReadOnlyPaths")
    owned = covers("StateDirectory", "/var/lib")
    require(not covers("InaccessiblePaths"), f"{name} can't see {path}")
    require(not shut or owned or covers("ReadWritePaths"), f"{path} is read-only for {name}")
    if dynamic or (not owned and unit.last("Service", "User") not in (None, "root")):
        raise Unjudged(f"only a running system could tell whether {name}'s user may write to {path}")


class Launch:
    """A service that systemd would accept, in a system that has its accounts and the units that it requires."""

    def __init__(
        self,
        system: SystemFiles,
        name: str,
        *,
        online: bool = False,
        present: Sequence[str] = (),
        host: str = "host",
    ) -> None:
        self.unit = system.unit(name)
        stem = name.removesuffix(".service")
        prefix, _, instance = stem.partition("@")
        self._specifiers = {"n": name, "N": stem, "p": prefix, "i": instance, "H": host, "l": host}
        self._specifiers |= {"d": f"/run/credentials/{name}", "t": "/run", "S": "/var/lib", "E": "/etc"}
        self._specifiers |= {"h": "/root", "u": "root"}
        self._system, self._service, self._present = system, name, present
        self._root, self._program = "", ""
        require_valid(self.unit, name, online=online, present=present)
        for key, accounts in (("User", system.users), ("Group", system.groups)):
            account = self.unit.last("Service", key) or "root"
            known = (
                account in accounts or account.isdigit() or truthy(self.unit.last("Service", "DynamicUser"))
            )
            require(known, f"{name} has {key}={account}, which the system lacks")
        for key in ("Requires", "Requisite", "BindsTo"):
            for other in self.unit.words("Unit", key):
                require(
                    other in system.units or re.fullmatch(USUAL, other),
                    f"{name} needs {other}, which is missing",
                )

    def environment(self) -> dict[str, str]:
        unit, user = self.unit, self.unit.last("Service", "User")
        found = {"USER": user or "root"}
        if truthy(unit.last("Service", "SetLoginEnvironment") or ("yes" if user else "no")):
            found |= {"HOME": "/root", "LOGNAME": found["USER"], "SHELL": "/bin/sh"}
        for variable, (key, parent) in FOLDERS.items():
            if folders := expanded_words(" ".join(unit.all("Service", key)), self._specifiers, None):
                found[variable] = ":".join(f"{parent}/{folder}" for folder in folders)
        if unit.all("Service", "LoadCredential"):
            found["CREDENTIALS_DIRECTORY"] = self._specifiers["d"]
        found |= unit.environment(self._specifiers)
        for path in unit.all("Service", "EnvironmentFile"):
            found |= environment_file(self._content(expanded(path, self._specifiers)))
        unset = unit.words("Service", "UnsetEnvironment")
        return {key: value for key, value in found.items() if key not in unset}

    def given_to(self, program: str) -> tuple[list[str], dict[str, str]]:
        """The arguments and variables that the unit starts a program with, directly or through a script."""
        lines = self.unit.all("Service", "ExecStartPre") + self.unit.all("Service", "ExecStart")
        variables = self.environment()
        first, *arguments = self.words(lines[0], variables)
        if len(lines) == 1 and first == program:
            return arguments, variables
        _, marked, said = self.run(program).replace(self._root, "").partition("\0started\0")
        require(marked, f"{self._service} doesn't run {program}")
        count, *rest = said.split("\0")[:-1]
        return rest[: int(count)], dict(entry.partition("=")[::2] for entry in rest[int(count) :])

    def run(self, recorded: str = "") -> str:
        """Run the unit's commands and give their output. A recorder takes the place of the program `recorded`."""
        candidate, unit = self._system.candidate, self.unit
        lines = unit.all("Service", "ExecStartPre") + unit.all("Service", "ExecStart")
        variables = self.environment()
        for program in (self.words(line, variables)[0] for line in lines):
            if program.startswith("/run/"):
                raise Unjudged(f"only a running system has {program}")
            exists = in_store(program) or program in (recorded, "/bin/sh", "/usr/bin/env")
            require(exists, f"{self._service} runs {program}, which the system lacks")
        self._system.build_file(f"/etc/systemd/system/{self._service}")
        files = {path[1:] + ".keep" * path.endswith("/"): "" for path in self._present}
        files[f"run/credentials/{self._service}/.keep"] = ""
        files |= {recorded[1:]: (KIT / "shell/record_start.sh").read_text()} if recorded else {}
        self._root, self._program = str(candidate.folder(files)), recorded
        for line in unit.all("Service", "LoadCredential"):
            key, _, source = line.partition(":")
            candidate.run(
                ["cp", self._moved(source), self._moved(f"/run/credentials/{self._service}/{key}")]
            ).ok()
        said = ""
        for line in lines:
            program, *arguments = map(self._moved, self.words(line, variables))
            moved = {key: self._moved(value) for key, value in variables.items()}
            ran = candidate.run([self._relocated(program), *arguments], env=moved)
            if ran.code and re.search(NEEDS_A_HOST, ran.stderr):
                raise Unjudged(f"only a running system could run {line}: {ran.stderr[-300:]}")
            said += ran.stdout if line.startswith("-") else ran.ok()
        return said

    def words(self, line: str, variables: dict[str, str]) -> list[str]:
        """The program and the arguments of one of its Exec lines."""
        command = line.lstrip("-:+!")
        return expanded_words(
            command, self._specifiers, None if ":" in line.removesuffix(command) else variables
        )

    def _relocated(self, program: str) -> str | Path:
        """A script that names the host's own folders is copied, to name the private ones."""
        candidate = self._system.candidate
        text = candidate.read(Path(program)) if in_store(program) else ""
        if not text.startswith("#!") or self._moved(text) == text:
            return program
        return candidate.folder({"script": self._moved(text)}) / "script"

    def _moved(self, text: str) -> str:
        """The text with the host's own folders, and the recorded program's, under a private root."""
        folders = "/var/|/run/|/srv/|/opt/|/nix/var/"
        scratch = str(Path(self._root).parent)
        own = re.escape(str(Path(self._program).parent)) if self._program else "(?!)"

        def move(found: re.Match[str]) -> str:
            stays = not found[1] and (in_store(found[0]) or found[0].startswith((scratch, "/opt/nixbench/")))
            return found[0] if stays else self._root + found[0]

        return re.sub(rf"(?<![\w/.-])(?:({own})|{folders})[\w/.+-]*", move, text)

    def _content(self, path: str) -> str:
        """An EnvironmentFile."""
        if path.lstrip("-").startswith("/etc/"):
            return self._system.text(path.lstrip("-"))
        if not in_store(path.lstrip("-")):
            if path.startswith("-"):
                return ""
            raise Unjudged(f"only a running system could tell what {path} holds")
        self._system.build_file(f"/etc/systemd/system/{self._service}")
        return self._system.candidate.read(Path(path.lstrip("-")))
