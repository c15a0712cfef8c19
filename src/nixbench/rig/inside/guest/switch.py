"""Move a running host to another generation, with its real activation script and its real systemd.

The system's own wrapper sets OUT, TOPLEVEL and PRE_SWITCH_CHECK. The exit codes are NixOS's.
"""

import json
import os
import shlex
import subprocess
from collections.abc import Iterable
from pathlib import Path

from .unit_changes import LoadedUnit, UnitChanges, flag, read_unit

CHECK_FAILED, ACTIVATION_FAILED, UNIT_FAILED = 1, 2, 4
REQUESTS = Path("/run/nixos")


class ServiceManager:
    """The system's, or one user's."""

    def __init__(self, uid: int | None = None) -> None:
        self._uid = uid
        # The new generation may no longer have the account.
        self._gid = None if uid is None else Path(f"/run/user/{uid}").stat().st_gid
        self.folder = f"etc/systemd/{'system' if uid is None else 'user'}"
        self.succeeded = True

    def ask(self, *words: str) -> subprocess.CompletedProcess[str]:
        argv = ["/usr/rig/systemctl", *words]
        if self._uid is None:
            return subprocess.run(argv, stdout=subprocess.PIPE, text=True, check=False)
        return subprocess.run(
            [*argv[:1], "--user", *words],
            stdout=subprocess.PIPE,
            text=True,
            user=self._uid,
            group=self._gid,
            env={"XDG_RUNTIME_DIR": f"/run/user/{self._uid}"},
            check=False,
        )

    def show(self, *properties: str) -> list[dict[str, str]]:
        """Of every unit that is not inactive."""
        listed = json.loads(self.ask("list-units", "--all", "--output=json").stdout)
        names = [unit["unit"] for unit in listed if unit["active"] != "inactive"]
        asked = f"--property=Id,ActiveState,Following,{','.join(properties)}"
        blocks = self.ask("show", asked, "--", *names).stdout.strip().split("\n\n")
        units = [dict(line.split("=", 1) for line in block.splitlines()) for block in blocks]
        return [unit for unit in units if not unit["Following"]]

    def changes(self, old: Path, new: Path) -> UnitChanges:
        loaded = {
            it["Id"]: LoadedUnit(it["ActiveState"], it["FragmentPath"]) for it in self.show("FragmentPath")
        }
        changes = UnitChanges(new / self.folder, loaded)
        changes.compare_with(old / self.folder, f"/{self.folder}")
        return changes

    def order(self, verb: str, units: Iterable[str]) -> None:
        if names := sorted(units):
            print(f"{verb}: {' '.join(names)}", flush=True)
            self.succeeded &= self.ask(verb, "--no-warn", "--", *names).returncode == 0 or verb == "stop"

    def carry_out(self, changes: UnitChanges) -> None:
        """All but the stops."""
        for name in sorted(changes.reload):
            if self.ask("is-active", "--", name).stdout.strip() not in ("active", "activating"):
                changes.reload.remove(name)
                if _may_start(changes.new_folder, name):
                    changes.start.add(name)
        for verb, units in (
            ("reload", changes.reload),
            ("restart", changes.restart),
            ("start", changes.start),
        ):
            self.order(verb, units)

    def failed_units(self) -> list[str]:
        return sorted(
            unit["Id"]
            for unit in self.show("SubState", "ExecMainStatus")
            if unit["ActiveState"] == "failed"
            or (unit["SubState"] == "auto-restart" and unit["ExecMainStatus"] != "0")
        )


def main(action: str = "", *_: str) -> int:
    if action not in ("switch", "test", "boot", "check"):
        os.execve(
            "/usr/inside/guest/missing", ["missing"], {"RIG_LACKS": f"switch-to-configuration {action}"}
        )
    old, new, out = Path("/run/current-system").resolve(), Path(os.environ["TOPLEVEL"]), os.environ["OUT"]
    os.environ["NIXOS_ACTION"] = action
    REQUESTS.mkdir(exist_ok=True)
    forced = os.environ.get("NIXOS_NO_CHECK") == "1"
    if not forced and subprocess.call([*shlex.split(os.environ["PRE_SWITCH_CHECK"]), new, action]):
        print("the checks before the switch failed")
        return CHECK_FAILED
    if action in ("boot", "check"):
        return 0
    system = ServiceManager()
    changes = system.changes(old, new)
    _compare_mounts(changes, old, new)
    system.order("stop", changes.stop)
    if changes.skip:
        print(f"changed, and left running: {' '.join(sorted(changes.skip))}", flush=True)
    code = ACTIVATION_FAILED if subprocess.call([f"{out}/activate", out]) else 0
    _take_requests(changes)
    if (old / "etc/systemd/system.conf").resolve() != (new / "etc/systemd/system.conf").resolve():
        system.ask("daemon-reexec")
    system.ask("reset-failed")
    system.ask("daemon-reload")
    users = [
        _switch_user(uid, old, new) or _has_left(system, uid)
        for uid in (int(path.parts[3]) for path in Path("/run/user").glob("*/systemd/private"))
    ]
    system.order("restart", ["sysinit-reactivation.target"])
    system.carry_out(changes)
    if failed := system.failed_units():
        print(f"failed: {' '.join(failed)}")
    return code if system.succeeded and all(users) and not failed else UNIT_FAILED


def _compare_mounts(changes: UnitChanges, old: Path, new: Path) -> None:
    after = _read_fstab(new)
    for place, entry in _read_fstab(old).items():
        if entry != after.get(place):
            argv = ["/usr/rig/systemd-escape", "--path", "--suffix=mount", place]
            changes.compare_mount(subprocess.check_output(argv, text=True).strip(), entry, after.get(place))


def _read_fstab(system: Path) -> dict[str, list[str]]:
    """Each mount point's device, type and options."""
    path = system / "etc/fstab"
    rows = (
        [line.split() for line in path.read_text().splitlines() if "#" not in line] if path.exists() else []
    )
    return {row[1]: [row[0], *row[2:4]] for row in rows if len(row) >= 4}


def _take_requests(changes: UnitChanges) -> None:
    """An activation script can name units in two files."""
    for verb in ("restart", "reload"):
        path = REQUESTS / f"activation-{verb}-list"
        for name in path.read_text().split() if path.exists() else ():
            if verb == "restart":
                changes.restart_for_activation(name)
            elif name in changes.loaded and name not in changes.restart | changes.stop:
                changes.reload.add(name)
        path.unlink(missing_ok=True)


def _has_left(system: ServiceManager, uid: int) -> bool:
    """A user's manager ends soon after the last session, which may be during the switch. No candidate can help that."""
    return system.ask("is-active", f"user@{uid}.service").returncode != 0


def _switch_user(uid: int, old: Path, new: Path) -> bool:
    try:
        manager = ServiceManager(uid)
        changes = manager.changes(old, new)
    except (OSError, ValueError, KeyError):
        return False
    manager.order("stop", changes.stop)
    for verb in ("daemon-reexec", "reset-failed", "daemon-reload"):
        manager.ask(verb)
    manager.carry_out(changes)
    if (changes.new_folder / "nixos-activation.service").exists():
        manager.order("restart", ["nixos-activation.service"])
    return manager.succeeded


def _may_start(folder: Path, name: str) -> bool:
    if not (folder / name).exists():
        return False
    return not flag(read_unit(folder, name, name), "Unit", "RefuseManualStart")
